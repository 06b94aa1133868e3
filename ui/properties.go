package ui

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
)

// property is a row of the workbench's inspector.
type property struct {
	name, value, help string
	change            func(*app)
}

// valueKind is how a key's value is typed.
type valueKind uint8

const (
	asText valueKind = iota
	asNumber
	asList
	asFlag
)

// attribute is a key of an item that can be typed.
type attribute struct {
	name string
	kind valueKind
	help string
}

var attributesOf = map[yamledit.Section][]attribute{
	yamledit.Entities: {
		{"player", asFlag, "Only players observe."}, {"at", asList, "Where it starts: x, y, and perhaps z."},
		{"team", asText, "Its team sees it when it is hidden, and gets its team fields."}, {"party", asText, "Likewise, for party fields."},
		{"hidden", asFlag, "From all but its team and party."}, {"owner", asText, "The player that gets its owner fields."},
		{"instance", asText, "Nothing is seen across instances."},
		{"enter", asNumber, "A player's own enter radius, in metres."}, {"leave", asNumber, "A player's own leave radius, in metres."},
		{"priority", asNumber, "The lower yields when pawns collide."},
	},
	yamledit.Crowds: {
		{"count", asNumber, "How many."}, {"players", asNumber, "The share that observe, from 0 to 1."}, {"speed", asNumber, "Metres a second."},
		{"area", asList, "Two corners: x0, y0, x1, y1."}, {"team", asText, "The team of them all."},
	},
	yamledit.Walls: {{"from", asList, "x, y"}, {"to", asList, "x, y"}, {"door", asFlag, "A door can be opened."}, {"open", asFlag, "How a door starts."}},
	yamledit.Blocks: {
		{"at", asList, "x, y, and perhaps z."}, {"opaque", asFlag, "Whether it hides things."}, {"velocity", asList, "Metres a second: x, y, and perhaps z."},
		{"speed", asNumber, "Of its patrol, in metres a second."}, {"spin", asNumber, "Degrees a second."},
	},
}

var shapeAttributes = map[geom.ShapeKind][]attribute{
	geom.Capsule: {{"shape.radius", asNumber, "Metres."}, {"shape.height", asNumber, "Metres, caps included."}},
	geom.Cube:    {{"shape.size", asList, "Three edge lengths, in metres."}, {"shape.yaw", asNumber, "Degrees, anticlockwise."}},
	geom.Sphere:  {{"shape.radius", asNumber, "Metres."}},
}

func (k attribute) property(it yamledit.Item) property {
	p := property{name: strings.ReplaceAll(strings.TrimPrefix(k.name, "shape."), ".", " "), value: it.Text(k.name), help: k.help}
	set := func(a *app, text string) error {
		switch {
		case text == "":
		case k.kind == asList:
			text = "[" + strings.Join(strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("[], ", c) }), ", ") + "]"
		case k.kind == asText:
			text = yamledit.Quote(text)
		}
		return a.amend(0, func(d *yamledit.Editor) { d.Set(it.Ref, k.name, text) })
	}
	p.change = func(a *app) { a.prompt(p.name, p.value, k.help, func(text string) error { return set(a, text) }) }
	if k.kind == asFlag {
		on, _ := strconv.ParseBool(p.value) // false if it has none
		p.value = textfmt.Either(on, "yes", "no")
		p.change = func(a *app) { a.try(set(a, textfmt.Either(on, "", "true"))) }
	}
	return p
}

func (a *app) properties(it yamledit.Item) []property {
	if it.Section == "" {
		return a.sceneProperties(it)
	}
	all := []property{{"id", it.Text("id"), "What steps and expectations call it.", func(a *app) {
		a.prompt("id", it.Text("id"), "", func(id string) error { return a.rename(it, id) })
	}}}
	for _, k := range attributesOf[it.Section] {
		all = append(all, k.property(it))
	}
	if it.Section == yamledit.Walls {
		return all
	}
	kind := shapeOf(it).Kind
	all = append(all, property{"shape", cmp.Or(strings.ToLower(it.Text("shape.kind")), "point"), "Click for the next kind.", func(a *app) {
		a.reshape(func(d *yamledit.Editor) { d.Set(it.Ref, "shape", nextShape(it)) })
	}})
	for _, k := range shapeAttributes[kind] {
		all = append(all, k.property(it))
	}
	return all
}

