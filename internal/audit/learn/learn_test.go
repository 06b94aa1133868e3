package learn_test

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

var (
	draws     = flag.Int("draws", 10, "how many servers to draw")
	firstDraw = flag.Uint64("first-draw", 1, "the seed of the first server")
	onlyDraws = flag.String("seeds", "", "the seeds of the servers to draw, with commas, in place of -draws")
	benchRows = flag.Int("rows", 1_000_000, "roughly how many rows the benchmark's log has")
)

func assignments(sets ...string) (all []settings.Assignment) {
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		all = append(all, settings.Assign("test", settings.Key(key), value))
	}
	return all
}

func open(t testing.TB, log io.Reader, sets ...string) *document.Document {
	t.Helper()
	doc, err := replays.Read("log.csv", log, assignments(sets...)...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func run(t testing.TB, doc *document.Document, learn bool) *auditrun.Result {
	t.Helper()
	r, err := auditrun.Options{Learn: learn, Fixed: doc.Settings.Given}.Run(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// canonical writes a rule in one form, whichever settings state it: as its kind, and its lengths in centimetres.
func canonical(s settings.Settings, entities int) (kind string, lengths []float64) {
	aoi, log, cell := s.Engine.Interest, s.Log, s.AuditCellCm()
	observers, subjects := log.Ranges.Entries(), log.SeenWithin.Entries()
	kind = fmt.Sprint(log.EffectiveRule(), len(observers) > 0, len(subjects) > 0)
	for axis, side := range cell {
		if log.Rule == settings.ByCells || log.Rule == settings.ByBox {
			// The distance from a fixed point to the next grid line.
			const anywhereCm = 1237
			kind, lengths = fmt.Sprint(kind, " ", side), append(lengths, float64(((log.OriginCm[axis]-anywhereCm)%side+side)%side))
		}
	}
	switch log.EffectiveRule() {
	case settings.ByExpression:
		for _, number := range regexp.MustCompile(`[\d.]+`).FindAllString(log.Sees+" "+log.Hides, -1) {
			metres, _ := strconv.ParseFloat(number, 64)
			lengths = append(lengths, 100*metres)
		}
		return kind, lengths
	case settings.ByCells:
		return fmt.Sprint(kind, " ", s.Engine.Ranges.RangeCells, log.BandCells), lengths
	default:
	}
	for id := range entities {
		own := cmp.Or(observers[fmt.Sprint(id)], subjects[fmt.Sprint(id)], settings.OwnRange{Enter: float64(aoi.EnterCm) / 100})
		lengths = append(lengths, 100*own.Enter, cmp.Or(100*own.Leave, 100*own.Enter+float64(aoi.LeaveCm-aoi.EnterCm)))
	}
	return fmt.Sprint(kind, aoi.Shape, aoi.Cap), append(lengths, float64(aoi.VerticalCm))
}

// sameRule allows each length to differ by 1% of the range. A log need not show a length more exactly.
func sameRule(got, want settings.Settings, d draw) bool {
	gotKind, gotLengths := canonical(got, d.entities)
	wantKind, wantLengths := canonical(want, d.entities)
	slackCm := d.enter
	if d.family == "cells" {
		slackCm *= d.cell.x
	}
	return gotKind == wantKind && got.Log.Grace <= want.Log.Grace &&
		slices.EqualFunc(gotLengths, wantLengths, func(a, b float64) bool { return math.Abs(a-b) <= slackCm })
}

// checkDraw returns what learning got wrong, or "". It learns from the log with the bug,
// if there is one, and then judges the clean log by that rule.
func checkDraw(t *testing.T, d draw) string {
	doc := open(t, d.log())
	r := run(t, doc, true)
	truth, err := doc.Settings.With(assignments(d.settings()...)...)
	if err != nil {
		t.Fatal(err)
	}
	if !sameRule(r.Settings, truth, d) {
		return fmt.Sprintf("learned %s, want %.200q", r.Learned.Summary, d.settings())
	}
	clean, bug := r, d.bug
	if d.bug = ""; bug != "" {
		cleanDoc := open(t, d.log())
		cleanDoc.Settings = r.Settings
		clean = run(t, cleanDoc, false)
	}
	if !clean.OK {
		return fmt.Sprintf("the clean log fails: %+v", clean.Findings[clean.Incidents[0].Findings[0]])
	}

	// A bug may do little harm, for example if its entity is alone. The culprit can be told
	// from its partner only if it fails with two partners.
	partners := map[string]bool{}
	for _, f := range r.Findings {
		if !f.Tolerated {
			partners[f.Observer], partners[f.Subject] = true, true
		}
	}
	named := func(in auditrun.Incident) bool { return in.Entity != nil && *in.Entity == fmt.Sprint(culprit) }
	if bug != "" && len(partners) > 2 && (!named(r.Incidents[0]) || r.Incidents[0].Likely != bug && r.Incidents[0].Likely != "unknown") {
		return fmt.Sprintf("the culprit is not named: %+v", r.Incidents[0].Summary)
	}
	if slices.ContainsFunc(r.Incidents, func(in auditrun.Incident) bool { return in.Entity != nil && !named(in) }) {
		return "another entity is blamed: " + r.Incidents[len(r.Incidents)-1].Summary
	}
	return ""
}

// chosenSeeds returns the seeds that the flags ask for.
func chosenSeeds(t *testing.T) (seeds []uint64) {
	for text := range strings.FieldsFuncSeq(*onlyDraws, func(r rune) bool { return r == ',' }) {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		seeds = append(seeds, seed)
	}
	for i := uint64(0); *onlyDraws == "" && i < uint64(*draws); i++ {
		seeds = append(seeds, *firstDraw+i)
	}
	return seeds
}

// The manual reports the rate of this test over 500 draws, and gives the command.
func TestDrawsOfRuleCrowdAndBug(t *testing.T) {
	failed, seeds := 0, chosenSeeds(t)
	for _, seed := range seeds {
		d := newDraw(seed)
		if wrong := checkDraw(t, d); wrong != "" {
			failed++
			t.Logf("draw %d (%s, lag %d, period %d, gap %d, bug %q): %s", d.seed, d.family, d.lag, d.period, d.gap, d.bug, wrong)
		}
	}
	if t.Logf("%d of %d draws are right", len(seeds)-failed, len(seeds)); 100*failed > len(seeds) {
		t.Error("fewer than 99% are right")
	}
}

func TestHardDraws(t *testing.T) {
	for name, seed := range map[string]uint64{
		"sparse positions":                 134,
		"sparse positions and two ranges":  413,
		"sparse positions and a height":    472,
		"rare rechecks of a rectangle":     165,
		"rare rechecks of two ranges":      446,
		"a stale position is not a range":  178,
		"a lag of one tick is not a band":  194,
		"a lag is not a shifted grid":      285,
		"a stale entity displaces others":  490,
		"a teleport just before a recheck": 375,
		"noise is not a second range":      1014,
	} {
		if wrong := checkDraw(t, newDraw(seed)); wrong != "" {
			t.Errorf("%s: %s", name, wrong)
		}
	}
}

// BenchmarkAudit compares audit with and without --learn, including the reading of the log.
func BenchmarkAudit(b *testing.B) {
	d := draw{seed: 1, entities: 500, side: 600, speed: 0.6, family: "square", enter: 30, period: 1, gap: 1, bugTick: 10}
	d.ticks = *benchRows / d.entities
	log := d.log()
	for name, sets := range map[string][]string{"given": d.settings(), "learned": nil} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if r := run(b, open(b, io.NewSectionReader(log, 0, log.Size()), sets...), sets == nil); !r.OK {
					b.Fatal(r.Incidents[0].Summary)
				}
			}
		})
	}
}
