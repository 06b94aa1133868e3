package yamledit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/engine/geom"
)

// Step adds a step to the script, or an expectation, after the others that have the same tick.
func (e *Editor) Step(s Section, tick int, keys string) Ref { return e.AddSteps(s, tick, keys)[0] }

// AddSteps is Step for one or more steps on the same tick.
func (e *Editor) AddSteps(s Section, tick int, keys ...string) []Ref {
	nodes := make([]*yaml.Node, len(keys))
	for i := range keys {
		nodes[i] = e.value(fmt.Sprintf("{tick: %d, %s}", tick, keys[i]))
	}
	return consecutive(e.insert(s, e.indexAfter(s, tick), nodes...), len(keys))
}

func consecutive(first Ref, count int) []Ref {
	refs := make([]Ref, count)
	for i := range refs {
		refs[i] = Ref{first.Section, first.Index + i}
	}
	return refs
}

// indexAfter returns the index after the last item whose tick is not later than tick.
func (e *Editor) indexAfter(s Section, tick int) int {
	for _, it := range slices.Backward(e.Items(s)) {
		if it.Int("tick") <= tick {
			return it.Index + 1
		}
	}
	return 0
}

// Retime moves steps or expectations by a number of ticks, and returns where they are now. Their lines
// move too, with the comments above them, so that the section stays in order of tick.
func (e *Editor) Retime(refs []Ref, by int) []Ref {
	e.Batch(func() {
		for _, r := range refs {
			it := e.Item(r)
			e.Set(r, "tick", strconv.Itoa(it.Int("tick")+by))
			if it.Has("until") {
				e.Set(r, "until", strconv.Itoa(it.Int("until")+by))
			}
		}
	})
	refs = slices.Clone(refs)
	slices.SortFunc(refs, func(a, b Ref) int { return (b.Index - a.Index) * cmp.Compare(by, 0) }) // the leading step first
	for i := 0; i < len(refs) && e.err == nil; i++ {
		from, to := refs[i], e.sortedIndex(refs[i])
		e.move(from, to)
		for j, other := range refs {
			switch {
			case other.Section != from.Section:
			case j == i:
				refs[j].Index = to
			case from.Index < other.Index && other.Index <= to:
				refs[j].Index--
			case to <= other.Index && other.Index < from.Index:
				refs[j].Index++
			}
		}
	}
	return refs
}

// sortedIndex returns the nearest index at which an item is in order of tick with its neighbours.
func (e *Editor) sortedIndex(r Ref) int {
	tickAt := func(i int) int { return e.Item(Ref{r.Section, i}).Int("tick") }
	i, tick := r.Index, tickAt(r.Index)
	for i+1 < e.Len(r.Section) && tickAt(i+1) < tick {
		i++
	}
	for i <= r.Index && i > 0 && tickAt(i-1) > tick {
		i--
	}
	return i
}

// move gives an item another index in its section.
func (e *Editor) move(r Ref, index int) {
	if index == r.Index {
		return
	}
	from, _ := e.src.lineAfter(r.Section, r.Index)
	to, _ := e.src.lineAfter(r.Section, r.Index+1)
	if index > r.Index {
		index++
	}
	line, _ := e.src.lineAfter(r.Section, index)
	e.replace([]replacement{{line, line, e.src.lines[from:to]}, {from, to, nil}})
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