func (a *app) rename(it yamledit.Item, id string) error {
	old := it.Text("id")
	if err := a.amend(0, func(d *yamledit.Editor) { d.Rename(it.Ref, id) }); err != nil {
		return err
	}
	for _, name := range []*string{&a.focus.Observer, &a.focus.Subject, &a.focus.Selected} {
		if *name == old && it.Section == yamledit.Entities {
			*name = id
		}
	}
	return nil
}

var fieldName = regexp.MustCompile(`^[\pL\pN_-]{1,40}$`)

func (a *app) sceneProperties(scene yamledit.Item) []property {
	all := []property{attribute{"title", asText, "The scene's name."}.property(scene), attribute{"about", asText, "What to watch for."}.property(scene)}
	for _, k := range []settings.Key{settings.Ticks, settings.Enter, settings.Leave} {
		s, _ := settings.Lookup(k)
		name := strings.TrimPrefix(string(k), "aoi.")
		value := s.Get(a.settings)
		all = append(all, property{name, value, helpOf(s), func(a *app) {
			a.prompt(name, value, "", func(text string) error { return a.set(k, text) })
		}})
	}
	if scene.Has("map") {
		all = append(all, attribute{"map.width", asNumber, "The map's, in metres. Or measure it with the scale tool."}.property(scene),
			attribute{"map.at", asList, "The map's centre: x, y."}.property(scene))
	}
	for _, part := range []string{"map", "area"} {
		if scene.Has(part) {
			all = append(all, property{part, "remove it", "", func(a *app) { a.reshape(func(d *yamledit.Editor) { d.SetTop(part, "") }) }})
		}
	}
	setField := func(name string, to world.Audience) error {
		return a.set(settings.Schema+"."+settings.Key(name), to.String())
	}
	for _, f := range a.settings.Engine.Interest.Fields {
		all = append(all, property{f.Name, fmt.Sprint("for ", f.Audience), "Who may learn this field, of those who see its entity. Click for the next audience.", func(a *app) {
			a.try(setField(f.Name, (f.Audience+1)%world.Audience(len(world.Audiences()))))
		}})
	}
	return append(all, property{"", "add a field", "", func(a *app) {
		a.prompt("A new field", "", "its name", func(name string) error {
			if !fieldName.MatchString(name) {
				return errors.New("expected up to 40 letters, digits, - and _")
			}
			return setField(name, world.Nearby)
		})
	}})
}

// drawProperties takes the inspector's place while building.
func (a *app) drawProperties(r display.Rect) {
	if r.Empty() {
		return
	}
	a.list.Fill(r, assets.Panel)
	r = r.Inset(12)
	if !a.draft().Item(a.picked).Exists() {
		a.picked = yamledit.Ref{}
	}
	it, head := a.draft().Item(a.picked), r.CutTop(rowHeight-2)
	if it.Section != "" {
		a.chipAtRight(&head, "Delete", false, remove)
	}
	nouns := map[yamledit.Section]string{"": "The scene", yamledit.Entities: "Entity", yamledit.Crowds: "Crowd", yamledit.Walls: "Wall", yamledit.Blocks: "Block"}
	a.list.TextRow(nouns[it.Section], head, display.Heading, assets.Text)
	r.CutTop(gap)
	all := a.properties(it)
	height := min(r.Height()/float64(len(all)), 24)
	for _, p := range all {
		row := r.CutTop(height)
		a.write(row.CutLeft(88), p.name, assets.Muted)
		a.list.FillRounded(row.Inset(1), 3, assets.Background)
		a.flat(row.Inset(1), &action{help: p.help, do: p.change})
		row.CutLeft(8)
		a.write(row, p.value, assets.Text)
	}
}

// nextShape writes the kind that follows an item's own, at about its size. A block cannot be a point.
func nextShape(it yamledit.Item) string {
	shape := shapeOf(it)
	size := geom.FormatMetres(max(shape.Footprint().ExtentCm(), 40))
	switch {
	case shape.Kind == geom.Capsule:
		return fmt.Sprintf("{kind: cube, size: [%s, %[1]s, %[1]s]}", size)
	case shape.Kind == geom.Cube:
		return fmt.Sprintf("{kind: sphere, radius: %s}", size)
	case shape.Kind == geom.Sphere && it.Section != yamledit.Blocks:
		return ""
	}
	return fmt.Sprintf("{kind: capsule, radius: %s}", size)
}
