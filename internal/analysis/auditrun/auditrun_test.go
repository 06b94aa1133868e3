package auditrun_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// In this log, b enters on tick 1, and teleports away on tick 2 with no Leave.
const ghostLog = `tick,id,x,y,player,event,observer
0,a,0,0,true,,
0,b,60,0,false,,
1,b,45,0,,,
1,b,,,,enter,a
2,b,200,0,,teleport,
4,a,0,0,,,
3,b,200,0,,,
4,b,200,0,,,
`

func run(t *testing.T, log string, key settings.Key, value string) *auditrun.Result {
	t.Helper()
	doc, err := replays.Read("log", strings.NewReader(log), settings.Assign("test", key, value))
	if err != nil {
		t.Fatal(err)
	}
	r, err := auditrun.Run(doc, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRunGroupsAndCountsFindings(t *testing.T) {
	r := run(t, ghostLog, settings.LogRule, "radius")
	if want := (auditrun.Metrics{Rows: 8, Enters: 1, Failing: 1, LongestGhost: 3}); r.OK || r.Metrics != want {
		t.Errorf("ok = %t, and metrics = %+v", r.OK, r.Metrics)
	}
	if len(r.Groups) != 1 || r.Groups[0].Likely != "teleport" || !slices.Equal(r.Groups[0].Findings, []int{0}) {
		t.Errorf("groups = %+v", r.Groups)
	}
}

func TestAReproExpectsWhatTheRuleRequires(t *testing.T) {
	r := run(t, ghostLog, settings.LogRule, "radius")
	repro, err := r.ExtractRepro(0)
	want := []document.Expectation{{Tick: 2, Observer: "a", Subject: "b", Sees: false}}
	if err != nil || len(repro.Ticks) != 5 || repro.Config.Ranges.Workers != 2 || !slices.Equal(repro.Expectations, want) {
		t.Errorf("%+v, %v", repro, err)
	}
	if _, err := r.ExtractRepro(2); err == nil || errors.Is(err, auditrun.ErrNoRepro) {
		t.Errorf("finding 2 of 1 must be an error of its own: %v", err)
	}
	// A scenario's aoi goes by distance, so it cannot state what the cells rule requires.
	if repro, err := run(t, ghostLog, settings.LogRule, "cells").ExtractRepro(0); err != nil || len(repro.Expectations) > 0 {
		t.Errorf("under cells: %+v, %v", repro, err)
	}
}

func TestAPassingLogHasNoRepro(t *testing.T) {
	r := run(t, ghostLog, settings.LogGrace, "3")
	if _, err := r.ExtractRepro(0); !r.OK || r.Metrics.Tolerated != 1 || r.Inconclusive() != nil || !errors.Is(err, auditrun.ErrNoRepro) {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestEventsWithNoPositionsAreInconclusive(t *testing.T) {
	r := run(t, strings.Replace(ghostLog, "enter,a", "enter,c", 1), settings.LogRule, "at-most")
	if want := (auditrun.UnjudgedRow{ID: "c", Line: 5}); r.Inconclusive() == nil || r.FirstUnjudged != want {
		t.Errorf("%+v", r)
	}
}

func TestAFailingAuditNamesTheColumnsThatChangeItsRule(t *testing.T) {
	log := "tick,id,x,y,player,hidden,event,observer\n"
	for tick := range 6 {
		log += fmt.Sprintf("%[1]d,a,0,0,true,false,,\n%[1]d,b,5,0,false,true,,\n", tick)
	}
	log += "0,b,,,,,enter,a\n"
	if r := run(t, log, settings.LogRule, "radius"); r.OK || len(r.Notes) != 1 || !strings.HasSuffix(r.Notes[0].Summary, "--columns hidden=none") {
		t.Errorf("ok = %t, and notes = %+v", r.OK, r.Notes)
	}
	if r := run(t, log, settings.LogRule, "cells"); !r.OK || len(r.Notes) > 0 {
		t.Errorf("under cells: ok = %t, and notes = %+v", r.OK, r.Notes)
	}
}

func TestSentencesUseTheLogsOwnClock(t *testing.T) {
	log := "tick,time,id,x,y,player,event,observer\n"
	for _, row := range strings.Fields(ghostLog + "4,b,,,,enter,a")[1:] {
		log += fmt.Sprintf("%[1]s,10:03:0%[1]s%s\n", row[:1], row[1:])
	}
	r := run(t, log, settings.LogGrace, "0")
	if want := "b teleported at 10:03:02.000 (tick 2),"; !strings.HasPrefix(r.Incidents[0].Summary, want) {
		t.Errorf("the incident is %q, want %q", r.Incidents[0].Summary, want)
	}
	if want := "the ghost that began at 10:03:02.000 (tick 2)"; !strings.HasSuffix(r.Findings[1].Cause, want) {
		t.Errorf("the duplicate's cause is %q, want %q", r.Findings[1].Cause, want)
	}
}

func TestARuleIsGivenEvenAtItsDefaultValue(t *testing.T) {
	given := run(t, ghostLog, settings.Enter, "50").Settings
	without, err := auditrun.WithoutRule(given)
	if err != nil || !auditrun.HasRule(given) || auditrun.HasRule(without) || auditrun.HasRule(run(t, ghostLog, settings.Seed, "2").Settings) {
		t.Errorf("the rule is %v, and without it %v: %v", auditrun.GivenRule(given), auditrun.GivenRule(without), err)
	}
}
