package dialog

import (
	"cmp"
	"slices"
	"strconv"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// ImportOptions describes an [Import] dialog.
type ImportOptions struct {
	Name      string                // of the log
	Overrides []settings.Assignment // the settings with which the log was read

	// Preview and Open take Overrides with the user's choices added. Preview must read the
	// start of the log in the background, and pass the result to [Import.ShowSample].
	Preview, Open func([]settings.Assignment)
	// SaveConfig writes the settings to a file, and returns a message about the result.
	SaveConfig func(settings.Settings) string
}

// Import is the Dialog in which the user says how to read a log, and sees the result.
type Import struct {
	options ImportOptions
	pages   []importPage
	page    importPage // the page that is shown; nil until some page has content
	scale   string     // the value of log.scale
	up      settings.Axis

	sample  Sample
	reading bool   // a newer Sample is on its way
	message string // the result of saving
}

// importPage is one tab of the Import dialog. It owns the choices for one setting.
type importPage interface {
	// title returns the name of the tab, or "" if the page has nothing to show for this log.
	title() string
	instructions() string
	// update takes what a Sample shows about the log. It reports whether the page has made new guesses.
	update(Sample) (guessed bool)
	// assignments returns the choices that differ from the settings with which the log was read.
	assignments() []settings.Assignment
	draw(c *widget.Context, r display.Rect)
}

// NewImport returns an Import dialog, which is empty until [Import.ShowSample] or [Import.Refresh].
func NewImport(options ImportOptions) *Import {
	s, _ := settings.Default().With(options.Overrides...) // they were accepted when the log was read
	scale, _ := settings.Lookup(settings.LogScale)
	d := &Import{options: options, scale: scale.Get(s), up: s.Log.Up}
	d.pages = []importPage{
		&linesPage{changed: d.Refresh, patterns: s.Log.Patterns},
		&columnsPage{changed: d.Refresh},
		newEventsPage(s.Log.Events, d.Refresh),
	}
	return d
}

// ShowSample shows the result of reading the log. If that leads to new guesses, it asks for another preview.
func (d *Import) ShowSample(s Sample) {
	d.sample, d.reading = s, false
	if s.templates != nil && s.templates.Scale != settings.ScaleAuto && d.scale == autoScale && d.page == nil {
		d.scale = strconv.FormatFloat(s.templates.Scale, 'f', -1, 64)
	}
	var guesser importPage
	for _, page := range d.pages {
		if page.update(s) {
			guesser = cmp.Or(guesser, page)
		}
	}
	if first := slices.IndexFunc(d.pages, func(p importPage) bool { return p.title() != "" }); first >= 0 {
		d.page = cmp.Or(d.page, guesser, d.pages[first])
	}
	if guesser != nil {
		d.Refresh()
	}
}

// Refresh asks for a preview with the current choices.
func (d *Import) Refresh() {
	d.message = ""
	if overrides, _, ok := d.choices(); ok {
		d.reading = true
		d.options.Preview(overrides)
	}
}

// choices returns the user's choices. If they are not valid, it shows why and reports false.
func (d *Import) choices() ([]settings.Assignment, settings.Settings, bool) {
	overrides := slices.Clip(d.options.Overrides)
	for _, page := range d.pages {
		overrides = append(overrides, page.assignments()...)
	}
	overrides = append(overrides, assignScale(d.scale), settings.Assign("the up axis", settings.LogUp, d.up.String()))
	s, err := settings.Default().With(overrides...)
	if err != nil {
		d.sample = Sample{problem: err.Error()}
	}
	return overrides, s, err == nil
}

const autoScale = "auto"

func assignScale(text string) settings.Assignment {
	return settings.Assign("the scale", settings.LogScale, text)
}

func (d *Import) setScale(text string) error {
	text = cmp.Or(text, autoScale)
	_, err := settings.Default().With(assignScale(text))
	if err == nil {
		d.scale = text
		d.Refresh()
	}
	return err
}

func (d *Import) open(h *Host) {
	if overrides, _, ok := d.choices(); ok {
		h.Close()
		d.options.Open(overrides)
	}
}

func (d *Import) saveConfig() {
	if _, s, ok := d.choices(); ok {
		d.message = d.options.SaveConfig(s)
	}
}

func (d *Import) handleInput(h *Host, in input.State) {
	if in.Triggered(input.Accept, false) {
		d.open(h)
	}
}

func (d *Import) draw(h *Host, c *widget.Context) {
	const spacing = 10
	ignoreClicksOutside(c)
	r := h.drawCard(c, "How to read "+d.options.Name, display.V(1140, 680))

	footer := r.CutBottom(widget.RowHeight)
	c.ButtonRight(&footer, "Open", true, widget.Action{Do: func() { d.open(h) }})
	c.ButtonRight(&footer, "Save as a config", false, widget.Action{Help: "write these choices to a new file, for --config", Do: d.saveConfig})
	h.drawCancel(c, &footer)
	c.Cell(footer, d.message, assets.Text)
	r.CutBottom(spacing)
	d.drawUnits(c, r.CutBottom(widget.RowHeight))
	r.CutBottom(spacing)

	d.sample.draw(c, r.CutRight(r.Width()*0.34), d.reading)
	r.CutRight(2 * spacing)
	if d.page == nil {
		return
	}
	tabs := r.CutTop(widget.RowHeight)
	for _, page := range d.pages {
		if title := page.title(); title != "" {
			c.ButtonLeft(&tabs, title, page == d.page, widget.Action{Do: func() { d.page = page }})
		}
	}
	r.CutTop(spacing)
	c.Paragraph(&r, d.page.instructions(), 2, assets.Muted)
	r.CutTop(widget.Gap)
	d.page.draw(c, r)
}

func (d *Import) drawUnits(c *widget.Context, row display.Rect) {
	c.Label(row.CutLeft(110), "Metres per unit", assets.Muted)
	widget.TextField{
		ID: "import scale", Text: d.scale, Commit: d.setScale,
		Help: "the length of one unit of the log, in metres; auto takes the unit from a column's name, or else is 1",
	}.Draw(c, row.CutLeft(80))
	row.CutLeft(widget.Gap)
	for _, unit := range []struct{ name, metres string }{{"m", "1"}, {"cm", "0.01"}, {"mm", "0.001"}, {"yards", "0.9144"}, {"feet", "0.3048"}} {
		c.ButtonLeft(&row, unit.name, d.scale == unit.metres, widget.Action{Do: func() {
			d.scale = unit.metres
			d.Refresh()
		}})
	}
	row.CutLeft(30)
	c.Label(row.CutLeft(60), "Up axis", assets.Muted)
	for _, axis := range []settings.Axis{settings.UpZ, settings.UpY} {
		c.ButtonLeft(&row, axis.String()+" is up", d.up == axis, widget.Action{Do: func() {
			d.up = axis
			d.Refresh()
		}})
	}
}

// nameChoice returns a Choice among some names and "", which it shows as the text none.
func nameChoice(none string, names []string, current string, set func(name string)) widget.Choice {
	values := slices.Concat([]string{""}, names)
	return widget.Choice{
		Options: slices.Concat([]string{none}, names), Current: slices.Index(values, current),
		Choose: func(i int) { set(values[i]) },
	}
}

// roleChoice returns a Choice of a role. The roles of an event row come before the many properties.
func roleChoice(roles []string, current string, set func(role string)) widget.Choice {
	pair := []string{"observer", "subject"}
	roles = slices.DeleteFunc(slices.Clone(roles), func(role string) bool { return slices.Contains(pair, role) })
	return nameChoice("not used", slices.Insert(roles, slices.Index(roles, "event")+1, pair...), current, set)
}

// excerpt returns the start of some text from a log, where a line may have a million characters.
func excerpt(text string) string {
	const maxBytes = 400
	for i := range text {
		if i >= maxBytes {
			return text[:i] + "…"
		}
	}
	return text
}
