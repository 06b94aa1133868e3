package learn

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// ruleWriter turns a fit into settings and words.
type ruleWriter struct {
	given       *given
	assignments []settings.Assignment
	clauses     []string
}

func (w *ruleWriter) set(key settings.Key, value any) {
	if !w.given.has(key) {
		w.assignments = append(w.assignments, settings.Assign("--learn", key, fmt.Sprint(value)))
	}
}

func (w *ruleWriter) say(format string, args ...any) {
	w.clauses = append(w.clauses, fmt.Sprintf(format, args...))
}

func metres(cm int64) string { return geom.FormatMetres(int32(min(cm, geom.LimitCm))) }

func (l *learner) rule(f fit) Rule {
	w := ruleWriter{given: &l.given}
	switch m := &f.model; {
	case f.explained < 0:
		w.say("the given rule")
	case m.family == radial:
		w.writeRadial(m)
	case m.family == rectangle:
		w.writeRectangle(m)
	default:
		w.writeGrid(m)
	}
	w.writeTable(&f.model, settings.LogRanges, f.byObserver, "observer")
	w.writeTable(&f.model, settings.LogSeenWithin, f.bySubject, "subject")
	return l.finish(&w, f.timing)
}

// ruleForExpression learns only what does not depend on the shape of the rule.
func (l *learner) ruleForExpression() Rule {
	t, ok := l.periodic()
	if !ok {
		if t, ok = l.sparse(); !ok {
			t = instant
		}
	}
	return l.finish(&ruleWriter{given: &l.given, clauses: []string{"the given expression"}}, t)
}

func (l *learner) finish(w *ruleWriter, t timing) Rule {
	if !l.leaves {
		w.set(settings.LogLeaves, false)
		w.say("the server sends no Leave")
	}
	if l.hasSilentEntities() {
		w.set(settings.LogInferPlayers, true)
		w.say("only some entities observe")
	}
	if t.lateSteps() > l.given.Log.Grace {
		w.set(settings.LogGrace, t.lateSteps())
	}
	if t != instant {
		w.say("%v", t)
	}
	// Positions with fewer decimals than decimetres are more likely exact than rounded.
	const coarsestRoundingCm = 10
	toleranceCm := int32(1)
	if l.quantumCm <= coarsestRoundingCm {
		toleranceCm = max(l.quantumCm/2, 1)
	}
	w.set(settings.LogTolerance, metres(int64(max(toleranceCm, t.staleCm))))
	return Rule{Assignments: w.assignments, Summary: strings.Join(w.clauses, "; "), Lateness: t.String(), LateTicks: t.lateSteps()}
}

// band describes the leave limit of a model.
func (m *model) band() string {
	switch {
	case m.limits.leave == m.limits.enter:
		return " with no band"
	case m.family == cells:
		return fmt.Sprintf(" that is left past %d", m.limits.leave)
	}
	return fmt.Sprintf(" that is left past %s m", metres(m.limits.leave))
}

func (w *ruleWriter) writeRadial(m *model) {
	w.set(settings.Enter, metres(m.limits.enter))
	w.set(settings.Leave, metres(m.limits.leave))
	w.set(settings.Shape, m.shape)
	w.set(settings.LogRule, settings.ByRadius)
	w.say("a %v of %s%s m%s", m.shape, textfmt.Either(m.shape == interest.Square, "±", ""), metres(m.limits.enter), m.band())
	if m.verticalCm > 0 {
		w.set(settings.Vertical, metres(m.verticalCm))
		w.say("a height limit of %s m", metres(m.verticalCm))
	}
	if m.cap > 0 {
		w.set(settings.Cap, m.cap)
		w.say("a cap of %d", m.cap)
	}
}

func (w *ruleWriter) writeRectangle(m *model) {
	x, y := m.limits, m.limitsY
	w.set(settings.LogSees, fmt.Sprintf("abs(dx) <= %s && abs(dy) <= %s", metres(x.enter), metres(y.enter)))
	w.set(settings.LogReach, math.Ceil(math.Hypot(float64(x.leave), float64(y.leave))/100))
	band := " with no band"
	if x.leave > x.enter || y.leave > y.enter {
		w.set(settings.LogHides, fmt.Sprintf("abs(dx) > %s || abs(dy) > %s", metres(x.leave), metres(y.leave)))
		band = fmt.Sprintf(" that is left past ±%s × ±%s m", metres(x.leave), metres(y.leave))
	}
	w.say("a rectangle of ±%s × ±%s m%s", metres(x.enter), metres(y.enter), band)
}

func (w *ruleWriter) writeGrid(m *model) {
	xy := func(cm [2]int32) string { return geom.FormatMetres(cm[0]) + "," + geom.FormatMetres(cm[1]) }
	w.set(settings.LogRule, map[family]settings.Rule{cells: settings.ByCells, box: settings.ByBox}[m.family])
	switch cellCm := m.grid.CellCm; {
	case w.given.has(settings.Cell, settings.LogCell):
	case cellCm[0] == cellCm[1] && cellCm[0] >= 100 && w.given.Log.CellCm == [2]int32{}:
		w.set(settings.Cell, geom.FormatMetres(cellCm[0]))
	default:
		w.set(settings.LogCell, xy(cellCm))
	}
	if m.grid.OriginCm != w.given.Log.OriginCm {
		w.set(settings.LogOrigin, xy(m.grid.OriginCm))
	}
	if m.family == box {
		w.set(settings.Enter, metres(m.limits.enter))
		w.set(settings.Leave, metres(m.limits.leave))
		w.say("the cells of %v that are touched by a box of ±%s m%s", m.grid, metres(m.limits.enter), m.band())
		return
	}
	w.set(settings.Range, m.limits.enter)
	band := ""
	if m.limits.leave > m.limits.enter {
		w.set(settings.LogBand, m.limits.leave-m.limits.enter)
		band = m.band()
	}
	w.say("cells of %v, with a range of %d%s", m.grid, m.limits.enter, band)
}

// fitsInTable reports whether an id can be written in a [settings.RangeTable].
func fitsInTable(id string) bool { return !strings.ContainsAny(id, "[]{},") }

func (w *ruleWriter) writeTable(m *model, key settings.Key, own map[string]limits, noun string) {
	if len(own) == 0 {
		return
	}
	format, unit := metres, " m"
	if m.family == cells {
		format, unit = func(n int64) string { return fmt.Sprint(n) }, ""
	}
	var entries []string
	enters := map[int64]bool{}
	for _, id := range slices.Sorted(maps.Keys(own)) {
		entry := id + "=" + format(own[id].enter)
		if own[id] != m.limits.withEnter(own[id].enter) {
			entry += "/" + format(own[id].leave)
		}
		entries, enters[own[id].enter] = append(entries, entry), true
	}
	w.set(key, strings.Join(entries, ","))

	sorted := slices.Sorted(maps.Keys(enters))
	ranges := "a range of " + format(sorted[0])
	if len(sorted) > 1 {
		ranges = "ranges from " + format(sorted[0]) + " to " + format(sorted[len(sorted)-1])
	}
	w.say("%s%s for %s", ranges, unit, textfmt.Count(len(own), noun))
}
