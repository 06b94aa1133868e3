package interest

import "aoiviz/engine/world"

// slotSet is a set of Slots, for when marking a list once is faster than searching it many times.
// It is a stamp array: a Slot is in the set if it has the current stamp, so a new stamp empties the set.
type slotSet struct {
	stamps  []uint16 // by Slot
	current uint16
}

func (s *slotSet) grow(slots int) {
	s.stamps = append(s.stamps, make([]uint16, slots-len(s.stamps))...)
}

// mark replaces the contents of the set.
func (s *slotSet) mark(slots []world.Slot) {
	if s.current++; s.current == 0 {
		clear(s.stamps)
		s.current++
	}
	stamps, current := s.stamps, s.current
	for _, slot := range slots {
		stamps[slot] = current
	}
}

func (s *slotSet) has(slot world.Slot) bool { return s.stamps[slot] == s.current }
