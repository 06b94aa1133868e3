package yamledit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/engine/geom"
	"aoiviz/internal/props"
)

// Step adds a step to the script, or an expectation, after the others that have the same tick.
func (e *Editor) Step(s Section, tick int, keys string) Ref {
	after := 0
	for i, it := range e.Items(s) {
		if it.Int("tick") <= tick {
			after = i + 1
		}
	}
	return e.Insert(s, after, fmt.Sprintf("{tick: %d, %s}", tick, keys))
}

// Steps returns the steps of an entity that have a verb, such as drag.
func (e *Editor) Steps(id, verb string) []Item {
	return slices.DeleteFunc(e.Items(Script), func(it Item) bool { return it.Text("entity") != id || !it.Has(verb) })
}

// Drag places an entity at one point on each tick, and replaces the entity's drags
// from that tick on. A drag that continues an earlier drag is merged into it.
func (e *Editor) Drag(id string, tick int, points []geom.Point) {
	e.Remove(Script, func(it Item) bool { return it.Text("entity") == id && it.Has("drag") && it.Int("tick") >= tick })
	for _, it := range e.Steps(id, "drag") {
		old, kept := it.Points("drag"), tick-it.Int("tick")
		if loops := it.Int("loop"); loops > 0 { // expand the loop, so that the points before the tick can be kept
			back := slices.Clone(old)
			slices.Reverse(back)
			old = slices.Repeat(append(old, back...), loops)
		}
		if kept <= len(old) {
			e.Set(it.Ref, "loop", "")
			e.Set(it.Ref, "drag", Path(append(old[:kept], points...)))
			return
		}
	}
	e.Step(Script, tick, fmt.Sprintf("entity: %s, drag: %s", Quote(id), Path(points)))
}

func (it Item) names(key string) (names []string) {
	for _, n := range scalars(get(it.node, key)) {
		names = append(names, n.Value)
	}
	return names
}

// QuoteList writes names as a list in flow style.
func QuoteList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = Quote(name)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// removeSubject removes a subject from an expectation, and removes the expectation if no subject is left.
func (e *Editor) removeSubject(it Item, subject string) {
	is := func(name string) bool { return name == subject || strings.HasPrefix(name, subject+".") }
	left := 0
	for verb, names := range map[string][]string{"sees": it.names("sees"), "hides": it.names("hides")} {
		had := len(names)
		names = slices.DeleteFunc(names, is)
		switch left += len(names); {
		case len(names) == had:
		case len(names) == 0:
			e.Set(it.Ref, verb, "")
		default:
			e.Set(it.Ref, verb, QuoteList(names))
		}
	}
	e.Remove(Expect, func(other Item) bool { return other.Ref == it.Ref && left == 0 })
}

// idProperties returns the keys of the entity properties that hold ids, such as owner, after each prefix.
func idProperties(prefixes ...string) (keys []string) {
	for _, p := range props.All() {
		if p.Kind == props.ID {
			for _, prefix := range prefixes {
				keys = append(keys, prefix+p.Key)
			}
		}
	}
	return keys
}

// referenceKeys lists, for each section, the keys that can hold the id of one of its items.
var referenceKeys = map[Section][]string{
	Entities: append(idProperties("", "set.", "spawn."),
		"entity", "attack", "despawn", "select", "camera", "camera.follow", "drop", "delay", "repeat", "observer", "spawn.id"),
	Walls:  {"door"},
	Blocks: {"block"},
}

// Delete removes an item, and the steps and expectations that name it.
func (e *Editor) Delete(r Ref) {
	id, keys := e.Item(r).Text("id"), referenceKeys[r.Section]
	is := func(name string) bool { return name == id && id != "" }
	if r.Section == Crowds {
		prefix := e.CrowdPrefix(r.Index)
		keys, is = referenceKeys[Entities], func(name string) bool { return strings.HasPrefix(name, prefix) }
	}
	e.Remove(r.Section, func(it Item) bool { return it.Ref == r })
	for _, s := range []Section{Script, Expect} {
		e.Remove(s, func(it Item) bool {
			return slices.ContainsFunc(keys, func(key string) bool { return slices.ContainsFunc(it.names(key), is) })
		})
	}
	if r.Section != Entities && r.Section != Crowds {
		return
	}
	for _, it := range slices.Backward(e.Items(Expect)) {
		for _, name := range slices.Concat(it.names("sees"), it.names("hides")) {
			if subject, _, _ := strings.Cut(name, "."); is(name) || is(subject) {
				e.removeSubject(e.Item(it.Ref), name)
			}
		}
	}
	for _, it := range slices.Concat(e.Items(Entities), e.Items(Crowds)) {
		for _, key := range idProperties("") {
			ids := it.names(key)
			switch kept := slices.DeleteFunc(slices.Clone(ids), is); len(kept) {
			case len(ids):
			case 0:
				e.Set(it.Ref, key, "")
			default:
				e.Set(it.Ref, key, QuoteList(kept))
			}
		}
	}
}

// CrowdPrefix returns what the ids of a crowd's members start with.
func (e *Editor) CrowdPrefix(index int) string {
	if id := e.Item(Ref{Crowds, index}).Text("id"); id != "" {
		return id + "-"
	}
	return fmt.Sprint("crowd", index+1, "-")
}

// FindEntity returns the entity with an id, or else the crowd that the id belongs to, or else the zero Ref.
func (e *Editor) FindEntity(id string) Ref {
	for _, it := range slices.Concat(e.Items(Entities), e.Items(Crowds)) {
		if it.Section == Entities && it.Text("id") == id || it.Section == Crowds && strings.HasPrefix(id, e.CrowdPrefix(it.Index)) {
			return it.Ref
		}
	}
	return Ref{}
}

// Rename changes an item's id, and every reference to it.
func (e *Editor) Rename(r Ref, id string) {
	old, keys := e.Item(r).Text("id"), referenceKeys[r.Section]
	if e.Set(r, "id", Quote(id)); r.Section == Entities {
		keys = append(slices.Clip(keys), "sees", "hides")
	}
	for _, it := range slices.Concat(e.Items(Entities), e.Items(Crowds), e.Items(Script), e.Items(Expect)) {
		for _, key := range keys {
			n, names, changed := get(it.node, key), it.names(key), false
			for i, name := range names {
				if field, has := strings.CutPrefix(name, old); has && old != "" && (field == "" || field[0] == '.') {
					names[i], changed = id+field, true
				}
			}
			if changed && n.Kind == yaml.SequenceNode {
				e.Set(it.Ref, key, QuoteList(names))
			} else if changed && n.Kind == yaml.ScalarNode {
				e.Set(it.Ref, key, Quote(names[0]))
			}
		}
	}
}

// FreeID returns an id that no item has: stem, or else stem2, stem3 and so on.
func (e *Editor) FreeID(stem string) string {
	all := slices.Concat(e.Items(Walls), e.Items(Blocks), e.Items(Entities), e.Items(Crowds), e.Items(Script))
	for id, n := stem, 2; ; id, n = stem+strconv.Itoa(n), n+1 {
		if !slices.ContainsFunc(all, func(it Item) bool { return it.Text("id") == id || it.Text("spawn.id") == id }) {
			return id
		}
	}
}
