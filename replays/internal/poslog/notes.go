package poslog

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/number"
)

// rowCounter counts the rows that have some problem, and keeps the first few line numbers.
type rowCounter struct {
	count int
	lines []int
	cause string // of the first row
}

func (c *rowCounter) add(line int, cause string) {
	const maxLines = 5
	if c.count++; c.count == 1 {
		c.cause = cause
	}
	if len(c.lines) < maxLines && !slices.Contains(c.lines, line) {
		c.lines = append(c.lines, line)
	}
}

func (c *rowCounter) String() string {
	lines := strings.ReplaceAll(strings.Trim(fmt.Sprint(c.lines), "[]"), " ", ", ")
	switch {
	case c.count == 1:
		return fmt.Sprintf("1 row, on line %s (%s)", lines, c.cause)
	case c.count > len(c.lines):
		lines += ", …"
	}
	return fmt.Sprintf("%d rows, on lines %s (the first: %s)", c.count, lines, c.cause)
}

func (p *rowParser) summary() document.LogSummary {
	lo, hi := p.positions.percentiles()
	return document.LogSummary{Bounds: geom.Rect{Min: lo, Max: hi}, Notes: p.notes(lo, hi), Rows: p.count, Skipped: p.skipped.count, Late: p.late.count, Has: p.has, Preview: p.preview}
}

// notes tells the user how the rows were read. Lo and hi bound most of the positions.
func (p *rowParser) notes(lo, hi geom.Point) (notes []string) {
	note := func(format string, args ...any) {
		notes = append(notes, fmt.Sprintf("%v: %s", p.file.Place(0), fmt.Sprintf(format, args...)))
	}
	note("columns %v", p.mapping)
	if line := p.file.FirstConvertedLine(); line > 0 {
		notes = append(notes, textio.NotUTF8(p.file.Place(line)))
	}
	if p.late.count > 0 {
		note("dropped as too late %v; raise %s, or open the log as a file, so that its rows can be sorted", &p.late, settings.LogLag)
	}
	if p.restartNote != "" {
		note("%s", p.restartNote)
	}
	if p.skipped.count > 0 {
		note("skipped %v", &p.skipped)
	}
	if p.unknownEvents.count > 0 {
		note("used only the position of %v", &p.unknownEvents)
	}
	if p.blanks.firstCleared > 0 {
		note("an empty %s is read as none, because other rows repeat their values (first on line %d)", textio.Or(labelNames()), p.blanks.firstCleared)
	}
	if p.clockNote != "" {
		note("%s", p.clockNote)
	}
	x, log := p.mapping[roleX], p.settings.Log
	if x == nil {
		return notes
	}
	if !p.numbers.DecimalComma && x.Any(number.HasAmbiguousComma) {
		note("a comma in a number is read as a thousands separator")
	}
	if scale, ok := metresPerUnit[unitOf(x.Name)]; ok && log.Scale == 1 {
		note("column %v names a unit, but is read as metres; pass --set %s=%v", x, settings.LogScale, scale)
	}
	if log.Up == settings.UpZ && int64(hi.Z)-int64(lo.Z) > 5*(int64(hi.Y)-int64(lo.Y))+200 {
		note("z varies far more than y; if y is up, pass --set %s=y", settings.LogUp)
	}
	return notes
}

func labelNames() (names []string) {
	for _, r := range allRoles {
		if r.isLabel() {
			names = append(names, r.String())
		}
	}
	return names
}

var metresPerUnit = map[string]float64{"mm": 0.001, "cm": 0.01, "km": 1000, "ft": 0.3048, "yd": 0.9144, "yds": 0.9144, "yards": 0.9144}
