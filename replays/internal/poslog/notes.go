package poslog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/number"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/poslog/templates"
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

// describe lists the rows. A line that a rotation has moved to another file has that file's name.
func (c *rowCounter) describe(file logFile) string {
	places := make([]string, len(c.lines))
	for i, line := range c.lines {
		at := file.place(line)
		places[i] = strconv.Itoa(at.Line) + textfmt.Either(at.File == file.name, "", " of "+at.File)
	}
	lines := strings.Join(places, ", ")
	switch {
	case c.count == 1:
		return fmt.Sprintf("1 row, on line %s (%s)", lines, c.cause)
	case c.count > len(c.lines):
		lines += ", …"
	}
	return fmt.Sprintf("%d rows, on lines %s (the first: %s)", c.count, lines, c.cause)
}

// unusedLines counts the lines of a text log that have no row, and keeps a sample of them.
type unusedLines struct {
	count  int
	sample []numberedLine
	bytes  int
	shapes string // describes the sample; "" after the sample has grown
}

type numberedLine struct {
	number int
	text   string
}

func (u *unusedLines) add(line int, text string) {
	const maxBytes = 512 << 10
	if u.count++; u.bytes < maxBytes {
		u.sample, u.bytes, u.shapes = append(u.sample, numberedLine{line, strings.Clone(text)}), u.bytes+len(text), ""
	}
}

// String describes the commonest shapes. Those that look like rows come first.
func (u *unusedLines) String() string {
	const maxListed = 3
	if u.shapes == "" {
		found := templates.Mine(func(yield func(int, string) bool) {
			for _, l := range u.sample {
				if !yield(l.number, l.text) {
					return
				}
			}
		}).List
		slices.SortStableFunc(found, func(a, b document.Template) int { return cmp.Compare(b.Event, a.Event) })
		for i, t := range found[:min(len(found), maxListed)] {
			u.shapes += fmt.Sprintf("%s %d like line %d, %s", textfmt.Either(i == 0, ":", ";"), t.Count, t.Line, textio.Quote(strings.TrimSpace(t.String())))
		}
	}
	return textfmt.Count(u.count, "line") + " with no row" + textfmt.Either(len(u.sample) < u.count, fmt.Sprint("; of the first ", len(u.sample)), "") + u.shapes
}

// summary describes the log so far. The clock note comes from the timestamp.Clock.
func (b *commandBuilder) summary(clockNote string) document.LogSummary {
	s := b.state
	lo, hi := s.positions.percentiles()
	summary := document.LogSummary{Bounds: geom.Rect{Min: lo, Max: hi}, Notes: s.parserNotes(), Rows: s.count, Has: s.has, Clock: s.documentClock()}
	var unknownWords rowkind.WordCounter
	previewHasPositions := false
	for _, p := range s.parsers {
		unknownWords.Merge(&p.unknownWords)
		summary.Skipped, summary.Late = summary.Skipped+p.skipped.count, summary.Late+p.late.count
		if p.source.patternLines == nil && (summary.Preview == nil || p.own.Positions && !previewHasPositions) {
			summary.Preview, previewHasPositions = p.preview, p.own.Positions
		}
	}
	summary.UnknownEvents = unknownWords.List()
	summary.Notes = slices.Concat(summary.Notes, s.fileNotes, b.links.notes())
	if clockNote != "" {
		summary.Notes = append(summary.Notes, s.name+": "+clockNote)
	}
	if s.settings.Log.Up == settings.UpZ && int64(hi.Z)-int64(lo.Z) > 5*(int64(hi.Y)-int64(lo.Y))+200 {
		summary.Notes = append(summary.Notes, fmt.Sprintf("%s: z varies far more than y; if y is up, pass --set %s=y", s.name, settings.LogUp))
	}
	return summary
}

// parserNotes returns the notes of all files. A note that several files share is given once.
func (s *logState) parserNotes() (notes []string) {
	var texts []string
	files := map[string][]string{}
	for _, p := range s.parsers {
		own := p.finalNotes
		if p.file != nil {
			own = p.notes()
		}
		for _, text := range own {
			if files[text] = append(files[text], p.name()); len(files[text]) == 1 {
				texts = append(texts, text)
			}
		}
	}
	for _, text := range texts {
		notes = append(notes, DescribeFiles(files[text])+text)
	}
	return notes
}

// DescribeFiles names some files in a message, as in "a.csv and 2 more files".
func DescribeFiles(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return names[0] + " and " + textfmt.Count(len(names)-1, "more file")
}

// notes tells the user how the file's rows were read. Each note follows the file's name.
func (p *rowParser) notes() (notes []string) {
	note := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, ": "+fmt.Sprintf(format, args...))
		}
	}
	note(!p.file.HasPatterns(), "columns %v", p.mapping)
	if line := p.file.FirstConvertedLine(); line > 0 {
		notes = append(notes, textio.NotUTF8(textio.Place{Line: line}))
	}
	note(p.late.count > 0, "dropped as too late %v; raise %s, or open the log as a file, so that its rows can be sorted", p.late.describe(p.source), settings.LogLag)
	note(p.restartNote != "", "%s", p.restartNote)
	note(p.skipped.count > 0, "skipped %v", p.skipped.describe(p.source))
	note(p.unused.count > 0, "skipped %v", &p.unused)
	note(p.unknownWords.Total() > 0, "used at most the position of the rows with %v", &p.unknownWords)
	note(p.badValues.count > 0, "ignored a value in %v", p.badValues.describe(p.source))
	note(p.blanks.firstCleared > 0, "an empty %s is read as none, because other rows repeat their values (first on line %d)", textio.Or(labelNames()), p.blanks.firstCleared)
	for _, c := range p.file.Columns() {
		r := role.Named(strings.ToLower(c.Name))
		note(r.IsOptional() && r != role.Position && role.Of(c) == role.None && p.requested[r] == "" && !r.Fits(c),
			"column %v is not used, because its values do not fit that role; to use it anyway, pass --columns %v=%v", c, r, c)
	}
	if x := p.mapping.PositionColumn(); x != nil {
		note(!p.numbers.DecimalComma && x.Any(number.HasAmbiguousComma), "a comma in a number is read as a thousands separator")
		note(p.settings.Log.Scale == settings.ScaleAuto && p.scales[role.X] != 1,
			"column %v names its unit, so one unit is %v m; pass --set %s to change that", x, p.scales[role.X], settings.LogScale)
	}
	return notes
}

func labelNames() (names []string) {
	for _, r := range role.All {
		if r.IsLabel() {
			names = append(names, r.String())
		}
	}
	return names
}
