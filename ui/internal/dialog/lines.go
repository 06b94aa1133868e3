package dialog

import (
	"cmp"
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/widget"
)

// linesPage lists the templates of a text log, and makes log.patterns from them.
type linesPage struct {
	changed func()

	// patterns are those with which the log was read. They may be written by hand, so the
	// templates replace them only after a change.
	patterns []settings.Pattern
	replaced bool

	templates document.Templates
	version   int // of the templates, for the table
	table     widget.Table
	selected  int
	fieldRows widget.Scroll
}

func (p *linesPage) title() string { return textfmt.Either(p.templates.List == nil, "", "Lines") }

func (p *linesPage) instructions() string {
	return "Lines of one shape are listed once. Choose a line, and then click a field below to say what it holds. " +
		"A position needs a tick or a time, an id, x and y."
}

func (p *linesPage) update(s Sample) (guessed bool) {
	isUnread := s.problem != "" // no pattern has matched these lines, so their guesses are the best start
	if s.templates == nil || !isUnread && p.templates.List != nil || !p.templates.Add(s.templates) {
		return false
	}
	if p.templates.Roles = s.templates.Roles; isUnread {
		p.replaced = true
		return true
	}
	for i := range p.templates.List {
		p.templates.List[i].SetFromPatterns(p.patterns)
	}
	return false
}

func (p *linesPage) assignments() []settings.Assignment {
	if !p.replaced {
		return nil
	}
	// A pattern that matches no listed line stays. It may be for a line that is rare, or in another file.
	patterns := slices.DeleteFunc(slices.Clone(p.patterns), func(pattern settings.Pattern) bool {
		re := regexp.MustCompile(pattern.Match)
		return slices.ContainsFunc(p.templates.List, func(t document.Template) bool { return re.MatchString(t.Sample()) })
	})
	return []settings.Assignment{settings.Assign("the lines", settings.LogPatterns, settings.FormatPatterns(append(patterns, p.templates.Patterns()...)))}
}

// edit changes the selected template.
func (p *linesPage) edit(change func(*document.Template)) {
	change(&p.templates.List[p.selected])
	p.replaced, p.version = true, p.version+1
	p.changed()
}

func (p *linesPage) draw(c *widget.Context, r display.Rect) {
	const fieldHeight, spacing = 46, 8
	list, t := p.templates.List, p.templates.List[p.selected]
	rows := wrapParts(c.List(), t.Parts, r.Width()-12)
	fields := r.CutBottom(float64(min(max(len(rows), 2), 3)) * fieldHeight)
	for i, row := range p.fieldRows.Rows(c, fields, len(rows), fieldHeight) {
		row.CutBottom(widget.Gap)
		for _, box := range rows[i] {
			p.drawPart(c, row.CutLeft(box.width), box.part)
		}
	}

	r.CutBottom(spacing)
	header := r.CutBottom(widget.RowHeight)
	nameChoice("no event", settings.EventNames(), t.Event, func(event string) {
		p.edit(func(t *document.Template) { t.Event = event })
	}).Draw(c, header.CutRight(120))
	c.Label(header.CutRight(84), "It reports", assets.Muted)
	c.Label(header, fmt.Sprintf("The fields of line %d", t.Line), assets.Text)

	r.CutBottom(spacing)
	p.table.Select(p.selected)
	p.table.Draw(c, r, widget.TableData{
		Rows: len(list), Version: p.version,
		Columns: []widget.Column{
			{
				Title: "lines", Width: 56, Text: func(i int) string { return strconv.Itoa(list[i].Count) },
				Compare: func(a, b int) int { return cmp.Compare(list[a].Count, list[b].Count) },
			},
			{Title: "read as", Width: 116, Text: func(i int) string { return describeUse(list[i]) }},
			{Title: "sample", Text: func(i int) string { return excerpt(list[i].Sample()) }},
		},
		Pick: func(i int) { p.selected, p.fieldRows = i, widget.Scroll{} },
		Ink:  func(i int) color.NRGBA { return inkOf(list[i].IsUsed(), assets.Text) },
	})
}

// drawPart draws a part of the selected line, with its role below it.
func (p *linesPage) drawPart(c *widget.Context, r display.Rect, index int) {
	l, part := c.List(), p.templates.List[p.selected].Parts[index]
	if part.CanHaveRole() {
		if part.Varies || part.Role != "" {
			l.FillRounded(r, 4, assets.Raised)
		}
		roles := roleChoice(p.templates.Roles, part.Role, func(role string) {
			p.edit(func(t *document.Template) { t.SetRole(index, role) })
		})
		anchor := r
		c.FlatButton(r, widget.Action{Help: "say what " + excerpt(part.Text) + " is", Do: func() { roles.Open(c, anchor) }})
		r.CutLeft(partPadding)
	}
	c.Label(r.CutTop(24), excerpt(part.Text), inkOf(part.Varies || part.Role != "", assets.Text))
	l.TextRow(roleLabel(part), r.CutTop(14), display.Small, inkOf(part.Role != "", assets.Player))
}

// inkOf returns a colour for what is used, and grey for what is not.
func inkOf(used bool, ink color.NRGBA) color.NRGBA {
	if used {
		return ink
	}
	return assets.Muted
}

func roleLabel(part document.TemplatePart) string {
	return cmp.Or(part.Role, textfmt.Either(part.Varies, "not used", ""))
}

// partPadding is the space on each side of a part that can be clicked, in points.
const partPadding = 5

// partBox is the place of a template's part in a row.
type partBox struct {
	part  int
	width float64
}

// wrapParts divides the parts of a line among rows of a width.
func wrapParts(l *display.List, parts []document.TemplatePart, width float64) [][]partBox {
	const maxPartWidth = 260
	rows, used := [][]partBox{nil}, 0.0
	for i, part := range parts {
		box := partBox{i, widget.Gap}
		if strings.TrimSpace(part.Text) != "" {
			box.width = min(max(l.TextWidth(excerpt(part.Text), display.Body), l.TextWidth(roleLabel(part), display.Small)), maxPartWidth) + 1
		}
		if part.CanHaveRole() {
			box.width += 2 * partPadding
		}
		if used += box.width; used > width {
			rows, used = append(rows, nil), box.width
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], box)
	}
	return rows
}

// describeUse says what kind of row a template's lines give, or which role they still need.
func describeUse(t document.Template) string {
	has := func(roles ...string) bool {
		return slices.ContainsFunc(t.Parts, func(p document.TemplatePart) bool { return slices.Contains(roles, p.Role) })
	}
	isPair := t.Event == "enter" || t.Event == "leave"
	onlyClock := !slices.ContainsFunc(t.Parts, func(p document.TemplatePart) bool { return p.Role != "" && !isClock(p.Role) })
	switch {
	case !t.IsUsed(), t.Event == "ignore":
		return "not used"
	case onlyClock && t.Event == "":
		return "the clock"
	case !has("id", "observer"):
		return textfmt.Either(isPair || has("subject"), "needs observer", "needs id")
	case isPair && !has("subject") && (!has("observer") || !has("id")):
		return "needs subject"
	case t.Event != "":
		return t.Event
	case has("position"), has("x") && has("y", "z"):
		return "a position"
	case has("event", "sees"):
		return "events"
	case has("observer", "subject"):
		return "needs an event"
	}
	return textfmt.Either(has("x"), "needs y", "needs x")
}

func isClock(role string) bool { return role == "tick" || role == "time" }
