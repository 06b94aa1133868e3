package audit_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

const cells = "log.rule=cells grid.range=2"

func noProgress(int, int) {}

func overrides(sets string) (all []settings.Assignment) {
	for set := range strings.FieldsSeq(sets) {
		key, value, _ := strings.Cut(set, "=")
		all = append(all, settings.Assign("--set", settings.Key(key), value))
	}
	return all
}

func open(t testing.TB, text, sets string) (*document.Document, error) {
	t.Helper()
	return replays.Read("log", strings.NewReader(text), overrides(sets)...)
}

func runAudit(t *testing.T, text, sets string) report.Audit {
	t.Helper()
	doc, err := open(t, text, sets)
	if err != nil {
		t.Fatal(err)
	}
	result, err := auditrun.Run(doc, noProgress)
	if err != nil {
		t.Fatal(err)
	}
	return report.Audit{Result: result, Document: doc}
}

// toyServer builds the toy server, and returns a function that runs it and returns its log.
func toyServer(t *testing.T) func(flags string) string {
	program := filepath.Join(t.TempDir(), "toyserver.exe")
	if out, err := exec.Command("go", "build", "-o", program, "aoiviz/internal/testutil/toyserver").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return func(flags string) string {
		log, err := exec.Command(program, strings.Fields(flags)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(log)
	}
}

func TestEachBugOfAnotherServerGetsItsCause(t *testing.T) {
	logOf := toyServer(t)
	for _, c := range []struct{ flags, sets, want string }{
		{"", cells, ""}, {"-bug truncate", cells, "negative-rounding"}, {"-bug teleport", cells, "teleport"}, {"-bug stale", cells, "race"},
		{"-radius", "", ""}, {"-radius -bug teleport", "", "teleport"}, {"-radius -bug centre", "", "centre-used"}, {"-radius -bug reuse", "", "id-reused"},
		{"-radius -bug centre", "log.rule=at-most", ""},
	} {
		for _, logging := range []string{"", " -from 100 -seed 2", " -lag 1 -from 50 -seed 3"} {
			r := runAudit(t, logOf(c.flags+logging), c.sets)
			switch {
			case r.Metrics.Leaves < 100:
				t.Errorf("%s: the log proves little: %+v", c.flags+logging, r.Metrics)
			case c.want == "" && (!r.OK || !strings.Contains(logging, "lag") && len(r.Findings) > 0):
				t.Errorf("%s has a false finding:\n%v", c.flags+logging, r)
			case c.want != "" && (r.OK || r.Groups[0].Likely != c.want || 10*len(r.Groups[0].Findings) < 8*r.Metrics.Failing || r.Fit != nil):
				t.Errorf("%s: want mostly %s:\n%v", c.flags+logging, c.want, r)
			}
		}
	}

	for _, c := range []struct{ flags, sets, want string }{
		{"-radius -lag 1", "aoi.enter=30 aoi.leave=33", "--set aoi.enter=50 --set aoi.leave=55"},
		{"-radius -entities 15 -ticks 60", "aoi.enter=30 aoi.leave=33", "--set aoi.enter=50 --set aoi.leave=55"}, // too short to learn from
		{"-radius", cells, "--set aoi.enter=50 --set aoi.leave=55 --set log.rule=radius"},
		{"", "", "--set log.rule=cells --set grid.range=2"},
		{"-radius -lag 4", "", "--set log.grace=4"},
		{"-lag 7 -from 30", cells, "--set log.grace=7"},
	} {
		if fit := runAudit(t, logOf(c.flags), c.sets).Fit; fit == nil || fit.Flags != c.want {
			t.Errorf("%q under %q: fit = %+v, want %s", c.flags, c.sets, fit, c.want)
		}
	}

	// The events cross 50 m and 55 m, but those radii leave the misses of the bug.
	if r := runAudit(t, logOf("-radius -bug centre"), "aoi.enter=52 aoi.leave=55"); r.OK || r.Fit != nil {
		t.Errorf("want failures and no fit:\n%v", r)
	}

	lines := strings.SplitAfter(logOf("-radius -ticks 200"), "\n")
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines)-1, func(i, j int) { lines[i+1], lines[j+1] = lines[j+1], lines[i+1] })
	if a, b := runAudit(t, strings.Join(lines, ""), ""), runAudit(t, logOf("-radius -ticks 200"), ""); !a.OK || a.Hash != b.Hash {
		t.Errorf("shuffled:\n%v", a)
	}
}

