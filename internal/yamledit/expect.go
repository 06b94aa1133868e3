package yamledit

import (
	"fmt"
	"slices"
)

// Expectation is an item of the expect section that has one subject.
type Expectation struct {
	Tick, Until    int    // Until is ignored unless it is after Tick
	Observer, Team string // exactly one is set
	Subject        string
	Sees           bool
}

func (x Expectation) verb() string {
	if x.Sees {
		return "sees"
	}
	return "hides"
}

// Keys writes all of the item's keys except tick.
func (x Expectation) Keys() string {
	keys := "observer: " + Quote(x.Observer)
	if x.Team != "" {
		keys = "team: " + Quote(x.Team)
	}
	if x.Until > x.Tick {
		keys = fmt.Sprintf("until: %d, %s", x.Until, keys)
	}
	return fmt.Sprintf("%s, %s: [%s]", keys, x.verb(), Quote(x.Subject))
}

// ToggleExpectation adds an expectation, in place of any other about the same ticks, observers and
// subject. If that very expectation already exists, ToggleExpectation removes it instead, and reports false.
func (e *Editor) ToggleExpectation(x Expectation) bool {
	had := false
	for _, it := range slices.Backward(e.Items(Expect)) {
		sameTicks := it.Int("tick") == x.Tick && max(it.Int("until"), x.Tick) == max(x.Until, x.Tick)
		if sameTicks && it.Text("observer") == x.Observer && it.Text("team") == x.Team {
			had = had || slices.Contains(it.names(x.verb()), x.Subject)
			e.removeSubject(it, x.Subject)
		}
	}
	if !had {
		e.Step(Expect, x.Tick, x.Keys())
	}
	return !had
}
