package document

import "aoiviz/engine/world"

// Expectation states that a player, or every player of a team, does or does not see one subject or one
// field of that subject. It must hold at the end of every tick from Tick to [Expectation.Last].
type Expectation struct {
	Tick     world.Tick
	Until    world.Tick // the last tick, or 0 if there is only one tick
	Observer string     // exactly one of Observer and Team is set
	Team     string
	Subject  string
	Field    string // or "" for the subject itself
	Sees     bool
	Line     int // where the file states it
}

// Last returns the last tick on which the Expectation must hold.
func (x Expectation) Last() world.Tick { return max(x.Tick, x.Until) }

// ExpectedBetween returns the expectations that apply to any tick from first to last, cut down to those ticks.
func (d *Document) ExpectedBetween(first, last world.Tick) (within []Expectation) {
	last = min(last, d.Tick(d.Steps()-1))
	for _, x := range d.Expectations {
		if max(x.Tick, first) <= min(x.Last(), last) {
			x.Tick, x.Until = max(x.Tick, first), min(x.Until, last)
			within = append(within, x)
		}
	}
	return within
}
