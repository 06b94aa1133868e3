package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// find offers the ids that are in the world.
func (a *app) find() {
	const most = 500
	m := a.view.Snapshot
	matches := func(typed string) (options []option) {
		part := strings.ToLower(typed)
		for s, b := range m.World.Bodies {
			if id := m.World.Entities[s].ID; b.Alive && strings.Contains(strings.ToLower(id), part) {
				options = append(options, option{label: id, value: id})
			}
		}
		slices.SortFunc(options, func(x, y option) int { return cmp.Or(len(x.value)-len(y.value), cmp.Compare(x.value, y.value)) })
		return options[:min(len(options), most)]
	}
	a.overlay.show(&picker{title: "Find an entity", hint: "any part of its id", verb: "Go", list: matches, take: func(typed string) error {
		found := matches(typed)
		if len(found) == 0 {
			return fmt.Errorf("on tick %d, no id has %q in it", m.Tick, typed)
		}
		b, _ := m.Body(found[0].value)
		a.choose(found[0].value, b.Player)
		a.camera.CentreOn(b.Pos)
		if a.building {
			a.picked = a.draft().Of(found[0].value)
		}
		return nil
	}})
}
