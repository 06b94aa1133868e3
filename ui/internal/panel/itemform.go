package panel

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// mixed is shown in place of a value that is not the same in all of the selected items.
const mixed = "(mixed)"

// itemForm reads and writes the keys of one or more items at once.
type itemForm struct {
	w     *workspace.Workspace
	toast *widget.Toast
	items []yamledit.Item

	// If tick is above 0, the items are entities, and the form edits them from that tick on, with set steps.
	tick  int
	steps map[string][]yamledit.Item // for each id, the set steps up to tick, the latest first
}

// setSteps returns the set steps up to a tick for each id, the latest first.
func setSteps(text *yamledit.Editor, tick int) map[string][]yamledit.Item {
	steps := slices.DeleteFunc(text.Items(yamledit.Script), func(it yamledit.Item) bool { return !it.Has("set") || it.Int("tick") > tick })
	slices.SortStableFunc(steps, func(a, b yamledit.Item) int { return a.Int("tick") - b.Int("tick") })
	byID := map[string][]yamledit.Item{}
	for _, step := range slices.Backward(steps) {
		byID[step.Text("entity")] = append(byID[step.Text("entity")], step)
	}
	return byID
}

// source returns the mapping that gives an item's key: the latest step that sets it, or else the item.
func (f *itemForm) source(item yamledit.Item, key string) yamledit.Item {
	if f.tick == 0 {
		return item
	}
	if strings.HasPrefix(key, "shape.") { // a step replaces the whole shape
		key = "shape"
	}
	for _, step := range f.steps[item.ID()] {
		if set := step.Child("set"); set.Has(key) {
			return set
		}
	}
	return item
}

// common returns what read gives for every item, or else mixed.
func (f *itemForm) common(key string, read func(yamledit.Item, string) string) string {
	value := read(f.source(f.items[0], key), key)
	for _, item := range f.items[1:] {
		if read(f.source(item, key), key) != value {
			return mixed
		}
	}
	return value
}

// set gives a key of every item a value, as one edit. The value "" resets the key.
func (f *itemForm) set(key, value string) error {
	if f.tick > 0 {
		f.w.Playback().PauseAt(f.tick)
		return f.w.Editor().EditScenario(f.tick, func(text *yamledit.Editor) { f.setFromTick(text, key, cmp.Or(value, defaultValue(key))) })
	}
	return f.w.Editor().EditInitialState(func(text *yamledit.Editor) {
		text.Batch(func() {
			for _, item := range f.items {
				if text.Set(item.Ref, key, value); item.Section == yamledit.Expect && value != "" && observerKeys[key] != "" {
					text.Set(item.Ref, observerKeys[key], "")
				}
			}
		})
	})
}

// observerKeys maps each key that can name an expectation's observers to the key that it replaces.
var observerKeys = map[string]string{"observer": "team", "team": "observer"}

// setFromTick writes a key into each entity's set step on the form's tick. It first adds the steps that are missing.
func (f *itemForm) setFromTick(text *yamledit.Editor, key, value string) {
	var missing []string
	for _, item := range f.items {
		if steps := f.steps[item.ID()]; steps == nil || steps[0].Int("tick") < f.tick {
			missing = append(missing, editor.EntityStep(item.ID(), "set: {}"))
		}
	}
	if missing != nil {
		text.AddSteps(yamledit.Script, f.tick, missing...)
	}
	if text.Err() != nil {
		return
	}
	steps := setSteps(text, f.tick)
	text.Batch(func() {
		for _, item := range f.items {
			step := steps[item.ID()][0].Ref
			if strings.HasPrefix(key, "shape.") {
				text.Set(step, "set.shape", f.source(item, key).YAML("shape"))
			}
			text.Set(step, "set."+key, value)
		}
	})
}

