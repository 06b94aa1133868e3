package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/atomicfile"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// columns is the sheet on which a log's columns, scale and up axis are picked.
type columns struct {
	source
	into         *workspace
	was, preview *document.Preview
	problem      string

	picked, first int // the column that a role would go to, and the leftmost on show
	scale         field
	up            settings.Axis
}

func newColumns(name string, options replays.Options, into *workspace, p *document.Preview, problem string) *columns {
	s, _ := settings.Default().With(options.Overrides...) // they got as far as the log
	return &columns{
		source: source{name, options}, into: into, was: p, problem: problem, up: s.Log.Up, scale: field{fmt.Sprint(s.Log.Scale), true},
		preview: &document.Preview{Columns: slices.Clone(p.Columns), Rows: p.Rows},
	}
}

func (a *app) pickColumns() {
	if logOf(a.doc) == nil || a.source == nil {
		a.overlay.say("Only a log that is a file can be read again with other columns.")
		return
	}
	a.overlay.show(newColumns(a.source.name, a.source.options, a.workspace, logOf(a.doc).Summary().Preview, ""))
}

func (c *columns) typed() *field { return &c.scale }

func (c *columns) choices() []settings.Assignment {
	return []settings.Assignment{
		settings.Assign("the columns", settings.LogColumns, c.preview.Mapping(c.was)),
		settings.Assign("the scale", settings.LogScale, c.scale.text), settings.Assign("the up axis", settings.LogUp, c.up.String()),
	}
}

func (c *columns) accept(a *app) {
	options := c.options
	options.Overrides = slices.Concat(options.Overrides, c.choices())
	if _, err := settings.Default().With(options.Overrides...); err != nil {
		c.problem = err.Error()
		return
	}
	a.overlay.show(nil)
	if c.into != nil {
		c.into.framed = false // the scale may be another
	}
	a.open(c.name, options, c.into)
}

func (c *columns) save(a *app) {
	name := atomicfile.UniqueName(c.name + ".aoiviz.yaml")
	s, err := settings.Default().With(slices.Concat(c.options.Overrides, c.choices())...)
	if err == nil {
		err = atomicfile.WriteBytes(name, []byte("version: 1\n"+s.YAML()))
	}
	c.problem = "Saved. Next time, pass --config " + name
	if err != nil {
		c.problem = err.Error()
	}
	a.warn(c.problem)
}

// give moves a role to the picked column, and picks the next.
func (c *columns) give(role string) {
	clock := func(role string) bool { return role == "tick" || role == "time" }
	for i, other := range c.preview.Columns {
		if other.Role == role || clock(role) && clock(other.Role) {
			c.preview.Columns[i].Role = ""
		}
	}
	c.preview.Columns[c.picked].Role = role
	c.picked = min(c.picked+1, len(c.preview.Columns)-1)
}

func (c *columns) draw(a *app) {
	r := a.sheetCard("Columns of "+filepath.Base(c.name), display.V(860, 470))
	a.paragraph(&r, cmp.Or(c.problem, "Click a column, and then what it is. A position needs a tick or a time, an id, x and y."), 2, assets.Band)

	row := r.CutBottom(rowHeight)
	a.chipAtRight(&row, "Open", true, &action{do: c.accept})
	a.chipAtRight(&row, "Save as a config", false, &action{do: c.save})
	a.chipAtRight(&row, "Cancel", false, dismiss)
	r.CutBottom(10)
	c.drawUnits(a, r.CutBottom(rowHeight))
	r.CutBottom(10)
	c.drawRoles(a, r.CutBottom(2*rowHeight+gap))
	r.CutBottom(10)
	c.drawTable(a, r)
}

func (c *columns) drawTable(a *app, r display.Rect) {
	const width, lineHeight = 112, 18
	all := c.preview.Columns
	fit := max(int((r.Width()-30)/(width+gap)), 1)
	c.first = max(min(c.first, c.picked), c.picked-fit+1, 0)
	if len(all) > fit {
		arrows := r.CutRight(26)
		a.chip(arrows.CutTop(rowHeight), ">", false, &action{do: func(*app) { c.picked = min(c.first+2*fit-1, len(all)-1) }})
		arrows.CutTop(gap)
		a.chip(arrows.CutTop(rowHeight), "<", false, &action{do: func(*app) { c.picked = max(c.first-fit, 0) }})
	}
	for i := c.first; i < min(c.first+fit, len(all)); i++ {
		area := r.CutLeft(width)
		r.CutLeft(gap)
		if i == c.picked {
			a.list.FillRounded(area, 4, assets.Raised)
		}
		area = a.flat(area, &action{do: func(*app) { c.picked = i }}).Inset(6)
		a.list.TextRow(cmp.Or(all[i].Role, "–"), area.CutTop(lineHeight+2), display.Heading, assets.Player)
		a.write(area.CutTop(lineHeight+4), all[i].Name, assets.Text)
		for _, values := range c.preview.Rows[:min(len(c.preview.Rows), max(int(area.Height()/lineHeight), 0))] {
			a.list.TextRow(values[i], area.CutTop(lineHeight), display.Small, assets.Muted)
		}
	}
}

func (c *columns) drawRoles(a *app, r display.Rect) {
	a.write(display.R(r.Min.X, r.Min.Y, 110, rowHeight), "This column is", assets.Muted)
	r.CutLeft(110)
	row := r.CutTop(rowHeight)
	r.CutTop(gap)
	for _, role := range append(slices.Clone(c.was.Roles), "") {
		text := cmp.Or(role, "none of these")
		if a.list.TextWidth(text, display.Body)+16 > row.Width() {
			row = r
		}
		a.chipAtLeft(&row, text, c.preview.Columns[c.picked].Role == role, &action{do: func(*app) { c.give(role) }})
	}
}

func (c *columns) drawUnits(a *app, row display.Rect) {
	a.write(row.CutLeft(110), "Metres a unit", assets.Muted)
	a.drawField(row.CutLeft(80), &c.scale, "1")
	row.CutLeft(gap)
	for _, unit := range [][2]string{{"m", "1"}, {"cm", "0.01"}, {"mm", "0.001"}, {"yards", "0.9144"}, {"feet", "0.3048"}} {
		a.chipAtLeft(&row, unit[0], c.scale.text == unit[1], &action{do: func(*app) { c.scale = field{unit[1], true} }})
	}
	row.CutLeft(30)
	a.write(row.CutLeft(60), "Up is", assets.Muted)
	for _, axis := range []settings.Axis{settings.UpZ, settings.UpY} {
		a.chipAtLeft(&row, axis.String(), c.up == axis, &action{do: func(*app) { c.up = axis }})
	}
}
