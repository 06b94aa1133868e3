package dialog

import (
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/widget"
)

// choiceRowHeight is the height of a row that has a Choice, in points.
const choiceRowHeight = widget.RowHeight + widget.Gap

// columnsPage lists the columns of a log, and makes log.columns from their roles.
type columnsPage struct {
	changed func()

	detected document.Preview // with each role that aoiviz has given by itself
	chosen   document.Preview // with the user's changes
	edited   bool
	scroll   widget.Scroll
}

func (p *columnsPage) title() string { return textfmt.Either(p.chosen.Columns == nil, "", "Columns") }

func (p *columnsPage) instructions() string {
	return "Say what each column holds. A position needs a tick or a time, an id, x and y. " +
		"An Enter or a Leave needs an event, an observer and a subject."
}

func (p *columnsPage) update(s Sample) (guessed bool) {
	sameName := func(a, b document.PreviewColumn) bool { return a.Name == b.Name }
	switch {
	case s.columns == nil:
	case !p.edited:
		p.detected, p.chosen = *s.columns, *s.columns
		p.detected.Columns, p.chosen.Columns = slices.Clone(s.columns.Columns), slices.Clone(s.columns.Columns)
	case s.problem == "" && slices.EqualFunc(s.columns.Columns, p.chosen.Columns, sameName):
		// Once the user has settled a tie, aoiviz may recognise more columns.
		for i, column := range s.columns.Columns {
			if column.Role != "" && p.chosen.Columns[i].Role == "" {
				p.detected.Columns[i], p.chosen.Columns[i] = column, column
			}
		}
	}
	return false
}

func (p *columnsPage) assignments() []settings.Assignment {
	if !p.edited {
		return nil
	}
	return []settings.Assignment{settings.Assign("the columns", settings.LogColumns, p.chosen.Mapping(&p.detected))}
}

// assign moves a role to a column.
func (p *columnsPage) assign(column int, role string) {
	for i, other := range p.chosen.Columns {
		if other.Role == role || isClock(role) && isClock(other.Role) {
			p.chosen.Columns[i].Role = ""
		}
	}
	p.chosen.Columns[column].Role, p.edited = role, true
	p.changed()
}

func (p *columnsPage) draw(c *widget.Context, r display.Rect) {
	for i, row := range p.scroll.Rows(c, r, len(p.chosen.Columns), choiceRowHeight) {
		column := p.chosen.Columns[i]
		row.CutBottom(widget.Gap)
		c.Cell(row.CutLeft(140), excerpt(column.Name), assets.Text)
		roleChoice(p.chosen.Roles, column.Role, func(role string) { p.assign(i, role) }).Draw(c, row.CutLeft(120))
		row.CutLeft(12)
		var values []string
		for _, sample := range p.chosen.Rows {
			values = append(values, excerpt(sample[i]))
		}
		c.Cell(row, strings.Join(values, "   "), assets.Muted)
	}
}
