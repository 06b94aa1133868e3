package document

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// UnknownLinesError is the error of a text log that can be read only with log.patterns.
type UnknownLinesError struct {
	Templates *Templates
	Err       error // one line, which does not include the Templates
}

func (e *UnknownLinesError) Error() string { return e.Err.Error() }

// PatternLog is a Source that log.patterns may have read.
type PatternLog interface {
	// Templates groups the lines of the files that the patterns have read. It returns nil if
	// there is no such file. It may take a second, and the log must not be growing.
	Templates() *Templates
}

// Templates groups the first lines of a text log by their shape. It starts with a guess
// at each role and event. The user corrects a [Templates.Clone], and
// [Templates.Assignments] then gives the settings that read the log.
type Templates struct {
	List  []Template // the commonest first
	Lines int        // how many lines were examined
	Roles []string   // the roles that a part can be given; settings.EventNames has the events
	Scale float64    // a guess at log.scale, or settings.ScaleAuto
}

// Template is the shape of some lines that differ only in their numbers and ids.
type Template struct {
	Count int            // how many lines have this shape
	Line  int            // the number of the sample line
	Parts []TemplatePart // the sample line, from left to right
	Event string         // the event that such a line reports, or ""
}

// TemplatePart is a field, a word, a punctuation mark or a run of spaces.
type TemplatePart struct {
	Text    string // in the sample line
	Varies  bool   // it is a field, which may differ from line to line
	Pattern string // a regular expression for this part of every line
	Role    string // or ""
}

// CanHaveRole reports whether the part is a field or a word. A word that is the same on
// every line can still be an id, if the sample has only one entity.
func (p TemplatePart) CanHaveRole() bool { return p.Varies || hasLetter.MatchString(p.Text) }

var hasLetter = regexp.MustCompile(`\pL`)

// Sample returns the sample line.
func (t Template) Sample() string {
	var line strings.Builder
	for _, p := range t.Parts {
		line.WriteString(p.Text)
	}
	return line.String()
}

// String returns the sample line with each field masked, as in "entity * moved to *, *".
func (t Template) String() string {
	var line strings.Builder
	for _, p := range t.Parts {
		line.WriteString(textfmt.Either(p.Varies, "*", p.Text))
	}
	return line.String()
}

// IsUsed reports whether any part has a role.
func (t Template) IsUsed() bool {
	return slices.ContainsFunc(t.Parts, func(p TemplatePart) bool { return p.Role != "" })
}

// SetRole gives a role to the part with an index, and takes it from any other part. The
// role "" leaves the part unused.
func (t *Template) SetRole(part int, role string) {
	for i := range t.Parts {
		if t.Parts[i].Role == role {
			t.Parts[i].Role = ""
		}
	}
	t.Parts[part].Role = role
}

// Pattern returns the pattern that matches the Template's lines.
func (t Template) Pattern() settings.Pattern {
	var match strings.Builder
	match.WriteString("^")
	for _, p := range t.Parts {
		switch {
		case p.Role == "":
			match.WriteString(p.Pattern)
		case p.Varies:
			fmt.Fprintf(&match, "(?P<%s>%s)", p.Role, p.Pattern)
		default:
			fmt.Fprintf(&match, `(?P<%s>\S+?)`, p.Role)
		}
	}
	return settings.Pattern{Match: match.String() + `\s*$`, Event: t.Event}
}

// Clone returns a copy whose roles and events can be changed.
func (ts *Templates) Clone() *Templates {
	clone := *ts
	clone.List = slices.Clone(ts.List)
	for i := range clone.List {
		clone.List[i].Parts = slices.Clone(clone.List[i].Parts)
	}
	return &clone
}

// Add appends copies of the other Templates whose shapes are new, and reports whether there were any.
func (ts *Templates) Add(other *Templates) bool {
	before := len(ts.List)
	for _, t := range other.Clone().List {
		shape := t.String()
		if !slices.ContainsFunc(ts.List[:before], func(known Template) bool { return known.String() == shape }) {
			ts.List = append(ts.List, t)
		}
	}
	if len(ts.List) == before {
		return false
	}
	ts.Lines += other.Lines
	return true
}

// SetFromPatterns replaces the roles and the event with those that patterns give to the
// sample line. If a group covers several fields, the first field gets its role.
func (t *Template) SetFromPatterns(patterns []settings.Pattern) {
	for i := range t.Parts {
		t.Parts[i].Role = ""
	}
	t.Event = ""
	for _, pattern := range patterns {
		re := regexp.MustCompile(pattern.Match)
		spans := re.FindStringSubmatchIndex(t.Sample())
		if spans == nil {
			continue
		}
		t.Event = cmp.Or(t.Event, pattern.Event)
		for group, role := range re.SubexpNames() {
			if part := t.firstPartIn(spans[2*group], spans[2*group+1]); role != "" && part >= 0 {
				t.SetRole(part, role)
			}
		}
	}
}

// firstPartIn returns the first part that can have a role and overlaps some bytes of the sample, or -1.
func (t Template) firstPartIn(from, to int) int {
	start := 0
	for i, p := range t.Parts {
		end := start + len(p.Text)
		if start < to && from < end && p.CanHaveRole() {
			return i
		}
		start = end
	}
	return -1
}

// Patterns returns the patterns of the used Templates.
func (ts *Templates) Patterns() (patterns []settings.Pattern) {
	for _, t := range ts.List {
		if t.IsUsed() {
			patterns = append(patterns, t.Pattern())
		}
	}
	return patterns
}

// Assignments returns the settings that read the used Templates. Origin names them in errors.
func (ts *Templates) Assignments(origin string) []settings.Assignment {
	assignments := []settings.Assignment{settings.Assign(origin, settings.LogPatterns, settings.FormatPatterns(ts.Patterns()))}
	if ts.Scale != settings.ScaleAuto {
		assignments = append(assignments, settings.Assign(origin, settings.LogScale, fmt.Sprint(ts.Scale)))
	}
	return assignments
}

// Config returns the same settings as a --config file that is ready to edit. Each pattern
// follows its count and its sample line. The commonest unused Templates are comments.
func (ts *Templates) Config() string {
	const maxUnused, maxSampleRunes = 5, 200
	var out strings.Builder
	out.WriteString("log:\n")
	if ts.Scale != settings.ScaleAuto {
		fmt.Fprintf(&out, "  scale: %v  # metres in one unit of the log\n", ts.Scale)
	}
	out.WriteString("  patterns:\n")
	unused := 0
	for _, t := range ts.List {
		if !t.IsUsed() {
			if unused++; unused > maxUnused {
				continue
			}
		}
		sample := strings.Map(printable, strings.TrimSpace(t.Sample()))
		fmt.Fprintf(&out, "    # %s like: %.*s\n", textfmt.Count(t.Count, "line"), maxSampleRunes, sample)
		fmt.Fprintf(&out, "    %s- %s\n", textfmt.Either(t.IsUsed(), "", "# "), t.Pattern().YAML())
	}
	return out.String()
}

// printable replaces a character that could end a YAML comment or control a terminal.
func printable(c rune) rune {
	if unicode.IsPrint(c) {
		return c
	}
	return ' '
}
