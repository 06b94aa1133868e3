package interest

import (
	"slices"

	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// visibleSet is what one observer sees.
type visibleSet struct {
	visible []world.Slot     // in ascending order
	fields  []world.FieldSet // one for each subject; may be empty if all of them are the default set

	enterCm, keepCm, leaveCm int32 // the observer's radii; see evaluator.keepCm
}

// visibleSetStore owns the memory of every visibleSet.
type visibleSetStore struct {
	slots  pool.Pool[world.Slot]
	fields pool.Pool[world.FieldSet]

	// defaults repeats the default set, which holds the fields of the Nearby audience, at least once
	// for each subject of the largest visibleSet. Tracker.Fields returns a prefix of it.
	defaults []world.FieldSet
}

func (s *visibleSetStore) setCount(sets int) {
	s.slots.SetListCount(sets)
	s.fields.SetListCount(sets)
}

func (s *visibleSetStore) growDefaults(length int) {
	for len(s.defaults) < length {
		s.defaults = append(s.defaults, s.defaults[0])
	}
}

// get returns the visibility of the subject set.visible[i].
func (s *visibleSetStore) get(set *visibleSet, i int) visibility {
	if len(set.fields) == 0 {
		return visibility{true, s.defaults[0]}
	}
	return visibility{true, set.fields[i]}
}

// setEdits holds changes to one visibleSet, in Slot order. Making them together moves the set's items only once.
type setEdits struct {
	slots      []pool.Edit[world.Slot]
	fields     []pool.Edit[world.FieldSet]
	nonDefault bool // some subject enters with fields other than the default set
}

// put changes the visibility of one subject. The index i is where the subject is in set.visible, or
// where it must be inserted. If the subject enters or leaves, the change waits in edits until commit.
func (s *visibleSetStore) put(set *visibleSet, edits *setEdits, i int, subject world.Slot, before, now visibility) {
	if before.visible && now.visible {
		s.storeFields(set)
		set.fields[i] = now.fields
		return
	}
	growth := 2*int(branchless.Bit(now.visible)) - 1
	edits.slots = append(edits.slots, pool.Edit[world.Slot]{Index: i, Growth: growth, Item: subject})
	edits.fields = append(edits.fields, pool.Edit[world.FieldSet]{Index: i, Growth: growth, Item: now.fields})
	edits.nonDefault = edits.nonDefault || branchless.Bit(now.visible)&branchless.Bit(now.fields != s.defaults[0]) != 0
}

// commit applies and empties the edits.
func (s *visibleSetStore) commit(set *visibleSet, edits *setEdits) {
	if edits.nonDefault || len(set.fields) > 0 {
		s.storeFields(set)
		set.fields = s.fields.Splice(set.fields, edits.fields)
	}
	set.visible = s.slots.Splice(set.visible, edits.slots)
	edits.slots, edits.fields, edits.nonDefault = edits.slots[:0], edits.fields[:0], false
}

// storeFields gives a set a FieldSet for each subject, if it has none yet.
func (s *visibleSetStore) storeFields(set *visibleSet) {
	if len(set.fields) == 0 {
		set.fields = s.fields.Resize(set.fields, len(set.visible))
		for i := range set.fields {
			set.fields[i] = s.defaults[0]
		}
	}
}

// replace copies new subjects and their fields into a set.
func (s *visibleSetStore) replace(set *visibleSet, visible []world.Slot, fields []world.FieldSet) {
	if !slices.ContainsFunc(fields, func(f world.FieldSet) bool { return f != s.defaults[0] }) {
		fields = nil
	}
	set.visible = s.slots.Replace(set.visible, visible)
	set.fields = s.fields.Replace(set.fields, fields)
}
