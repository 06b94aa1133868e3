package scenario

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

// relevancy is what the parser remembers in order to check the keys parent, eyes, enter and seen_within.
type relevancy struct {
	children  map[string]map[string]bool // the live entities that name each id as their parent
	observers map[string]bool            // the ids with radii that are ever a player, and every id in any eyes
	withRadii []entityAt                 // the entities that were given enter or leave

	longestRangeCm int32 // the greatest seen_within
	longestRange   entityAt
}

// entityAt is an entity, and the item of the file that gave it some traits.
type entityAt struct {
	id   string
	item yamlx.Value
}

// checkRelevancy checks the traits that an item gives to an entity, before they replace the old traits.
func (p *parser) checkRelevancy(item yamlx.Value, id string, t *engine.Traits) {
	r, old := &p.relevancy, p.traits(id)
	if t.Parent != old.Parent {
		delete(r.children[old.Parent], id)
		p.attach(item, id, t.Parent)
	}
	eyes := 0
	for eye := range t.Eyes.Each {
		r.observers[eye] = true
		if eyes++; eyes > world.MaxEyes {
			valueOf(item, "eyes").Fail("%s is past the limit of %d eyes", textio.Quote(id), world.MaxEyes)
			break
		}
	}
	if t.EnterCm > 0 || t.LeaveCm > 0 {
		r.observers[id] = r.observers[id] || t.Player
		if old.EnterCm == 0 && old.LeaveCm == 0 {
			r.withRadii = append(r.withRadii, entityAt{id, item})
		}
	}
	if t.SeenWithinCm > r.longestRangeCm {
		r.longestRangeCm, r.longestRange = t.SeenWithinCm, entityAt{id, item}
	}
}

// attach records an entity's new parent, unless that would make a cycle or too long a chain.
func (p *parser) attach(item yamlx.Value, id, parent string) {
	if parent == "" || item.Err() != nil {
		return
	}
	chain := []string{id}
	for ancestor := parent; ancestor != ""; ancestor = p.traits(ancestor).Parent {
		if chain = append(chain, ancestor); ancestor == id {
			valueOf(item, "parent").Fail("the parents form a cycle (%s); remove one of them", strings.Join(chain, " → "))
			return
		}
	}
	r := &p.relevancy
	if len(chain)-1+r.generationsBelow(id) > world.MaxParentDepth {
		valueOf(item, "parent").Fail("this makes a chain of parents that is past the limit of %d deep", world.MaxParentDepth)
	}
	if r.children[parent] == nil {
		r.children[parent] = map[string]bool{}
	}
	r.children[parent][id] = true
}

// generationsBelow returns the length of the longest chain of descendants of id.
func (r *relevancy) generationsBelow(id string) (generations int) {
	for child := range r.children[id] {
		generations = max(generations, 1+r.generationsBelow(child))
	}
	return generations
}

// detach does to the parser's traits what a despawn does in the engine. Otherwise a
// later set step would attach a child to the next entity that has its parent's id.
func (p *parser) detach(despawned string) {
	children := p.relevancy.children
	delete(children[p.traits(despawned).Parent], despawned)
	for child := range children[despawned] {
		traits := p.traits(child)
		traits.Parent = ""
		p.entities[child] = &traits
	}
	delete(children, despawned)
}

// relevancyWarnings describes keys that are allowed, but do not do what their author probably meant.
func (p *parser) relevancyWarnings() (warnings []string) {
	r := &p.relevancy
	// The members of a crowd share an item, and a crowd's radii are useful if any member observes.
	useful := map[yamlx.Value]bool{}
	for _, e := range r.withRadii {
		useful[e.item] = useful[e.item] || r.observers[e.id]
	}
	if ignored := slices.DeleteFunc(r.withRadii, func(e entityAt) bool { return useful[e.item] }); len(ignored) > 0 {
		others := textfmt.Either(len(ignored) > 1, fmt.Sprintf(" (and %d more)", len(ignored)-1), "")
		warnings = append(warnings, fmt.Sprintf(
			"%v: enter and leave have no effect on %s%s, which is neither a player nor a player's eye; to set how far away it is seen, use seen_within",
			ignored[0].item.Place(), textio.Quote(ignored[0].id), others))
	}
	config := &p.Settings.Engine
	band := config.Interest.LeaveCm - config.Interest.EnterCm
	need := ranges.Rule{CellCm: config.Ranges.CellCm, RangeCells: ranges.AutoRange, ReachCm: band}.Cells(r.longestRangeCm)
	if have := config.Ranges.RangeCells; have != ranges.AutoRange && r.longestRangeCm > config.Interest.EnterCm && int64(have) < need {
		warnings = append(warnings, fmt.Sprintf("%v: %s %d cannot cover the seen_within of %s, so players will miss it; use %d or auto",
			r.longestRange.item.Place(), settings.Range, have, textio.Quote(r.longestRange.id), need))
	}
	return warnings
}

// valueOf returns the value of a key in a mapping, so that an error has the line of that key.
func valueOf(mapping yamlx.Value, key string) yamlx.Value {
	for k, v := range mapping.Entries() {
		if k.Text() == key {
			return v
		}
	}
	return mapping
}