func TestABugThatMovesTheBoundaryIsNotLearnedAsTheRule(t *testing.T) {
	const circle, grid = "a circle of 50 m that is left past 55 m; ", "cells of 25 m, with a range of 2; "
	logOf := toyServer(t)
	for _, c := range []struct{ flags, rule, cause string }{
		{"-radius -bug centre -seed 1", circle, "centre-used"},
		{"-radius -bug centre -seed 2", circle, "centre-used"},
		{"-radius -bug centre -seed 3 -lag 3", circle + "events come 3 ticks late; ", "centre-used"},
		{"-bug truncate -seed 1", grid, "negative-rounding"},
	} {
		doc, err := open(t, logOf(c.flags+" -ticks 300"), "")
		if err != nil {
			t.Fatal(err)
		}
		r, err := auditrun.Options{Learn: true}.Run(t.Context(), doc)
		if err != nil {
			t.Fatal(err)
		}
		text := report.Audit{Result: r, Document: doc}.String()
		if !strings.Contains(text, "learned  "+c.rule+"explains") || r.OK || r.Incidents[0].Likely != c.cause || 10*r.Incidents[0].Count < 9*r.Metrics.Failing {
			t.Errorf("%s: want %s%s:\n%v", c.flags, c.rule, c.cause, text)
		}
	}
}

// The window judges each tick as it arrives, so it must never depend on later rows.
func TestALiveLogHasTheFindingsOfItsFile(t *testing.T) {
	logOf, stdin := toyServer(t), os.Stdin
	defer func() { os.Stdin = stdin }()
	for flags, sets := range map[string]string{
		"": cells, "-bug stale": cells, "-bug truncate": cells, "-bug teleport": cells,
		"-radius": "", "-radius -bug teleport": "", "-radius -bug centre": "", "-radius -bug reuse": "",
		"-radius -seed 2": "log.sees=distance<=45+s.radius log.tolerance=0.01 log.grace=0",
	} {
		log := logOf(flags + " -ticks 150 -lag 1")
		var want, got []string
		for _, f := range runAudit(t, log, sets).Findings {
			want = append(want, fmt.Sprint(f.From, f.Kind, f.Observer, f.Subject, f.To != nil, f.Tolerated, f.Cause))
		}
		note := func(findings []oracle.Finding) {
			for _, f := range findings {
				if f.Layer == world.LayerReported {
					got = append(got, fmt.Sprint(f.From, f.Kind.String(), f.Observer, f.Subject, f.Healed, f.Tolerated, f.Cause))
				}
			}
		}
		doc := pipe(t, log, sets+" net.enabled=false oracle.enabled=false")
		var open []oracle.Finding
		await := func(step int) bool { return doc.Await(t.Context(), step) }
		for tick := range history.New(doc, doc.Settings.Engine, 0).Play(history.PlayOptions{Audit: true, Await: await}) {
			note(tick.Frame().Oracle.Ended)
			open = tick.Frame().Oracle.Open
		}
		note(open)
		slices.Sort(want)
		if slices.Sort(got); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%q: the %d findings of the stream are not the %d of the file", flags, len(got), len(want))
		}
	}
}

// pipe opens text as a live log on standard input, which the caller must put back.
func pipe(t *testing.T, text, sets string) *document.Document {
	t.Helper()
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { out.Close() })
	go func() {
		defer in.Close()
		for line := range strings.Lines(text) {
			fmt.Fprint(in, line)
		}
	}()
	os.Stdin = out
	doc, err := replays.Options{Live: true, Overrides: overrides(sets)}.Open(t.Context(), "-")
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// script writes a log in which a stands at 0 and b is at the given x on each tick,
// or absent for "-". After the x may come events, such as 40+enter. A spawn or
// a despawn is b's, or a's if it is written a.spawn.
func script(ticks string) string {
	log := []string{"tick,id,x,y,player,event,observer,subject", "0,,,,,enter,c,d"}
	for tick, word := range strings.Fields(ticks) {
		parts := strings.Split(word, "+")
		if log = append(log, fmt.Sprintf("%d,a,0,0,true", tick)); parts[0] != "-" {
			log = append(log, fmt.Sprintf("%d,b,%s,0,false", tick, parts[0]))
		}
		for _, event := range parts[1:] {
			id := "b"
			if own, ok := strings.CutPrefix(event, "a."); ok {
				id, event = "a", own
			}
			log = append(log, fmt.Sprintf("%d,%s,,,,%s,a,b", tick, id, event))
		}
	}
	return strings.Join(log, "\n")
}

