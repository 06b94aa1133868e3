package aoi

import (
	"slices"

	"aoiviz/engine/world"
)

// Sees reports whether a player saw a subject at the last Tick.
func (s *Space[ID]) Sees(observer, subject ID) (bool, error) {
	pair, err := s.findPair(observer, subject)
	if err != nil {
		return false, err
	}
	_, sees := slices.BinarySearch(s.visible(pair.Observer), pair.Subject)
	return sees, nil
}

// Visible returns the subjects that a player saw at the last Tick, except those that have since been removed.
func (s *Space[ID]) Visible(observer ID) ([]ID, error) {
	slot, err := s.find(observer)
	if err != nil {
		return nil, err
	}
	return s.liveIDs(s.visible(slot)), nil
}

// Observers returns the players that saw a subject at the last Tick, except those that have since been
// removed. They are the players to send the subject's updates to.
func (s *Space[ID]) Observers(subject ID) ([]ID, error) {
	slot, err := s.find(subject)
	if err != nil || s.isNew(slot) {
		return nil, err
	}
	if s.observers == nil {
		s.indexObservers()
	}
	return s.liveIDs(s.observers[slot]), nil
}

// Fields returns the sorted names of the fields of a subject that a player could know at the last Tick.
// There are none if the player did not see the subject. See [Config].
func (s *Space[ID]) Fields(observer, subject ID) ([]string, error) {
	pair, err := s.findPair(observer, subject)
	if err != nil {
		return nil, err
	}
	i, sees := slices.BinarySearch(s.visible(pair.Observer), pair.Subject)
	if !sees {
		return nil, nil
	}
	return s.rules.Fields.Names(s.tracker.Fields(pair.Observer)[i]), nil
}

func (s *Space[ID]) visible(observer world.Slot) []world.Slot {
	if s.isNew(observer) {
		return nil
	}
	return s.tracker.Visible(observer)
}

func (s *Space[ID]) liveIDs(slots []world.Slot) []ID {
	ids := make([]ID, 0, len(slots))
	for _, slot := range slots {
		if s.world.Bodies[slot].Alive {
			ids = append(ids, s.records[slot].id)
		}
	}
	return ids
}

// indexObservers builds the reverse of the visible sets.
func (s *Space[ID]) indexObservers() {
	s.observers = make([][]world.Slot, len(s.records))
	for observer := range world.Slot(len(s.records)) {
		if !s.world.Bodies[observer].Alive {
			continue
		}
		for _, subject := range s.visible(observer) {
			s.observers[subject] = append(s.observers[subject], observer)
		}
	}
}

// updateObservers keeps the index current, if there is one.
func (s *Space[ID]) updateObservers(events []world.Event) {
	if s.observers == nil {
		return
	}
	s.observers = append(s.observers, make([][]world.Slot, len(s.records)-len(s.observers))...)
	for _, e := range events {
		list := &s.observers[e.Subject]
		if i, found := slices.BinarySearch(*list, e.Observer); e.Transition == world.Enter {
			*list = slices.Insert(*list, i, e.Observer)
		} else if found { // the index leaves out an observer that was removed before the index was built
			*list = slices.Delete(*list, i, i+1)
		}
	}
}
