package poslog

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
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

func (r *rows) summary() document.LogSummary {
	lo, hi := r.spread.percentiles()
	return document.LogSummary{Bounds: geom.Rect{Min: lo, Max: hi}, Notes: r.notes(lo, hi), Rows: r.count, Skipped: r.skipped.count, Late: r.late.count, Has: r.has, Preview: r.preview}
}

// notes returns all that the user should know of how the rows were read.
func (r *rows) notes(lo, hi geom.Point) (notes []string) {
	note := func(format string, args ...any) {
		notes = append(notes, r.lines.file+": "+fmt.Sprintf(format, args...))
	}
	note("columns %v", r.mapping)
	if r.lines.scanner.Converted > 0 {
		notes = append(notes, fmt.Sprintf("%s:%d: not UTF-8, so read as Windows-1252", r.lines.file, r.lines.scanner.Converted))
	}
	if r.late.count > 0 {
		note("dropped as too late %v; raise %s, or name the file so that it can be sorted", &r.late, settings.LogLag)
	}
	if r.restarted != "" {
		note("%s", r.restarted)
	}
	if r.skipped.count > 0 {
		note("skipped %v", &r.skipped)
	}
	if r.strange.count > 0 {
		note("took only the position from %v", &r.strange)
	}
	if r.blanks.first > 0 {
		note("an empty region, team or instance is read as none, since other rows repeat theirs (the first: line %d)", r.blanks.first)
	}
	if r.clockNote != "" {
		note("%s", r.clockNote)
	}
	x, log := r.mapping[roleX], r.settings.Log
	if x == nil {
		return notes
	}
	if !r.numbers.decimalComma && x.holds(func(v string) bool { return commaGroups.MatchString(v) && !strings.Contains(v, ".") }) {
		note("a comma in a number is read as grouping thousands")
	}
	if scale, ok := metresIn[unitOf(x.name)]; ok && log.Scale == 1 {
		note("column %v names a unit, but is read as metres; pass --set %s=%v", x, settings.LogScale, scale)
	}
	if log.Up == settings.UpZ && int64(hi.Z)-int64(lo.Z) > 5*(int64(hi.Y)-int64(lo.Y))+200 {
		note("z varies far more than y; if y is up, pass --set %s=y", settings.LogUp)
	}
	return notes
}

var metresIn = map[string]float64{"mm": 0.001, "cm": 0.01, "km": 1000, "ft": 0.3048, "yd": 0.9144, "yds": 0.9144, "yards": 0.9144}

// spread is an even sample of the positions, however many there are.
type spread struct {
	sample      []geom.Point
	every, skip int
}

func (s *spread) add(p geom.Point) {
	const most = 20000
	if s.skip--; s.skip >= 0 {
		return
	}
	if s.sample, s.skip = append(s.sample, p), s.every; len(s.sample) == most {
		for i := range most / 2 {
			s.sample[i] = s.sample[2*i+i%2] // not every other, which would leave out every other entity
		}
		s.sample, s.every = s.sample[:most/2], 2*s.every+2
	}
}

// percentiles returns the 2nd and the 98th on each axis.
func (s *spread) percentiles() (lo, hi geom.Point) {
	if len(s.sample) == 0 {
		return lo, hi
	}
	var xs, ys, zs []int32
	for _, p := range s.sample {
		xs, ys, zs = append(xs, p.X), append(ys, p.Y), append(zs, p.Z)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	slices.Sort(zs)
	at := func(i int) geom.Point { return geom.Point{X: xs[i], Y: ys[i], Z: zs[i]} }
	return at(len(xs) / 50), at(len(xs) - 1 - len(xs)/50)
}