func TestWhatCountsAsWrong(t *testing.T) {
	for _, c := range []struct{ ticks, sets, want string }{
		{"60 50+enter 55 55.01+leave 60", "", ""},
		{"60 52+enter 40 52+leave 52", "", ""},
		{"60 50 50 50 52 60", "", "missed 1-3"},
		{"60 50 50 50+enter", "", "missed 1-2 tolerated"},
		{"60 50 50 50+enter", "log.grace=1", "missed 1-2"},
		{"60 50 50 50 50", "log.rule=at-most", ""},
		{"60 50+enter 56 56 56", "log.rule=at-most", "ghost 2-"},
		{"60 50+enter 50+enter 56+leave 56+leave", "", "duplicate-enter 2-2, duplicate-leave 4-4"},
		{"60 50+enter 50+enter+leave 50", "", ""},
		{"60 60 60 60 60+leave", "", "duplicate-leave 4-4"},
		{"60 60+leave 60", "", ""},
		{"40 40 40 40 40 54 60 60 60 60 60+leave", "", ""},
		{"40 54 60 60 60 60 54 49 49 49", "", "missed 7-"},
		{"60 50+enter -+despawn - - -", "", "ghost 2-"},
		{"60 50+enter -+despawn - - -", "log.despawn_leaves=true", ""},
		{"60 50+enter -+despawn+leave - 45+spawn+enter", "", ""},
		{"60 50+enter - - - - -+enter", "", "duplicate-enter 6-6"},
		{"80 74+enter 50 74 75+leave", cells, ""},

		// Grace excuses an Enter only if its pair was near within the grace, before or after.
		{"200 200 200 200 200+enter 200+leave 200 200 200", "", "ghost 4-4"},
		{"200 200 200 200 200+enter 200+leave", "", "ghost 4-4"},
		{"200 200 200 200 200+enter 40 40", "", "ghost 4-4 tolerated"},
		{"200 200 200 200 200+enter 200+leave 52 200", "", "ghost 4-4 tolerated"},
		{"200 200 200 200 40 200+enter 200+leave 200 200", "", "missed 4-4 tolerated, ghost 5-5 tolerated"},
		{"200 200 200 200 200+enter 200+leave 400 400", "", "ghost 4-4 tolerated"}, // its position on tick 4 may be an old one
		{"57 57 57 57 56+enter 57+leave 57 57", "", "ghost 4-4 tolerated"},
		{"60 50+enter 55.01 55.01 55.01 55.01", "log.tolerance=0.01", "ghost 2- tolerated"},
		{"60 50+enter 55.03 55.03 55.03 55.03", "log.tolerance=0.01", "ghost 2-"},

		// With no Leave, an Enter may repeat, and is needed again only after the pair has been far apart.
		{"200 50+enter 40+enter 60 60 60 60 40 40 40 40", "log.leaves=false", ""},
		{"200 50+enter 200 200 40 40 40 40", "log.leaves=false", "missed 4-"},
		{"200 200 200 200 200+enter 200 200 200", "log.leaves=false", "ghost 4-4"},

		// An Enter that lags may arrive after the despawn that ended its pair.
		{"60 60 60 50 90+a.despawn+a.spawn+enter 90 90 90 90", "", "missed 3-3 tolerated"},
		{"60 60 60 50 90+a.despawn+a.spawn 90+enter 90 90 90 50+enter", "", "missed 3-3 tolerated"},
		{"60 60 60 50 40+a.despawn+a.spawn+enter 40+enter 40 40", "", "missed 3-3 tolerated"},
		{"60 60 60 50 -+despawn -+enter - - -", "log.despawn_leaves=true", "missed 3-3 tolerated"},
		{"60 60 60 40+a.despawn+a.spawn+enter+leave 40 40 40", "", ""},
		{"60 60 60 50 52+a.despawn+a.spawn+enter 60 60 60 60", "", "missed 3-3 tolerated"},
		{"60 60 60 40+a.despawn+a.spawn+enter 40 40 90+leave+enter 90+leave", "", ""},
		// Ghosts of the next generation are still found.
		{"60 60 60 40+a.despawn+a.spawn+enter 90 90 90", "", "ghost 4-"},
		{"60 60 60 40+a.despawn+a.spawn+enter 90 90 90", "log.rule=at-most", "ghost 4-"},
		{"60 60 60 40+despawn+spawn+enter 90 90 90", "log.despawn_leaves=true", "ghost 4-"},
		{"60 50+enter 90+despawn+spawn 90 90", "", "ghost 2-"},
		{"60 60+a.despawn+a.spawn 90 90 90+enter 90 90", "", "ghost 4-"},
	} {
		var found []string
		for _, f := range runAudit(t, script(c.ticks), c.sets).Findings {
			text := fmt.Sprint(f.Kind, " ", f.From, "-")
			if f.To != nil {
				text += fmt.Sprint(*f.To)
			}
			if found = append(found, text); f.Tolerated {
				found[len(found)-1] += " tolerated"
			}
		}
		if got := strings.Join(found, ", "); got != c.want {
			t.Errorf("%s under %q: %q, want %q", c.ticks, c.sets, got, c.want)
		}
	}
}

