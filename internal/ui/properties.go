package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/assets"
	"aoiviz/internal/render"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/draft"
	"aoiviz/internal/replays/settings"
	"aoiviz/internal/words"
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

type key struct {
	name string
	kind valueKind
	help string
}

var keysOf = map[draft.Section][]key{
	draft.Entities: {
		{"player", asFlag, "Only players observe."}, {"at", asList, "Where it starts: x, y, and perhaps z."},
		{"team", asText, "Its team sees it when it is hidden, and gets its team fields."}, {"party", asText, "Likewise, for party fields."},
		{"hidden", asFlag, "From all but its team and party."}, {"owner", asText, "The player that gets its owner fields."},
		{"instance", asText, "Nothing is seen across instances."},
		{"enter", asNumber, "A player's own enter radius, in metres."}, {"leave", asNumber, "A player's own leave radius, in metres."},
		{"priority", asNumber, "The lower yields when pawns collide."},
	},
	draft.Crowds: {
		{"count", asNumber, "How many."}, {"players", asNumber, "The share that observe, from 0 to 1."}, {"speed", asNumber, "Metres a second."},
		{"area", asList, "Two corners: x0, y0, x1, y1."}, {"team", asText, "The team of them all."},
	},
	draft.Walls: {{"from", asList, "x, y"}, {"to", asList, "x, y"}, {"door", asFlag, "A door can be opened."}, {"open", asFlag, "How a door starts."}},
	draft.Blocks: {
		{"at", asList, "x, y, and perhaps z."}, {"opaque", asFlag, "Whether it hides things."}, {"velocity", asList, "Metres a second: x, y, and perhaps z."},
		{"speed", asNumber, "Of its patrol, in metres a second."}, {"spin", asNumber, "Degrees a second."},
	},
}

var shapeKeys = map[string][]key{
	"capsule": {{"shape.radius", asNumber, "Metres."}, {"shape.height", asNumber, "Metres, caps included."}},
	"cube":    {{"shape.size", asList, "Three edge lengths, in metres."}, {"shape.yaw", asNumber, "Degrees, anticlockwise."}},
	"sphere":  {{"shape.radius", asNumber, "Metres."}},
}

func (k key) property(it draft.Item) property {
	p := property{name: strings.ReplaceAll(strings.TrimPrefix(k.name, "shape."), ".", " "), value: it.Text(k.name), help: k.help}
	set := func(a *app, text string) error {
		switch {
		case text == "":
		case k.kind == asList:
			text = "[" + strings.Join(strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("[], ", c) }), ", ") + "]"
		case k.kind == asText:
			text = draft.Quote(text)
		}
		return a.amend(0, func(d *draft.Draft) { d.Set(it.Ref, k.name, text) })
	}
	p.change = func(a *app) { a.ask(p.name, p.value, k.help, func(text string) error { return set(a, text) }) }
	if k.kind == asFlag {
		on, _ := strconv.ParseBool(p.value) // false if it has none
		p.value = words.Either(on, "yes", "no")
		p.change = func(a *app) { a.try(set(a, words.Either(on, "", "true"))) }
	}
	return p
}

func (a *app) properties(it draft.Item) []property {
	if it.Section == "" {
		return a.sceneProperties(it)
	}
	all := []property{{"id", it.Text("id"), "What steps and expectations call it.", func(a *app) {
		a.ask("id", it.Text("id"), "", func(id string) error { return a.rename(it, id) })
	}}}
	for _, k := range keysOf[it.Section] {
		all = append(all, k.property(it))
	}
	if it.Section == draft.Walls {
		return all
	}
	kinds := []string{"", "capsule", "cube", "sphere"}
	kind := strings.ToLower(it.Text("shape.kind"))
	all = append(all, property{"shape", cmp.Or(kind, "point"), "Click for the next kind.", func(a *app) {
		width := geom.FormatMetres(max(shapeOf(it).Footprint().ExtentCm(), 40))
		next := map[string]string{"capsule": "{kind: capsule, radius: W}", "cube": "{kind: cube, size: [W, W, W]}", "sphere": "{kind: sphere, radius: W}"}[kinds[(slices.Index(kinds, kind)+1)%len(kinds)]]
		if next == "" && it.Section == draft.Blocks {
			next = "{kind: capsule, radius: W}"
		}
		a.reshape(func(d *draft.Draft) { d.Set(it.Ref, "shape", strings.ReplaceAll(next, "W", width)) })
	}})
	for _, k := range shapeKeys[kind] {
		all = append(all, k.property(it))
	}
	return all
}

func (a *app) rename(it draft.Item, id string) error {
	old := it.Text("id")
	if err := a.amend(0, func(d *draft.Draft) { d.Rename(it.Ref, id) }); err != nil {
		return err
	}
	for _, name := range []*string{&a.focus.Observer, &a.focus.Subject, &a.focus.Selected} {
		if *name == old && it.Section == draft.Entities {
			*name = id
		}
	}
	return nil
}

func (a *app) sceneProperties(scene draft.Item) []property {
	all := []property{key{"title", asText, "The scene's name."}.property(scene), key{"about", asText, "What to watch for."}.property(scene)}
	for _, k := range []settings.Key{settings.Ticks, settings.Enter, settings.Leave} {
		s, _ := settings.Lookup(k)
		name := strings.TrimPrefix(string(k), "aoi.")
		value := s.Get(a.settings)
		all = append(all, property{name, value, strings.ReplaceAll(s.Help, "`", ""), func(a *app) {
			a.ask(name, value, "", func(text string) error { return a.set(k, text) })
		}})
	}
	if scene.Has("map") {
		all = append(all, key{"map.width", asNumber, "The map's, in metres. Or measure it with the scale tool."}.property(scene),
			key{"map.at", asList, "The map's centre: x, y."}.property(scene))
	}
	for _, part := range []string{"map", "area"} {
		if scene.Has(part) {
			all = append(all, property{part, "remove it", "", func(a *app) { a.reshape(func(d *draft.Draft) { d.SetTop(part, "") }) }})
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
		a.ask("A new field", "", "its name", func(name string) error { return setField(cmp.Or(name, "field"), world.Nearby) })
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
		a.picked = draft.Ref{}
	}
	it, head := a.draft().Item(a.picked), r.CutTop(rowHeight-2)
	if it.Section != "" {
		a.chip(a.last(&head, "Delete"), "Delete", false, remove)
	}
	nouns := map[draft.Section]string{"": "The scene", draft.Entities: "Entity", draft.Crowds: "Crowd", draft.Walls: "Wall", draft.Blocks: "Block"}
	a.write(head, nouns[it.Section], render.Heading, assets.Text)
	r.CutTop(gap)
	all := a.properties(it)
	height := min(r.Height()/float64(len(all)), 24)
	for _, p := range all {
		row := r.CutTop(height)
		a.write(row.CutLeft(88), p.name, render.Body, assets.Muted)
		a.list.Rounded(row.Inset(1), 3, assets.Background)
		a.flat(row.Inset(1), &action{help: p.help, do: p.change})
		row.CutLeft(8)
		a.write(row, p.value, render.Body, assets.Text)
	}
}
