package poslog

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/replays/settings"
)

// tally counts the rows that something happened to, and remembers the first.
type tally struct {
	count int
	lines []int
	cause string // of the first
}

func (t *tally) add(line int, cause string) {
	const remembered = 5
	if t.count++; t.count == 1 {
		t.cause = cause
	}
	if len(t.lines) < remembered && !slices.Contains(t.lines, line) {
		t.lines = append(t.lines, line)
	}
}

func (t *tally) String() string {
	lines := strings.ReplaceAll(strings.Trim(fmt.Sprint(t.lines), "[]"), " ", ", ")
	switch {
	case t.count == 1:
		return fmt.Sprintf("1 row, on line %s (%s)", lines, t.cause)
	case t.count > len(t.lines):
		lines += ", …"
	}
	return fmt.Sprintf("%d rows, on lines %s (the first: %s)", t.count, lines, t.cause)
}

// notes returns all that the user should know of how the rows were read.
func (r *rows) notes() (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, r.file+": "+fmt.Sprintf(format, args...)) }
	if r.skipped.count > 0 {
		note("skipped %v", &r.skipped)
	}
	if r.strange.count > 0 {
		note("took only the position from %v", &r.strange)
	}
	if r.clockNote != "" {
		note("%s", r.clockNote)
	}
	x, log := r.mapping[roleX], r.settings.Log
	if !r.numbers.decimalComma && x.holds(func(v string) bool { return commaGroups.MatchString(v) && !strings.Contains(v, ".") }) {
		note("a comma in a number is read as grouping thousands")
	}
	if scale, ok := metresIn[unitOf(x.name)]; ok && log.Scale == 1 {
		note("column %v names a unit, but is read as metres; pass --set %s=%v", x, settings.LogScale, scale)
	}
	if lo, hi := percentiles(r.all); log.Up == settings.UpZ && int64(hi.Z)-int64(lo.Z) > 5*(int64(hi.Y)-int64(lo.Y))+200 {
		note("z varies far more than y; if y is up, pass --set %s=y", settings.LogUp)
	}
	return notes
}

var metresIn = map[string]float64{"mm": 0.001, "cm": 0.01, "km": 1000, "ft": 0.3048, "yd": 0.9144, "yds": 0.9144, "yards": 0.9144}

// action returns where nearly all positions are.
func action(rows []row) geom.Rect {
	lo, hi := percentiles(rows)
	return geom.Rect{Min: lo, Max: hi}
}

// percentiles returns the 2nd and the 98th on each axis, from a sample.
func percentiles(rows []row) (lo, hi geom.Point) {
	const sample = 20000
	var xs, ys, zs []int32
	skip := 0
	for _, r := range rows {
		if skip--; r.placed && skip < 0 {
			xs, ys, zs, skip = append(xs, r.pos.X), append(ys, r.pos.Y), append(zs, r.pos.Z), len(rows)/sample
		}
	}
	slices.Sort(xs)
	slices.Sort(ys)
	slices.Sort(zs)
	at := func(i int) geom.Point { return geom.Point{X: xs[i], Y: ys[i], Z: zs[i]} }
	return at(len(xs) / 50), at(len(xs) - 1 - len(xs)/50)
}
