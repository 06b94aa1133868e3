package design

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/tool"
)

// lane is the steps of one entity, door or block, or those of the scene, or the expectations.
type lane struct {
	name  string
	marks []mark // sorted by tick
}

// mark is a step or an expectation.
type mark struct {
	item  yamledit.Item
	tick  int
	label string
}

// lanesOf returns a scenario's lanes, and one more lane that has all of their marks.
func lanesOf(text *yamledit.Editor) (lanes []lane, merged lane) {
	items := text.Items(yamledit.Script, yamledit.Expect)
	merged.marks = make([]mark, len(items))
	for i, item := range items {
		merged.marks[i] = mark{item, item.Int("tick"), labelOf(item)}
	}
	slices.SortStableFunc(merged.marks, func(a, b mark) int { return a.tick - b.tick })

	type key struct {
		section yamledit.Section
		name    string
	}
	byOwner := map[key][]mark{}
	for _, m := range merged.marks {
		k := key{"", textfmt.Either(m.item.Section == yamledit.Expect, "(expected)", "(the scene)")}
		if section, id := m.item.Owner(); id != "" {
			k = key{section, id}
		}
		byOwner[k] = append(byOwner[k], m)
	}
	// The order does not depend on the ticks, so a lane stays in its place when a step is retimed.
	for _, k := range slices.SortedFunc(maps.Keys(byOwner), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.section, b.section), cmp.Compare(a.name, b.name))
	}) {
		lanes = append(lanes, lane{k.name, byOwner[k]})
	}
	return lanes, merged
}

func labelOf(step yamledit.Item) string {
	switch verb := tool.Verb(step); verb {
	case "door":
		return textfmt.Either(step.Bool("open"), "open", "shut")
	case "caption":
		return "“" + step.Text(verb) + "”"
	case "set":
		return verb + " " + strings.Trim(step.YAML(verb), "{}")
	case "attack", "sees", "hides":
		return verb + " " + step.Text(verb)
	default:
		return verb
	}
}