func TestPairsThatAVanishingLeavesUnjudgedAreCounted(t *testing.T) {
	for _, c := range []struct {
		ticks, sets string
		want        int
	}{
		{"60 50+enter - - - -", "", 1},
		{"60 50+enter - - - -", "log.vanish=never", 0},
		{"60 50+enter -+leave - - -", "", 0},
		{"60 50+enter - - 50 50", "log.vanish=0", 0},
		{"60 50+enter -+despawn - - -", "log.despawn_leaves=true", 0},
		{"60 50+despawn+spawn+enter - - - - - -", "log.vanish=1", 1}, // the despawn was of an earlier generation
	} {
		r := runAudit(t, script(c.ticks), c.sets)
		if !r.OK || r.Metrics.UnjudgedPairs != c.want || strings.Contains(r.String(), "log.vanish=never") != (c.want > 0) {
			t.Errorf("%s under %q: want %d unjudged pairs:\n%v", c.ticks, c.sets, c.want, r)
		}
	}
}

func TestEventsAloneProveDuplicates(t *testing.T) {
	for _, text := range []string{
		"tick,event,observer,subject\n1,leave,a,b\n2,enter,a,b\n3,enter,a,b\n",
		"frame\ttype\tentity_id\ttarget\n1\tAOI_LEAVE\ta\tb\n2\tAOI_ENTER\ta\tb\n3\tAOI_ENTER\ta\tb\n",
		`{"tick":2,"event":"enter","observer":"a","subject":"b"}` + "\n" + `{"tick":3,"event":"Enter","observer":"a","subject":"b"}`,
	} {
		if r := runAudit(t, text, ""); !slices.Equal(r.Proves, []string{"duplicates"}) || len(r.Findings) != 1 || r.Findings[0].From != 3 {
			t.Errorf("%q:\n%v", text, r)
		}
	}
}

func TestTheEventsCommandWritesALogThatPasses(t *testing.T) {
	doc, err := open(t, "{ticks: 60, crowds: [{count: 60, speed: 20, players: 0.5}, {count: 3, shape: {kind: sphere, radius: 9}}]}", "")
	var log bytes.Buffer
	if err != nil || report.Events(t.Context(), &log, doc, []report.Layer{report.Moves, report.Range, report.AOI, report.Client}, noProgress) != nil {
		t.Fatal("no log")
	}
	for _, rule := range []string{"radius", "cells"} {
		if r := runAudit(t, log.String(), "log.rule="+rule); len(r.Findings) > 0 || r.Metrics.Leaves == 0 {
			t.Error(r)
		}
	}
}

func TestAnExtractedRaceFailsOnlyUnderNaive(t *testing.T) {
	doc, err := replays.OpenBundled("server-log")
	if err != nil {
		t.Fatal(err)
	}
	r, _ := auditrun.Run(doc, noProgress)
	repro, err := r.ExtractRepro(0)
	if err != nil || len(r.Groups) != 1 || r.Groups[0].Likely != "race" {
		t.Fatal(r, err)
	}
	text := replays.WriteScenario(repro)
	for strategy, passes := range map[string]bool{"naive": false, "a2": true, "b": true} {
		extracted, err := open(t, string(text), "sync.strategy="+strategy)
		if err != nil || check.Run(extracted, noProgress).OK != passes {
			t.Errorf("under %s (%v):\n%s", strategy, err, text)
		}
	}
}

func FuzzAudit(f *testing.F) {
	f.Add(script("60 50+enter -+despawn 3+spawn+leave+teleport 90 90 90"), uint8(0))
	f.Fuzz(func(t *testing.T, text string, rule uint8) {
		if doc, err := open(t, text, fmt.Sprint("ticks=50 log.rule=", settings.Rule(rule%3))); err == nil {
			if r, err := auditrun.Run(doc, noProgress); err == nil {
				if _, _ = r.ExtractRepro(0); r.OK != (len(r.Groups) == 0) {
					t.Error(r)
				}
			}
		}
	})
}
