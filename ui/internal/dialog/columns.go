package dialog

import (
	"cmp"
	"path/filepath"
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// ColumnsOptions describes a [Columns] dialog.
type ColumnsOptions struct {
	File      string
	Preview   *document.Preview
	Overrides []settings.Assignment // the settings with which the log was read
	Problem   string                // why the log could not be read, or ""

	// Open takes Overrides with the user's choices added.
	Open func([]settings.Assignment)
	// SaveConfig writes the settings to a file, and returns a message about the result.
	SaveConfig func(settings.Settings) string
}

type columns struct {
	options ColumnsOptions
	preview document.Preview // with the roles that the user has assigned
	message string

	selected, firstVisible int // columns
	scale                  widget.Field
	up                     settings.Axis
}

// Columns returns a Dialog in which the user chooses a log's columns, scale and up axis.
func Columns(options ColumnsOptions) Dialog {
	s, _ := settings.Default().With(options.Overrides...) // they were accepted when the log was read
	d := &columns{options: options, message: options.Problem, up: s.Log.Up}
	d.preview = document.Preview{Columns: slices.Clone(options.Preview.Columns), Rows: options.Preview.Rows}
	scale, _ := settings.Lookup(settings.LogScale)
	d.scale.Suggest(scale.Get(s))
	return d
}

func (d *columns) handleInput(h *Host, in input.State) {
	d.scale.HandleInput(in)
	if in.Triggered(input.Accept, false) {
		d.open(h)
	}
}

// choices returns the user's choices. If they are not valid, it shows why and reports false.
func (d *columns) choices() ([]settings.Assignment, settings.Settings, bool) {
	overrides := append(slices.Clip(d.options.Overrides),
		settings.Assign("the columns", settings.LogColumns, d.preview.Mapping(d.options.Preview)),
		settings.Assign("the scale", settings.LogScale, d.scale.Text()),
		settings.Assign("the up axis", settings.LogUp, d.up.String()))
	s, err := settings.Default().With(overrides...)
	if err != nil {
		d.message = err.Error()
	}
	return overrides, s, err == nil
}

func (d *columns) open(h *Host) {
	if overrides, _, ok := d.choices(); ok {
		h.Close()
		d.options.Open(overrides)
	}
}

func (d *columns) saveConfig() {
	if _, s, ok := d.choices(); ok {
		d.message = d.options.SaveConfig(s)
	}
}

// assign moves a role to the selected column, and selects the next column.
func (d *columns) assign(role string) {
	isClock := func(role string) bool { return role == "tick" || role == "time" }
	for i, other := range d.preview.Columns {
		if other.Role == role || isClock(role) && isClock(other.Role) {
			d.preview.Columns[i].Role = ""
		}
	}
	d.preview.Columns[d.selected].Role = role
	d.selected = min(d.selected+1, len(d.preview.Columns)-1)
}

func (d *columns) draw(h *Host, c *widget.Context) {
	const instructions = "Click a column, and then click what it holds. A position needs a tick or a time, an id, x and y."
	r := h.drawCard(c, "Columns of "+filepath.Base(d.options.File), display.V(860, 470))
	c.Paragraph(&r, cmp.Or(d.message, instructions), 2, assets.Band)

	buttons := r.CutBottom(widget.RowHeight)
	c.ButtonRight(&buttons, "Open", true, widget.Action{Do: func() { d.open(h) }})
	c.ButtonRight(&buttons, "Save as a config", false, widget.Action{Do: d.saveConfig})
	h.drawCancel(c, &buttons)
	r.CutBottom(10)
	d.drawUnits(c, r.CutBottom(widget.RowHeight))
	r.CutBottom(10)
	d.drawRoles(c, r.CutBottom(2*widget.RowHeight+widget.Gap))
	r.CutBottom(10)
	d.drawTable(c, r)
}

func (d *columns) drawTable(c *widget.Context, r display.Rect) {
	const width, lineHeight = 112, 18
	l, all := c.List(), d.preview.Columns
	visible := max(int((r.Width()-30)/(width+widget.Gap)), 1)
	d.firstVisible = max(min(d.firstVisible, d.selected), d.selected-visible+1, 0)
	selects := func(i int) widget.Action { return widget.Action{Do: func() { d.selected = i }} }
	if len(all) > visible {
		arrows := r.CutRight(26)
		c.Button(arrows.CutTop(widget.RowHeight), ">", false, selects(min(d.firstVisible+2*visible-1, len(all)-1)))
		arrows.CutTop(widget.Gap)
		c.Button(arrows.CutTop(widget.RowHeight), "<", false, selects(max(d.firstVisible-visible, 0)))
	}
	for i := d.firstVisible; i < min(d.firstVisible+visible, len(all)); i++ {
		area := r.CutLeft(width)
		r.CutLeft(widget.Gap)
		if i == d.selected {
			l.FillRounded(area, 4, assets.Raised)
		}
		area = c.FlatButton(area, selects(i)).Inset(6)
		l.TextRow(cmp.Or(all[i].Role, "–"), area.CutTop(lineHeight+2), display.Heading, assets.Player)
		c.Label(area.CutTop(lineHeight+4), all[i].Name, assets.Text)
		for _, values := range d.preview.Rows[:min(len(d.preview.Rows), max(int(area.Height()/lineHeight), 0))] {
			l.TextRow(values[i], area.CutTop(lineHeight), display.Small, assets.Muted)
		}
	}
}

func (d *columns) drawRoles(c *widget.Context, r display.Rect) {
	c.Label(display.R(r.Min.X, r.Min.Y, 110, widget.RowHeight), "This column is", assets.Muted)
	r.CutLeft(110)
	row := r.CutTop(widget.RowHeight)
	r.CutTop(widget.Gap)
	for _, role := range append(slices.Clone(d.options.Preview.Roles), "") {
		text := cmp.Or(role, "none of these")
		if c.List().TextWidth(text, display.Body)+16 > row.Width() {
			row = r // wrap to the second row
		}
		c.ButtonLeft(&row, text, d.preview.Columns[d.selected].Role == role, widget.Action{Do: func() { d.assign(role) }})
	}
}

func (d *columns) drawUnits(c *widget.Context, row display.Rect) {
	c.Label(row.CutLeft(110), "Metres per unit", assets.Muted)
	d.scale.Draw(c, row.CutLeft(80), "1")
	row.CutLeft(widget.Gap)
	for _, unit := range []struct{ name, metres string }{{"m", "1"}, {"cm", "0.01"}, {"mm", "0.001"}, {"yards", "0.9144"}, {"feet", "0.3048"}} {
		c.ButtonLeft(&row, unit.name, d.scale.Text() == unit.metres, widget.Action{Do: func() { d.scale.Suggest(unit.metres) }})
	}
	row.CutLeft(30)
	c.Label(row.CutLeft(60), "Up axis", assets.Muted)
	for _, axis := range []settings.Axis{settings.UpZ, settings.UpY} {
		c.ButtonLeft(&row, axis.String(), d.up == axis, widget.Action{Do: func() { d.up = axis }})
	}
}
