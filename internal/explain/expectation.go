package explain

import (
	"cmp"
	"fmt"
	"slices"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// Check is an expectation, and its result on the ticks that have been checked.
type Check struct {
	document.Expectation

	// These describe the first failure. Failure is its cause, or "" if the expectation has held.
	Failure        string
	FailedTick     world.Tick
	FailedObserver string // "" if the failure is that the team has no player

	observed   bool // some tick has had a player to check
	observedAt world.Tick
}

// CheckExpectation checks an expectation on the one tick that view shows. For a team, it checks
// every live player of that team except the subject, so it holds if there is no such player.
func CheckExpectation(view document.View, x document.Expectation) Check {
	f := view.Frame()
	c := Check{Expectation: x, observedAt: f.Tick}
	fail := func(observer, cause string) Check {
		c.Failure, c.FailedTick, c.FailedObserver = cause, f.Tick, observer
		return c
	}
	var observers []world.Slot
	if x.Team != "" {
		for s := range f.World.Bodies {
			if b, e := &f.World.Bodies[s], &f.World.Entities[s]; b.Alive && b.Player && e.Team == x.Team && e.ID != x.Subject {
				observers = append(observers, world.Slot(s))
			}
		}
	} else if s, alive := view.Lookup(x.Observer); alive && f.World.Bodies[s].Player {
		observers = append(observers, s)
	} else {
		return fail(x.Observer, x.Observer+" is not a live player")
	}
	c.observed = len(observers) > 0
	for _, s := range observers {
		if sees(view, s, x) != x.Sees {
			return fail(f.ID(s), describeFailure(Ask(view, f.ID(s), x.Subject), x.Field))
		}
	}
	return c
}

// sees reports whether a player sees an expectation's subject, or its field. It is much cheaper than [Ask].
func sees(view document.View, player world.Slot, x document.Expectation) bool {
	subject, alive := view.Lookup(x.Subject)
	if visible := alive && slices.Contains(view.Visible(player), subject); !visible || x.Field == "" {
		return visible
	}
	disclosed := view.Explain(world.Pair{Observer: player, Subject: subject}).Fields
	return slices.Contains(view.Config().Interest.Fields.Names(disclosed), x.Field)
}

func describeFailure(a *Answer, field string) string {
	rule := slices.IndexFunc(a.Rules, func(r FieldRule) bool { return r.Field == field })
	failed := slices.IndexFunc(a.Stages, func(s Stage) bool { return s.Passed != nil && !*s.Passed })
	switch {
	case a.Visible && rule >= 0:
		return fmt.Sprintf("its audience is %s: %s", a.Rules[rule].Audience, a.Rules[rule].Reason)
	case !a.Visible && failed >= 0:
		return fmt.Sprintf("it fails the %s stage: %s", a.Stages[failed].Name, a.Stages[failed].Detail)
	}
	return fmt.Sprintf("it is %s away (%s)", textfmt.Distance(a.distanceCm), a.Outlook)
}

// Checker checks a run's expectations, one tick after another. It keeps one Check for each
// expectation, however many ticks and players that covers. The zero Checker is ready to use.
type Checker struct {
	checks  []Check // those that have begun, by first tick
	pending []int   // the indexes of the checks that have neither ended nor failed
}

// Checks returns the expectations that have begun, in order of their first ticks.
// The Checker never changes a slice that it has returned (copy on write).
func (k *Checker) Checks() []Check { return k.checks }

// Step checks the tick that view shows. A tick past the end of the document's run is not checked.
func (k *Checker) Step(doc *document.Document, view document.View) {
	if len(doc.Expectations) == 0 {
		return
	}
	tick, end, published := view.Frame().Tick, doc.Tick(doc.Steps()-1), len(k.checks)
	for _, x := range doc.Expected(tick) {
		k.pending, k.checks = append(k.pending, len(k.checks)), append(k.checks, Check{Expectation: x})
	}
	k.pending = slices.DeleteFunc(k.pending, func(i int) (done bool) {
		last := min(k.checks[i].Last(), end)
		if tick > last {
			return true
		}
		c := k.checks[i].after(CheckExpectation(view, k.checks[i].Expectation))
		if tick == last && !c.observed && c.Failure == "" { // most likely the team's name is misspelt
			c.Failure, c.FailedTick = "the team has no live player to check on any tick of the expectation", tick
		}
		if c != k.checks[i] {
			if i < published {
				k.checks, published = slices.Clone(k.checks), 0
			}
			k.checks[i] = c
		}
		return c.Failure != ""
	})
}

// after returns c with the result of one more tick added.
func (c Check) after(next Check) Check {
	if c.observed || !next.observed {
		next.observed, next.observedAt = c.observed, c.observedAt
	}
	return next
}

// Rewind forgets the results of a tick and of all later ticks.
func (k *Checker) Rewind(tick world.Tick) {
	k.checks, k.pending = slices.DeleteFunc(slices.Clone(k.checks), func(c Check) bool { return c.Tick >= tick }), nil
	for i := range k.checks {
		c := &k.checks[i]
		if c.FailedTick >= tick {
			c.Failure, c.FailedTick, c.FailedObserver = "", 0, ""
		}
		if c.observed = c.observed && c.observedAt < tick; c.Failure == "" && c.Last() >= tick {
			k.pending = append(k.pending, i)
		}
	}
}

// Unmet returns the checks that have failed, in order of failure.
func Unmet(checks []Check) (unmet []Check) {
	for _, c := range checks {
		if c.Failure != "" {
			unmet = append(unmet, c)
		}
	}
	slices.SortStableFunc(unmet, func(a, b Check) int { return cmp.Compare(a.FailedTick, b.FailedTick) })
	return unmet
}
