package recording_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine/world"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

func recorded(doc *document.Document, first, last int) *document.Document {
	return open(record(history.New(doc, doc.Settings.Engine, 0), first, last)).Document()
}

func audit(doc *document.Document) *auditrun.Result { return must(auditrun.Run(doc, quiet)) }

// failuresByTick lists every tick of every finding from first to last.
func failuresByTick(doc *document.Document, first, last world.Tick) (all []string) {
	for _, f := range audit(doc).Findings {
		to := last
		if f.To != nil {
			to = min(*f.To, last)
		}
		for tick := max(f.From, first); tick <= to; tick++ {
			all = append(all, fmt.Sprint(tick, " ", f.Kind, " ", f.Observer, " ", f.Subject))
		}
	}
	slices.Sort(all)
	return all
}

func TestARecordedLogHasTheSameAudit(t *testing.T) {
	log := must(replays.OpenBundled("server-log", settings.Assign("test", settings.LogGrace, "1")))
	recording := recorded(log, 0, log.Steps()-1)
	want, got := audit(log), audit(recording)
	if want.OK || got.Hash != want.Hash || got.Metrics != want.Metrics || !reflect.DeepEqual(got.Findings, want.Findings) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if !log.IsTextLog() || recording.IsTextLog() {
		t.Error("IsTextLog confuses a log and its recording")
	}
	h, other := history.New(recording, recording.Settings.Engine, 0), recording.Settings
	if other.Log.Grace++; !h.Recorded() || h.With(recording, other).Recorded() {
		t.Error("the recorded findings must be shown under the recorded audit settings, and under no others")
	}
}

func TestASliceHasTheLogsFindingsAndNoOthers(t *testing.T) {
	log := must(replays.OpenBundled("server-log"))
	found := 0
	for first := 1; first+30 < log.Steps(); first += 13 {
		slice := recorded(log, first, first+30)
		for skip, doc := range map[int]*document.Document{0: slice, 7: recorded(slice, 7, 30)} {
			from, to := log.Tick(first+skip), log.Tick(first+30)
			got, want := failuresByTick(doc, from, to), failuresByTick(log, from, to)
			if found += len(want); !slices.Equal(got, want) {
				t.Fatalf("ticks %d to %d:\n got %q\nwant %q", from, to, got, want)
			}
		}
	}
	if found == 0 {
		t.Error("no slice had a finding")
	}
}

