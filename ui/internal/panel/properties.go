package panel

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/tool"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Margin is the space around the contents of a panel, in points.
const Margin = 12

// Properties is the panel that edits the selected items, all at once. With nothing selected, it edits the scene.
type Properties struct {
	workspaces *workspace.Set
	toast      *widget.Toast
	menu       func() []widget.Action
	form       widget.Form
	formItem   yamledit.Ref // the first item that form last showed
	present    bool         // entities are edited from the playhead on, and not from the start
}

// NewProperties returns a panel for whichever workspace is shown. Menu returns the actions on the selected items.
func NewProperties(workspaces *workspace.Set, toast *widget.Toast, menu func() []widget.Action) *Properties {
	return &Properties{workspaces: workspaces, toast: toast, menu: menu}
}

// selected returns a form for the selected items, or else for the scene.
func (p *Properties) selected() *itemForm {
	w := p.workspaces.Current()
	f := &itemForm{w: w, toast: p.toast, items: w.Items().List()}
	if f.items == nil {
		f.items = []yamledit.Item{w.Editor().Scenario().Item(yamledit.Ref{})}
	}
	if p.present && canChangeLater(f) {
		f.tick = w.Playback().Step()
		f.steps = setSteps(w.Editor().Scenario(), f.tick)
	}
	return f
}

// canChangeLater reports whether a change to the form's items could be a step at the playhead.
func canChangeLater(f *itemForm) bool {
	return f.w.Playback().Step() > 0 && !slices.ContainsFunc(f.items, func(it yamledit.Item) bool { return it.Section != yamledit.Entities })
}

// Shown implements [dock.Panel].
func (*Properties) Shown(w *workspace.Workspace) bool { return w.Editor().Editable() && !w.IsBlank() }

// Draw implements [dock.Panel].
func (p *Properties) Draw(f *dock.Frame, r display.Rect) {
	selected := p.selected()
	first := selected.items[0]
	if first.Ref != p.formItem {
		p.form, p.formItem = widget.Form{}, first.Ref
	}
	r = display.Rect{Min: r.Min.Add(display.V(Margin, 8)), Max: r.Max.Sub(display.V(Margin, widget.Gap))}
	header := r.CutTop(widget.RowHeight - 2)
	if first.Section != "" {
		button := header.CutRight(26)
		f.Button(button, "…", false, widget.Action{Help: "duplicate, copy, delete, align and more", Do: func() { f.OpenMenu(button, p.menu()) }})
		header.CutRight(widget.Gap)
	}
	switch {
	case canChangeLater(selected):
		choice := widget.Choice{
			Help:    "Whether a change applies from the start of the run, or becomes a step at the playhead.",
			Options: []string{"at the start", fmt.Sprint("from tick ", f.Workspace.Playback().Step())}, Choose: func(i int) { p.present = i == 1 },
		}
		if p.present {
			choice.Current = 1
		}
		choice.Draw(f.Context, header.CutRight(122))
	case first.Section != "" && !first.IsTimed():
		header.Max.X = f.List().TextRight("at the start", display.V(header.Max.X-widget.Gap, header.Centre().Y), display.Small, assets.Muted)
	}
	f.List().TextRow(title(selected), header, display.Heading, assets.Text)
	r.CutTop(widget.Gap)
	rows := p.rows(selected)
	if len(rows) == 0 {
		f.Paragraph(&r, "These items have no property in common. You can still move, align, copy or delete them together.", 3, assets.Muted)
	}
	p.form.Draw(f.Context, r, rows)
}

func title(f *itemForm) string {
	switch first := f.items[0]; {
	case len(f.items) > 1:
		return fmt.Sprint(len(f.items), " selected")
	case f.tick > 0:
		return first.ID()
	case first.Section == yamledit.Script:
		return "Step: " + tool.Verb(first)
	case first.Section == yamledit.Walls && first.Bool("door"):
		return "Door"
	default:
		return sectionTitles[first.Section]
	}
}

var (
	idAttribute   = attribute{"id", textValue, "The name by which steps and expectations refer to it."}
	tickAttribute = attribute{"tick", numberValue, "When it happens. You can also drag its mark on the script track."}
)

// Rows returns the rows for what is selected.
func (p *Properties) Rows() []widget.FormRow { return p.rows(p.selected()) }