// attributes returns the attributes that all of the items have.
func (f *itemForm) attributes() []attribute {
	fields := f.w.Editor().Settings().Engine.Interest.Fields
	if f.tick > 0 {
		return entityAttributes(fields, false)
	}
	shared := attributesOf(f.items[0], fields)
	for i, item := range f.items[1:] {
		if item.Section != f.items[i].Section || item.IsTimed() {
			own := attributesOf(item, fields)
			shared = slices.DeleteFunc(shared, func(a attribute) bool {
				return !slices.ContainsFunc(own, func(b attribute) bool { return b.key == a.key })
			})
		}
	}
	return shared
}

func (f *itemForm) rows() (rows []widget.FormRow) {
	for _, a := range f.attributes() {
		if a.kind == shapeValue {
			rows = append(rows, f.shapeRows(a)...)
		} else {
			rows = append(rows, f.row(a))
		}
	}
	return rows
}

func (f *itemForm) textRow(a attribute, value string, commit func(string) error) widget.FormRow {
	id := fmt.Sprint(f.items[0].Ref, len(f.items), a.key)
	return widget.FormRow{Name: rowNames.Replace(a.key), Control: widget.TextField{ID: id, Text: value, Help: a.help, Unit: a.unit(), Commit: commit}}
}

var rowNames = strings.NewReplacer("once", "one way", "players", "player fraction", "aoi.", "", "shape.", "", "set.", "", "spawn.", "", "camera.", "", "values.", "", ".", " ", "_", " ")

func (f *itemForm) row(a attribute) widget.FormRow {
	name := rowNames.Replace(a.key)
	if a.kind == flagValue || a.kind == requiredFlag {
		value := f.common(a.key, func(it yamledit.Item, key string) string { return textfmt.Either(it.Bool(key), "true", "") })
		return widget.FormRow{Name: name, Control: widget.Toggle{Label: textfmt.Either(value == mixed, mixed, ""), Help: a.help, On: value == "true", Set: func(on bool) {
			f.toast.OK(f.set(a.key, textfmt.Either(on, "true", textfmt.Either(a.kind == requiredFlag, "false", ""))))
		}}}
	}
	read := yamledit.Item.Text
	if a.kind == yamlValue {
		read = yamledit.Item.YAML
	}
	value := f.common(a.key, read)
	if options := choicesOf(a.key); options != nil {
		return widget.FormRow{Name: name, Control: widget.Choice{Help: a.help, Options: options, Current: slices.Index(options, cmp.Or(value, options[0])), Choose: func(i int) {
			f.toast.OK(f.set(a.key, textfmt.Either(slices.Contains(absentChoices, options[i]), "", options[i])))
		}}}
	}
	return f.textRow(a, value, func(typed string) error { return f.set(a.key, a.kind.toYAML(typed)) })
}

// shapeRows returns a choice of the kinds of shape, and the sizes of the chosen kind. A new shape has about the size of the old shape.
func (f *itemForm) shapeRows(a attribute) []widget.FormRow {
	shape := editor.ShapeOf(f.source(f.items[0], a.key))
	size := geom.FormatMetres(max(shape.Footprint().ExtentCm(), 40))
	shapes := map[string]string{
		"capsule": fmt.Sprintf("{kind: capsule, radius: %s}", size),
		"cube":    fmt.Sprintf("{kind: cube, size: [%s, %[1]s, %[1]s]}", size),
		"sphere":  fmt.Sprintf("{kind: sphere, radius: %s}", size),
	}
	kinds := slices.Sorted(maps.Keys(shapes))
	if f.items[0].Section != yamledit.Blocks {
		kinds = append(kinds, "point")
	}
	current := slices.Index(kinds, f.common("shape.kind", func(it yamledit.Item, key string) string { return cmp.Or(strings.ToLower(it.Text(key)), "point") }))
	rows := []widget.FormRow{{Name: a.key, Control: widget.Choice{Help: a.help, Options: kinds, Current: current, Choose: func(i int) {
		if i != current {
			f.toast.OK(f.set(a.key, shapes[kinds[i]]))
		}
	}}}}
	if current >= 0 {
		for _, dimension := range shapeAttributes[shape.Kind] {
			rows = append(rows, f.row(dimension))
		}
	}
	return rows
}