func TestASliceKeepsFindingsThatBeganBeforeIt(t *testing.T) {
	// "far" walks away with no Leave, "near" arrives with no Enter, and "old" was in range before the log began.
	var text strings.Builder
	text.WriteString("tick,id,x,y,player,event,observer,subject\n")
	for tick := range 12 {
		farX, nearX := 5, 200
		if tick > 3 {
			farX, nearX = 200, 5
		}
		fmt.Fprintf(&text, "%[1]d,hero,0,0,1,,,\n%[1]d,old,1,1,0,,,\n%[1]d,far,%[2]d,0,0,,,\n%[1]d,near,%[3]d,0,0,,,\n", tick, farX, nearX)
		if tick == 0 {
			text.WriteString("0,,,,,enter,hero,far\n")
		}
	}
	result := audit(recorded(replaytest.MustRead(t, text.String()), 8, 11))
	var got []string
	for _, f := range result.Findings {
		got = append(got, fmt.Sprint(f.Kind, " ", f.Subject, " line ", f.Line))
	}
	if want := []string{"ghost far line 6", "missed near line 0"}; result.OK || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASliceKeepsTheGhostOfASubjectThatDespawnedBeforeIt(t *testing.T) {
	text := "tick,id,x,y,player,event,observer\n0,gone,5,0,0,,\n0,gone,,,,enter,hero\n1,gone,,,,despawn,\n"
	for tick := range 12 {
		text += fmt.Sprintf("%d,hero,0,0,1,,\n", tick)
	}
	r := audit(recorded(replaytest.MustRead(t, text), 6, 11))
	if r.OK || len(r.Findings) != 1 || r.Findings[0].Subject != "gone" || r.Findings[0].Likely != "despawn" {
		t.Errorf("got %+v", r.Findings)
	}
}

func TestASliceCutsASpanDownToItsTicks(t *testing.T) {
	scenario := must(replays.Read("test", strings.NewReader(`
ticks: 20
entities: [{id: hero, player: true, team: blue}, {id: wolf, at: [60, 0]}]
script: [{tick: 12, entity: wolf, teleport: [9, 0]}]
expect: [{tick: 2, until: 15, team: blue, hides: [wolf]}, {tick: 3, until: 4, observer: hero, hides: [wolf]}]`)))
	slice := recorded(scenario, 5, 13)
	if want := []document.Expectation{{Tick: 5, Until: 13, Team: "blue", Subject: "wolf", Line: 5}}; !reflect.DeepEqual(slice.Expectations, want) {
		t.Errorf("got %+v, want %+v", slice.Expectations, want)
	}
	if c := check.Run(slice, quiet); len(c.Failed) != 1 || c.Failed[0].Tick != 12 || c.Failed[0].Observer != "hero" {
		t.Errorf("failed: %+v", c.Failed)
	}
}

func TestExpectationsAndCuesAreKept(t *testing.T) {
	for _, name := range []string{"door", "team-change", "ghost-enter", "tour"} {
		scenario := must(replays.OpenBundled(name))
		last := scenario.Steps() - 1
		whole := recorded(scenario, 0, last)
		if !reflect.DeepEqual(whole.Cues, scenario.Cues) || !reflect.DeepEqual(whole.Expectations, scenario.Expectations) {
			t.Errorf("%s: the cues or the expectations differ", name)
		}
		first := int(scenario.Expectations[len(scenario.Expectations)-1].Tick)
		for doc, want := range map[*document.Document]int{whole: len(scenario.Expectations), recorded(scenario, first, last): len(scenario.Expected(world.Tick(first)))} {
			if c := check.Run(doc, quiet); c.Expectations != want || len(c.Failed) > 0 {
				t.Errorf("%s from tick %d: checked %d of %d; failed: %v", name, doc.Tick(0), c.Expectations, want, c.Failed)
			}
		}
	}
}

// A recording does not hold where an entity was put on the tick of its despawn, so no metric may depend on that.
func TestMetricsAreTheSameAfterARespawn(t *testing.T) {
	scenario := replaytest.MustRead(t, `
ticks: 12
crowds: [{count: 20, area: [0, 0, 90, 90], players: 0.5}]
entities: [{id: a, at: [0, 0], player: true}, {id: b, at: [3, 0], player: true}, {id: c, at: [3, 3]}]
script:
  - {tick: 2, entity: a, teleport: [0, 3]}
  - {tick: 2, despawn: c}
  - {tick: 2, entity: a, set: {shape: {kind: sphere, radius: 1}}}
  - {tick: 2, spawn: {id: c, at: [60, 0]}}
  - {tick: 2, despawn: c}
  - {tick: 4, entity: a, teleport: [0, 3]}
  - {tick: 4, spawn: {id: c, at: [60, 0]}}
  - {tick: 5, despawn: c}
`)
	if got, want := check.Run(recorded(scenario, 0, 11), quiet).Metrics.PairsChecked, check.Run(scenario, quiet).Metrics.PairsChecked; got != want {
		t.Errorf("pairs_checked is %d, and %d in the source", got, want)
	}
}

// guildLog gives a log a column whose value changes on every second step.
type guildLog struct {
	document.Source
	document.EventLog
}

func (guildLog) ColumnChanges(step int) []document.ColumnChange {
	if step%2 == 1 {
		return nil
	}
	return []document.ColumnChange{{Entity: "mob5", Column: "guild", Value: fmt.Sprint(step)}}
}

func TestASliceStartsWithTheLatestValueOfEachColumn(t *testing.T) {
	log := must(replays.OpenBundled("server-log"))
	log.Source = guildLog{log.Source, log.Source.(document.EventLog)}
	slice := recorded(log, 5, 7).Source.(document.ColumnLog)
	if got := fmt.Sprint(slice.ColumnChanges(0), slice.ColumnChanges(1), slice.ColumnChanges(2)); got != "[{mob5 guild 4}] [{mob5 guild 6}] []" {
		t.Error(got)
	}
}
