package panel

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Properties is the panel that edits the selected item in Build mode. With nothing selected, it edits the scene.
type Properties struct {
	workspaces *workspace.Set
	dialogs    *dialog.Host
	toast      *widget.Toast
}

// Property is a row of the [Properties] panel.
type Property struct {
	Name, Value, Help string
	Edit              func() // is called on a click
}

// NewProperties returns a panel for whichever workspace is shown.
func NewProperties(workspaces *workspace.Set, dialogs *dialog.Host, toast *widget.Toast) *Properties {
	return &Properties{workspaces: workspaces, dialogs: dialogs, toast: toast}
}

// selected returns the selected item. If an undo has removed that item, it selects the scene.
func (p *Properties) selected() yamledit.Item {
	w := p.workspaces.Current()
	text := w.Editor().Scenario()
	if !text.Item(w.Selection().Item()).Exists() {
		w.Selection().SelectItem(yamledit.Ref{})
	}
	return text.Item(w.Selection().Item())
}

// Draw draws the panel in r, scrolled as the scene says. It returns what the wheel does there.
func (p *Properties) Draw(c *widget.Context, r display.Rect, scene *view.Scene, remove widget.Action) view.ScrollList {
	const minHeight, maxHeight = 18, 24 // of a row
	l, item, rows := c.List(), p.selected(), p.Rows()
	l.Fill(r, assets.Panel)
	r = r.Inset(12)
	header := r.CutTop(widget.RowHeight - 2)
	if item.Section != "" {
		c.ButtonRight(&header, "Delete", false, remove)
	}
	l.TextRow(sectionTitles[item.Section], header, display.Heading, assets.Text)
	r.CutTop(widget.Gap)

	scroll := view.ScrollList{List: view.ListID("properties of " + item.Section), RowsPerNotch: 3}
	visible := min(max(int(r.Height()/minHeight), 1), len(rows))
	scroll.First = max(min(scene.Scroll[scroll.List], len(rows)-visible), 0)
	if visible < len(rows) {
		perRow := r.Height() / float64(len(rows))
		l.FillRounded(display.R(r.Max.X+4, r.Min.Y+perRow*float64(scroll.First), 4, perRow*float64(visible)), 2, assets.Faint)
	}
	height := min(r.Height()/float64(visible), maxHeight)
	for _, property := range rows[scroll.First:][:visible] {
		row := r.CutTop(height)
		c.Label(row.CutLeft(88), property.Name, assets.Muted)
		l.FillRounded(row.Inset(1), 3, assets.Background)
		c.FlatButton(row.Inset(1), widget.Action{Help: property.Help, Do: property.Edit})
		row.CutLeft(8)
		c.Label(row, property.Value, assets.Text)
	}
	return scroll
}

// Rows returns the rows for what is selected.
func (p *Properties) Rows() []Property {
	item := p.selected()
	if item.Section == "" {
		return p.sceneRows(item)
	}
	rows := []Property{p.textRow("id", item.Text("id"), "The name by which steps and expectations refer to it.", func(id string) error { return p.rename(item, id) })}
	for _, a := range attributesOf(item.Section) {
		if a.kind != shapeValue {
			rows = append(rows, p.attributeRow(item, a))
			continue
		}
		rows = append(rows, Property{a.key, cmp.Or(strings.ToLower(item.Text("shape.kind")), "point"), a.help + " Click for the next kind.", func() {
			p.toast.OK(p.set(item, a.key, nextShape(item)))
		}})
		for _, dimension := range shapeAttributes[editor.ShapeOf(item).Kind] {
			rows = append(rows, p.attributeRow(item, dimension))
		}
	}
	return rows
}

// textRow returns a row that asks for its new value in a dialog.
func (p *Properties) textRow(name, value, help string, accept func(string) error) Property {
	return Property{name, value, help, func() {
		p.dialogs.Show(dialog.Prompt(dialog.PromptOptions{Title: name, Text: value, Hint: help, Accept: accept}))
	}}
}

