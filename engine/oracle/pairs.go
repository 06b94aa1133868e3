package oracle

import (
	"slices"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// hear records an event, and reports whether it repeats what was already so.
func (o *Oracle) hear(e world.Event, l lane) (repeat bool) {
	s := o.roster.find(e.Pair)
	if s == nil {
		return false
	}
	entered := e.Transition == world.Enter
	repeat = s.has(l.told()) == entered
	s.set(l.told(), entered)
	return repeat
}

// judge holds what the events said of a pair against the truth.
func (o *Oracle) judge(pair world.Pair, s *state) {
	inRange := o.inRange(pair)
	o.updateVisible(pair, s)
	if *s == 0 && !inRange {
		return
	}
	for c := range o.channels {
		o.settle(pair, s, lane(c), s.has(lane(c).told()), inRange)
	}
	if !s.has(unknown) {
		told, truth := s.has(aoiLane.told()), s.has(visible)
		if told && truth {
			// A field too many is a ghost of that field, and one too few a miss.
			if extra, lacking := o.misdisclosed(pair); extra|lacking != 0 {
				told, truth = extra != 0, extra == 0
			}
		}
		o.settle(pair, s, aoiLane, told, truth)
	}
}

func (o *Oracle) misdisclosed(pair world.Pair) (extra, lacking world.FieldSet) {
	if o.now.Fields == nil {
		return 0, 0
	}
	i, found := slices.BinarySearch(o.now.Visible(pair.Observer), pair.Subject)
	if !found {
		return 0, 0
	}
	disclosed, permitted := o.now.Fields(pair.Observer)[i], o.permitted(pair)
	return disclosed &^ permitted, permitted &^ disclosed
}

// takeUp fills in a player's row from the sets, in the middle of a run.
func (o *Oracle) takeUp(player world.Slot, row []state) {
	for c := range o.channels {
		for _, subject := range o.now.Entered(ranges.Channel(c), player) {
			row[subject].set(lane(c).told(), true)
		}
	}
	for _, subject := range o.now.Visible(player) {
		row[subject].set(aoiLane.told(), true)
	}
	for subject := range row {
		row[subject].set(unknown, true)
		o.updateVisible(world.Pair{Observer: player, Subject: world.Slot(subject)}, &row[subject])
	}
}
