package panel

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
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
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Margin is the space around the contents of a panel, in points.
const Margin = 12

// Properties is the panel that edits how the selected item starts. With nothing selected, it edits the scene.
type Properties struct {
	workspaces *workspace.Set
	toast      *widget.Toast
	remove     widget.Action
	form       widget.Form
	formItem   yamledit.Ref // what form last showed
}

// NewProperties returns a panel for whichever workspace is shown. Remove deletes the selected item.
func NewProperties(workspaces *workspace.Set, toast *widget.Toast, remove widget.Action) *Properties {
	return &Properties{workspaces: workspaces, toast: toast, remove: remove}
}

// selected returns the selected item. If an undo has removed that item, it selects the scene.
func (p *Properties) selected() yamledit.Item {
	w := p.workspaces.Current()
	text := w.Editor().Scenario()
	if !w.Building() {
		return text.Item(text.FindEntity(w.Selection().Focus().Selected))
	}
	if !text.Item(w.Selection().Item()).Exists() {
		w.Selection().SelectItem(yamledit.Ref{})
	}
	return text.Item(w.Selection().Item())
}

// Shown implements [dock.Panel].
func (*Properties) Shown(w *workspace.Workspace) bool { return w.Editor().Editable() && !w.IsBlank() }

// Draw implements [dock.Panel].
func (p *Properties) Draw(f *dock.Frame, r display.Rect) {
	item := p.selected()
	if item.Ref != p.formItem {
		p.form, p.formItem = widget.Form{}, item.Ref
	}
	r = display.Rect{Min: r.Min.Add(display.V(Margin, 8)), Max: r.Max.Sub(display.V(Margin, widget.Gap))}
	header := r.CutTop(widget.RowHeight - 2)
	switch {
	case item.Section == "":
	case f.Workspace.Building():
		f.ButtonRight(&header, "Delete", false, p.remove)
	default:
		f.List().TextRight("as it starts", display.V(header.Max.X, header.Centre().Y), display.Small, assets.Muted)
	}
	f.List().TextRow(sectionTitles[item.Section], header, display.Heading, assets.Text)
	r.CutTop(widget.Gap)
	p.form.Draw(f.Context, r, p.Rows())
}

// Rows returns the rows for what is selected.
func (p *Properties) Rows() []widget.FormRow {
	item := p.selected()
	if item.Section == "" {
		return p.sceneRows(item)
	}
	rows := []widget.FormRow{textRow(item, "id", item.Text("id"), "The name by which steps and expectations refer to it.", func(id string) error { return p.rename(item, id) })}
	for _, a := range attributesOf(item.Section) {
		if a.kind != shapeValue {
			rows = append(rows, p.attributeRow(item, a))
			continue
		}
		rows = append(rows, p.shapeRow(item, a))
		for _, dimension := range shapeAttributes[editor.ShapeOf(item).Kind] {
			rows = append(rows, p.attributeRow(item, dimension))
		}
	}
	return rows
}

func textRow(item yamledit.Item, name, value, help string, commit func(string) error) widget.FormRow {
	return widget.FormRow{Name: name, Control: widget.TextField{ID: fmt.Sprint(item.Ref, name, help), Text: value, Help: help, Commit: commit}}
}

func (p *Properties) attributeRow(item yamledit.Item, a attribute) widget.FormRow {
	name := strings.NewReplacer("shape.", "", ".", " ", "_", " ").Replace(a.key)
	if a.kind == flagValue {
		on, _ := strconv.ParseBool(item.Text(a.key)) // false if the item does not have the key
		return widget.FormRow{Name: name, Control: widget.Toggle{Help: a.help, On: on, Set: func(on bool) {
			p.toast.OK(p.set(item, a.key, textfmt.Either(on, "true", "")))
		}}}
	}
	if options := choicesOf(a.key); options != nil {
		current := max(slices.Index(options, item.Text(a.key)), 0)
		return widget.FormRow{Name: name, Control: widget.Choice{Help: a.help, Options: options, Current: current, Choose: func(i int) {
			p.toast.OK(p.set(item, a.key, textfmt.Either(i == 0, "", options[i])))
		}}}
	}
	return textRow(item, name, item.Text(a.key), a.help, func(typed string) error { return p.set(item, a.key, a.kind.toYAML(typed)) })
}

// shapeRow returns a choice of the kinds of shape. A new shape has about the size of the old shape.
func (p *Properties) shapeRow(item yamledit.Item, a attribute) widget.FormRow {
	size := geom.FormatMetres(max(editor.ShapeOf(item).Footprint().ExtentCm(), 40))
	shapes := map[string]string{
		"capsule": fmt.Sprintf("{kind: capsule, radius: %s}", size),
		"cube":    fmt.Sprintf("{kind: cube, size: [%s, %[1]s, %[1]s]}", size),
		"sphere":  fmt.Sprintf("{kind: sphere, radius: %s}", size),
	}
	kinds := slices.Sorted(maps.Keys(shapes))
	if item.Section != yamledit.Blocks {
		kinds = append(kinds, "point")
	}
	current := slices.Index(kinds, cmp.Or(strings.ToLower(item.Text("shape.kind")), "point"))
	return widget.FormRow{Name: a.key, Control: widget.Choice{Help: a.help, Options: kinds, Current: current, Choose: func(i int) {
		if i != current {
			p.toast.OK(p.set(item, a.key, shapes[kinds[i]]))
		}
	}}}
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

func (p *Properties) sceneRows(scene yamledit.Item) []widget.FormRow {
	w := p.workspaces.Current()
	rows := []widget.FormRow{
		p.attributeRow(scene, attribute{"title", textValue, "The scene's name."}),
		p.attributeRow(scene, attribute{"about", textValue, "What a viewer should watch for."}),
	}
	for _, key := range []settings.Key{settings.Ticks, settings.Enter, settings.Leave} {
		s, _ := settings.Lookup(key)
		rows = append(rows, textRow(scene, strings.TrimPrefix(string(key), "aoi."), s.Get(w.Editor().Settings()), settingHelp(s),
			func(typed string) error { return w.SetSetting(key, typed) }))
	}
	if scene.Has("map") {
		rows = append(rows,
			p.attributeRow(scene, attribute{"map.width", numberValue, "The map's width in metres. You can also measure it with the scale tool."}),
			p.attributeRow(scene, attribute{"map.at", numberList, "The map's centre: x, y."}))
	}
	for _, key := range []string{"map", "area"} {
		if scene.Has(key) {
			rows = append(rows, widget.FormRow{Name: key, Control: widget.Action{Label: "Remove", Do: func() {
				p.toast.OK(p.edit(func(text *yamledit.Editor) { text.SetTop(key, "") }))
			}}})
		}
	}
	return slices.Concat(rows, p.fieldRows(w))
}

var validFieldName = regexp.MustCompile(`^[\pL\pN_-]{1,40}$`)

// fieldRows returns a row for each replicated field, and a row that adds a field.
func (p *Properties) fieldRows(w *workspace.Workspace) (rows []widget.FormRow) {
	const help = "Which of the players that see an entity receive this field."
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
			Help: help, Options: options, Current: slices.Index(audiences, f.Audience), Choose: func(i int) { p.toast.OK(setAudience(f.Name, audiences[i])) },
		}})
	}
	return append(rows, widget.FormRow{Name: "new field", Control: widget.TextField{ID: "new field", Hint: "its name", Commit: func(name string) error {
		if !validFieldName.MatchString(name) {
			return errors.New("expected up to 40 letters, digits, - and _")
		}
		return setAudience(name, world.Nearby)
	}}})
}
