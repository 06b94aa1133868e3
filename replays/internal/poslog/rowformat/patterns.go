package rowformat

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"aoiviz/internal/settings"
)

// patternDecoder reads a text log with the user's regular expressions. Each name of a group is a column.
type patternDecoder struct {
	in           *input
	cols         []*Column
	clocks, rows []pattern
	values       []keyValue
}

type pattern struct {
	re       *regexp.Regexp
	fast     fastMatcher
	only     [][]int   // holds the fast matcher's one match
	literal  string    // text that every match has; looking for it is far faster than matching
	anchored bool      // it starts with ^, so it matches at most once
	groups   []*Column // by the number of the group; nil for a group with no name
	event    keyValue  // the zero value if the pattern has no event
}

// matchesPatterns reports whether any of the user's patterns finds a row in the sample.
func matchesPatterns(in *input) bool {
	if len(in.Patterns) == 0 {
		return false
	}
	d := newPatternDecoder(in)
	return slices.ContainsFunc(in.peek(sampleLines), func(l line) bool {
		return slices.ContainsFunc(d.rows, func(p pattern) bool { return p.matches(stripColours(l.text)) != nil })
	})
}

func openPatterns(in *input) (decoder, error) {
	d := newPatternDecoder(in)
	for _, l := range in.peek(sampleLines) {
		l.text = stripColours(l.text)
		for _, p := range slices.Concat(d.clocks, d.rows) {
			for _, match := range p.matches(l.text) {
				for _, v := range d.valuesOf(&p, l.text, match) {
					v.column.Sample = append(v.column.Sample, v.text)
				}
			}
		}
	}
	in.hasProse = true
	return d, nil
}

func newPatternDecoder(in *input) *patternDecoder {
	d := &patternDecoder{in: in}
	for _, source := range in.Patterns {
		if p := d.compile(source); setsClock(source, p.re) {
			d.clocks = append(d.clocks, p)
		} else {
			d.rows = append(d.rows, p)
		}
	}
	return d
}

func setsClock(source settings.Pattern, re *regexp.Regexp) bool {
	return source.Event == "" && !slices.ContainsFunc(re.SubexpNames(), func(name string) bool { return name != "" && name != "tick" && name != "time" })
}

func (d *patternDecoder) compile(source settings.Pattern) pattern {
	p := pattern{re: regexp.MustCompile(source.Match)} // package settings has checked it
	for _, name := range p.re.SubexpNames() {
		p.groups = append(p.groups, d.columnNamed(name))
	}
	if source.Event != "" {
		p.event = keyValue{d.columnNamed("event"), source.Event}
	}
	tree, _ := syntax.Parse(source.Match, syntax.Perl)
	p.literal, p.fast, p.only = requiredLiteral(tree), newFastMatcher(tree), [][]int{make([]int, 2*len(p.groups))}
	p.anchored = tree.Op == syntax.OpConcat && tree.Sub[0].Op == syntax.OpBeginText
	return p
}

// requiredLiteral returns the longest text that every match must contain, or "".
func requiredLiteral(re *syntax.Regexp) (longest string) {
	switch {
	case re.Op == syntax.OpLiteral && re.Flags&syntax.FoldCase == 0:
		return string(re.Rune)
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture, re.Op == syntax.OpPlus:
		for _, sub := range re.Sub {
			if literal := requiredLiteral(sub); len(literal) > len(longest) {
				longest = literal
			}
		}
	}
	return longest
}

func (d *patternDecoder) columnNamed(name string) *Column {
	if name == "" {
		return nil
	}
	if i := slices.IndexFunc(d.cols, func(c *Column) bool { return c.Name == name }); i >= 0 {
		return d.cols[i]
	}
	d.cols = append(d.cols, &Column{Name: name, Number: len(d.cols) + 1})
	return d.cols[len(d.cols)-1]
}

// matches returns the offsets of the groups of each match. They are valid until the next call.
func (p *pattern) matches(text string) [][]int {
	first := strings.Index(text, p.literal)
	if first < 0 {
		return nil
	}
	matchesOnce := p.anchored || p.literal != "" && !strings.Contains(text[first+1:], p.literal)
	if matchesOnce && p.fast.match(text, p.only[0]) {
		return p.only
	}
	return p.re.FindAllStringSubmatchIndex(text, -1)
}

// valuesOf returns the values of one match. They are valid until the next call.
func (d *patternDecoder) valuesOf(p *pattern, text string, match []int) []keyValue {
	d.values = d.values[:0]
	for i, c := range p.groups {
		if c != nil && match[2*i] >= 0 {
			d.values = append(d.values, keyValue{c, strings.TrimSpace(text[match[2*i]:match[2*i+1]])})
		}
	}
	if p.event.column != nil {
		d.values = append(d.values, p.event)
	}
	return d.values
}

func (d *patternDecoder) columns() []*Column { return d.cols }

func (d *patternDecoder) read(sink Sink, slots int) error {
	rows := newTextRows(sink, slots)
	for l, ok := d.in.next(); ok; l, ok = d.in.next() {
		l.text = stripColours(l.text)
		onlyClock, hasRow := d.setClock(rows, l.text), false
		for i := range d.rows {
			for _, match := range d.rows[i].matches(l.text) {
				if err := rows.add(l.number, d.valuesOf(&d.rows[i], l.text, match)); err != nil {
					return err
				}
				hasRow = true
			}
		}
		if !hasRow && !onlyClock {
			sink.Unused(l.number, l.text)
		}
	}
	return d.in.err
}

// setClock tries the clock patterns on a line. It reports whether a match covers nearly the
// whole line, so that the line has nothing else that the user may have missed.
func (d *patternDecoder) setClock(rows *textRows, text string) (onlyClock bool) {
	const slack = 4 // bytes, for punctuation such as the end of an XML tag
	for i := range d.clocks {
		for _, match := range d.clocks[i].matches(text) {
			for _, v := range d.valuesOf(&d.clocks[i], text, match) {
				if v.column.IsClock {
					rows.clock = v
				}
			}
			onlyClock = onlyClock || len(text)-match[1] <= slack
		}
	}
	return onlyClock
}
