package yamledit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/engine/geom"
)

// Step adds a step to the script, or an expectation, after the others of its tick.
func (d *Editor) Step(s Section, tick int, keys string) Ref {
	after := 0
	for i, it := range d.Items(s) {
		if it.Int("tick") <= tick {
			after = i + 1
		}
	}
	return d.Insert(s, after, fmt.Sprintf("{tick: %d, %s}", tick, keys))
}

// Steps returns an entity's that have a verb.
func (d *Editor) Steps(id, verb string) []Item {
	return slices.DeleteFunc(d.Items(Script), func(it Item) bool { return it.Text("entity") != id || !it.Has(verb) })
}

// Drag places an entity on one tick after another, in place of the drags that it
// has from then on. One that follows straight on from another joins it.
func (d *Editor) Drag(id string, tick int, points []geom.Point) {
	d.Remove(Script, func(it Item) bool { return it.Text("entity") == id && it.Has("drag") && it.Int("tick") >= tick })
	for _, it := range d.Steps(id, "drag") {
		old, kept := it.Points("drag"), tick-it.Int("tick")
		if laps := it.Int("loop"); laps > 0 { // those before the tick have happened, so they are written out
			back := slices.Clone(old)
			slices.Reverse(back)
			old = slices.Repeat(append(old, back...), laps)
		}
		if kept <= len(old) {
			d.Set(it.Ref, "loop", "")
			d.Set(it.Ref, "drag", Path(append(old[:kept], points...)))
			return
		}
	}
	d.Step(Script, tick, fmt.Sprintf("entity: %s, drag: %s", Quote(id), Path(points)))
}

// Pin expects a player to see a subject on a tick, or not to. Asked for what is
// expected already, it drops that instead, and reports false.
func (d *Editor) Pin(tick int, observer, subject string, sees bool) bool {
	verb, had := "hides", false
	if sees {
		verb = "sees"
	}
	for _, it := range slices.Backward(d.Items(Expect)) {
		if it.Int("tick") == tick && it.Text("observer") == observer {
			had = had || slices.Contains(it.names(verb), subject)
			d.forget(it, subject)
		}
	}
	if !had {
		d.Step(Expect, tick, fmt.Sprintf("observer: %s, %s: [%s]", Quote(observer), verb, Quote(subject)))
	}
	return !had
}

func (it Item) names(key string) (names []string) {
	for _, n := range leaves(get(it.node, key)) {
		names = append(names, n.Value)
	}
	return names
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = Quote(name)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// forget takes a subject out of an expectation, and drops that if it was the only one.
func (d *Editor) forget(it Item, subject string) {
	is := func(name string) bool { return name == subject || strings.HasPrefix(name, subject+".") }
	left := 0
	for verb, names := range map[string][]string{"sees": it.names("sees"), "hides": it.names("hides")} {
		had := len(names)
		names = slices.DeleteFunc(names, is)
		switch left += len(names); {
		case len(names) == had:
		case len(names) == 0:
			d.Set(it.Ref, verb, "")
		default:
			d.Set(it.Ref, verb, quoteAll(names))
		}
	}
	d.Remove(Expect, func(other Item) bool { return other.Ref == it.Ref && left == 0 })
}

// mentions lists, for each section, the keys under which others name its items.
var mentions = map[Section][]string{
	Entities: {"entity", "attack", "despawn", "select", "camera", "camera.follow", "drop", "delay", "repeat", "observer", "owner", "set.owner", "spawn.owner", "spawn.id"},
	Walls:    {"door"},
	Blocks:   {"block"},
}

// Delete removes an item, and the steps and expectations that name it.
func (d *Editor) Delete(r Ref) {
	id, keys := d.Item(r).Text("id"), mentions[r.Section]
	is := func(name string) bool { return name == id && id != "" }
	if r.Section == Crowds {
		prefix := d.CrowdPrefix(r.Index)
		keys, is = mentions[Entities], func(name string) bool { return strings.HasPrefix(name, prefix) }
	}
	d.Remove(r.Section, func(it Item) bool { return it.Ref == r })
	for _, s := range []Section{Script, Expect} {
		d.Remove(s, func(it Item) bool {
			return slices.ContainsFunc(keys, func(key string) bool { return slices.ContainsFunc(it.names(key), is) })
		})
	}
	if r.Section != Entities && r.Section != Crowds {
		return
	}
	for _, it := range slices.Backward(d.Items(Expect)) {
		for _, name := range slices.Concat(it.names("sees"), it.names("hides")) {
			if subject, _, _ := strings.Cut(name, "."); is(name) || is(subject) {
				d.forget(d.Item(it.Ref), name)
			}
		}
	}
	for _, it := range slices.Concat(d.Items(Entities), d.Items(Crowds)) {
		if is(it.Text("owner")) {
			d.Set(it.Ref, "owner", "")
		}
	}
}

// CrowdPrefix returns what the ids of a crowd's members start with.
func (d *Editor) CrowdPrefix(index int) string {
	if id := d.Item(Ref{Crowds, index}).Text("id"); id != "" {
		return id + "-"
	}
	return fmt.Sprint("crowd", index+1, "-")
}

// Of returns the entity with an id, or else the crowd that it is one of, or else the zero Ref.
func (d *Editor) Of(id string) Ref {
	for _, it := range slices.Concat(d.Items(Entities), d.Items(Crowds)) {
		if it.Section == Entities && it.Text("id") == id || it.Section == Crowds && strings.HasPrefix(id, d.CrowdPrefix(it.Index)) {
			return it.Ref
		}
	}
	return Ref{}
}

// Rename gives an item another id, wherever it is named.
func (d *Editor) Rename(r Ref, id string) {
	old, keys := d.Item(r).Text("id"), mentions[r.Section]
	if d.Set(r, "id", Quote(id)); r.Section == Entities {
		keys = append(slices.Clip(keys), "sees", "hides")
	}
	for _, it := range slices.Concat(d.Items(Entities), d.Items(Crowds), d.Items(Script), d.Items(Expect)) {
		for _, key := range keys {
			n, names, changed := get(it.node, key), it.names(key), false
			for i, name := range names {
				if field, has := strings.CutPrefix(name, old); has && old != "" && (field == "" || field[0] == '.') {
					names[i], changed = id+field, true
				}
			}
			if changed && n.Kind == yaml.SequenceNode {
				d.Set(it.Ref, key, quoteAll(names))
			} else if changed && n.Kind == yaml.ScalarNode {
				d.Set(it.Ref, key, Quote(names[0]))
			}
		}
	}
}

// FreeID returns a stem, or that with a number, which no item has as its id.
func (d *Editor) FreeID(stem string) string {
	all := slices.Concat(d.Items(Walls), d.Items(Blocks), d.Items(Entities), d.Items(Crowds), d.Items(Script))
	for id, n := stem, 2; ; id, n = stem+strconv.Itoa(n), n+1 {
		if !slices.ContainsFunc(all, func(it Item) bool { return it.Text("id") == id || it.Text("spawn.id") == id }) {
			return id
		}
	}
}
