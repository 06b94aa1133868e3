package interest

import (
	"slices"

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

// put changes the visibility of one subject. The index i is where the subject is in
// set.visible, or where it must be inserted.
func (s *visibleSetStore) put(set *visibleSet, i int, subject world.Slot, wasVisible bool, now visibility) {
	nonDefault := now.visible && now.fields != s.defaults[0]
	if nonDefault && len(set.fields) == 0 {
		set.fields = s.fields.Resize(set.fields, len(set.visible))
		for i := range set.fields {
			set.fields[i] = s.defaults[0]
		}
	}
	switch storesFields := nonDefault || len(set.fields) > 0; {
	case wasVisible && now.visible && storesFields:
		set.fields[i] = now.fields
	case now.visible && !wasVisible:
		set.visible = s.slots.Insert(set.visible, i, subject)
		if storesFields {
			set.fields = s.fields.Insert(set.fields, i, now.fields)
		}
	case wasVisible && !now.visible:
		set.visible = s.slots.Delete(set.visible, i)
		if storesFields {
			set.fields = s.fields.Delete(set.fields, i)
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