func (p *Properties) attributeRow(item yamledit.Item, a attribute) Property {
	name := strings.NewReplacer("shape.", "", ".", " ", "_", " ").Replace(a.key)
	if a.kind == flagValue {
		on, _ := strconv.ParseBool(item.Text(a.key)) // false if the item does not have the key
		return Property{name, textfmt.Either(on, "yes", "no"), a.help, func() { p.toast.OK(p.set(item, a.key, textfmt.Either(on, "", "true"))) }}
	}
	return p.textRow(name, item.Text(a.key), a.help, func(typed string) error { return p.set(item, a.key, a.kind.toYAML(typed)) })
}

func (p *Properties) set(item yamledit.Item, key, value string) error {
	return p.edit(func(text *yamledit.Editor) { text.Set(item.Ref, key, value) })
}

func (p *Properties) edit(change func(*yamledit.Editor)) error {
	return p.workspaces.Current().Editor().EditInitialState(change)
}

func (p *Properties) rename(item yamledit.Item, id string) error {
	old := item.Text("id")
	err := p.edit(func(text *yamledit.Editor) { text.Rename(item.Ref, id) })
	if err == nil && item.Section == yamledit.Entities {
		p.workspaces.Current().Selection().Rename(old, id)
	}
	return err
}

func (p *Properties) sceneRows(scene yamledit.Item) []Property {
	w := p.workspaces.Current()
	rows := []Property{
		p.attributeRow(scene, attribute{"title", textValue, "The scene's name."}),
		p.attributeRow(scene, attribute{"about", textValue, "What a viewer should watch for."}),
	}
	for _, key := range []settings.Key{settings.Ticks, settings.Enter, settings.Leave} {
		s, _ := settings.Lookup(key)
		rows = append(rows, p.textRow(strings.TrimPrefix(string(key), "aoi."), s.Get(w.Editor().Settings()), settingHelp(s),
			func(typed string) error { return w.SetSetting(key, typed) }))
	}
	if scene.Has("map") {
		rows = append(rows,
			p.attributeRow(scene, attribute{"map.width", numberValue, "The map's width in metres. You can also measure it with the scale tool."}),
			p.attributeRow(scene, attribute{"map.at", numberList, "The map's centre: x, y."}))
	}
	for _, key := range []string{"map", "area"} {
		if scene.Has(key) {
			rows = append(rows, Property{key, "remove it", "", func() { p.toast.OK(p.edit(func(text *yamledit.Editor) { text.SetTop(key, "") })) }})
		}
	}
	return slices.Concat(rows, p.fieldRows(w))
}

var validFieldName = regexp.MustCompile(`^[\pL\pN_-]{1,40}$`)

// fieldRows returns a row for each replicated field, and a row that adds a field.
func (p *Properties) fieldRows(w *workspace.Workspace) (rows []Property) {
	const help = "Which of the players that see an entity receive this field. Click for the next audience."
	setAudience := func(field string, to world.Audience) error {
		return w.SetSetting(settings.Schema+"."+settings.Key(field), to.String())
	}
	for _, f := range w.Editor().Settings().Engine.Interest.Fields {
		rows = append(rows, Property{f.Name, fmt.Sprint("for ", f.Audience), help, func() {
			p.toast.OK(setAudience(f.Name, (f.Audience+1)%world.Audience(len(world.Audiences()))))
		}})
	}
	return append(rows, Property{Value: "add a field", Edit: func() {
		p.dialogs.Show(dialog.Prompt(dialog.PromptOptions{Title: "A new field", Hint: "its name", Accept: func(name string) error {
			if !validFieldName.MatchString(name) {
				return errors.New("expected up to 40 letters, digits, - and _")
			}
			return setAudience(name, world.Nearby)
		}}))
	}})
}

// nextShape returns the YAML of the next kind of shape, at about the item's present size. A block cannot be a point.
func nextShape(item yamledit.Item) string {
	shape := editor.ShapeOf(item)
	size := geom.FormatMetres(max(shape.Footprint().ExtentCm(), 40))
	switch {
	case shape.Kind == geom.Capsule:
		return fmt.Sprintf("{kind: cube, size: [%s, %[1]s, %[1]s]}", size)
	case shape.Kind == geom.Cube:
		return fmt.Sprintf("{kind: sphere, radius: %s}", size)
	case shape.Kind == geom.Sphere && item.Section != yamledit.Blocks:
		return ""
	}
	return fmt.Sprintf("{kind: capsule, radius: %s}", size)
}