func (p *Properties) rows(f *itemForm) (rows []widget.FormRow) {
	first := f.items[0]
	if first.Section == "" {
		return p.sceneRows(f)
	}
	if !slices.ContainsFunc(f.items, func(it yamledit.Item) bool { return !it.IsTimed() }) {
		rows = append(rows, tickRow(f))
	}
	if len(f.items) == 1 && f.tick == 0 && (!first.IsTimed() || first.Has("spawn")) {
		rows = append(rows, f.textRow(idAttribute, first.ID(), func(id string) error { return p.rename(first, id) }))
	}
	return append(rows, f.rows()...)
}

// tickRow returns a row for the tick of the first selected step. The other selected steps move by as much.
func tickRow(f *itemForm) widget.FormRow {
	old := f.items[0].Int("tick")
	return f.textRow(tickAttribute, strconv.Itoa(old), func(typed string) error {
		tick, err := strconv.Atoi(typed)
		if err != nil || tick < 0 || tick >= settings.MaxTicks {
			return fmt.Errorf("tick: expected a whole number from 0 to %d, found %s", settings.MaxTicks-1, textio.Quote(typed))
		}
		return f.w.Items().Retime(tick - old)
	})
}

func (p *Properties) rename(item yamledit.Item, id string) error {
	w, old := p.workspaces.Current(), item.ID()
	err := w.Editor().EditInitialState(func(text *yamledit.Editor) { text.Rename(item.Ref, id) })
	if err == nil && (item.Section == yamledit.Entities || item.Section == yamledit.Script) {
		w.Selection().Rename(old, id)
	}
	return err
}

func (p *Properties) sceneRows(f *itemForm) []widget.FormRow {
	w, scene := f.w, f.items[0]
	rows := []widget.FormRow{
		f.row(attribute{"title", textValue, "The scene's name."}),
		f.row(attribute{"about", textValue, "What a viewer should watch for."}),
	}
	for _, key := range []settings.Key{settings.Ticks, settings.Enter, settings.Leave} {
		s, _ := settings.Lookup(key)
		rows = append(rows, f.textRow(attribute{string(key), numberValue, settingHelp(s)}, s.Get(w.Editor().Settings()),
			func(typed string) error { return w.SetSetting(key, typed) }))
	}
	if scene.Has("map") {
		rows = append(rows,
			f.row(attribute{"map.width", numberValue, "The map's width in metres. You can also measure it with the scale tool."}),
			f.row(attribute{"map.at", numberList, "The map's centre: x, y."}))
	}
	for _, key := range []string{"map", "area"} {
		if scene.Has(key) {
			rows = append(rows, widget.FormRow{Name: key, Control: widget.Action{Label: "Remove", Do: func() {
				p.toast.OK(f.set(key, ""))
			}}})
		}
	}
	return slices.Concat(rows, []widget.FormRow{{Name: "Who receives each field"}}, p.fieldRows(w))
}

var validFieldName = regexp.MustCompile(`^[\pL\pN_-]{1,40}$`)

// fieldRows returns a row for each replicated field, and a row that adds a field.
func (p *Properties) fieldRows(w *workspace.Workspace) (rows []widget.FormRow) {
	setAudience := func(field string, to world.Audience) error {
		return w.SetSetting(settings.Schema+"."+settings.Key(field), to.String())
	}
	var options []string
	audiences := world.Audiences()
	for _, audience := range audiences {
		options = append(options, fmt.Sprint("for ", audience))
	}
	for _, f := range w.Editor().Settings().Engine.Interest.Fields {
		rows = append(rows, widget.FormRow{Name: f.Name, Control: widget.Choice{
			Help:    "Which of the players that see an entity receive its " + f.Name + " field.",
			Options: options, Current: slices.Index(audiences, f.Audience), Choose: func(i int) { p.toast.OK(setAudience(f.Name, audiences[i])) },
		}})
	}
	return append(rows, widget.FormRow{Name: "new field", Control: widget.TextField{ID: "new field", Hint: "its name", Commit: func(name string) error {
		if !validFieldName.MatchString(name) {
			return errors.New("expected up to 40 letters, digits, - and _")
		}
		return setAudience(name, world.Nearby)
	}}})
}
