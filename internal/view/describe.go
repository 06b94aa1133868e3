package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
)

// StepLabel names step n in a word or two.
func (snap *Snapshot) StepLabel(n int) string {
	s := snap.Workers.Steps[n-1]
	switch s.Kind {
	case ranges.Sync, ranges.Idle:
		return fmt.Sprintf("%v #%d", s.Kind, s.SyncIndex)
	case ranges.CatchUp:
		if s.Waited != (ranges.Wait{}) {
			return fmt.Sprintf("spin %s, catch up #%d", formatWait(s.Waited), s.SyncIndex)
		}
		return fmt.Sprint("catch up #", s.SyncIndex)
	case ranges.Reserve, ranges.Publish, ranges.Write:
		return fmt.Sprintf("%v #%d", s.Kind, s.Index)
	case ranges.Hop, ranges.Await:
		return strings.TrimSuffix(s.Kind.String()+" "+formatWait(s.Waited), " 0")
	default:
		events, suppressed := snap.Workers.Fired(n)
		what := textfmt.Count(len(events), "event")
		switch {
		case len(events) == 1:
			what = events[0].Transition.String()
		case len(events) == 0 && len(suppressed) > 0:
			what = "suppressed"
		case len(events) == 0:
			what = "nothing"
		}
		return s.Kind.String() + " " + what
	}
}

func formatWait(w ranges.Wait) string {
	if w.Time > 0 {
		return w.Time.Round(time.Microsecond).String()
	}
	return fmt.Sprint(w.Turns)
}

// DescribeStep describes step n in a sentence.
func (snap *Snapshot) DescribeStep(n int) string {
	s := snap.Workers.Steps[n-1]
	move := ""
	if s.Entity != world.Nobody {
		move = snap.ID(s.Entity) + "'s move"
	}
	waited := formatWait(s.Waited)
	if s.Waited.Time == 0 {
		waited = textfmt.Count(s.Waited.Turns, "turn")
	}
	who := fmt.Sprint("Worker ", s.Worker)
	if snap.Config.Ranges.Strategy == ranges.Mixed {
		who += fmt.Sprintf(", on the %v channel,", s.Channel)
	}
	var what string
	switch s.Kind {
	case ranges.Sync:
		what = fmt.Sprintf("syncs to #%d before it processes %s", s.SyncIndex, move)
	case ranges.Fire:
		what = fmt.Sprintf("checks %s against its replica at #%d, and fires %s", move, s.SyncIndex, snap.describeFired(n))
	case ranges.Publish:
		what = fmt.Sprintf("publishes %s as #%d", move, s.Index)
	case ranges.Reserve:
		what = fmt.Sprintf("reserves #%d for %s", s.Index, move)
	case ranges.CatchUp:
		what = fmt.Sprint("catches up to #", s.SyncIndex)
		if s.Waited != (ranges.Wait{}) {
			what += ", after spinning for " + waited
		}
	case ranges.Write:
		what = fmt.Sprintf("writes %s into #%d", move, s.Index)
	case ranges.Hop:
		what = fmt.Sprintf("posts %s to its Region's executor", move)
	case ranges.Await:
		what = fmt.Sprintf("has waited %s for the executor, and runs the executor itself unless %s is done", waited, move)
	case ranges.Repair:
		what = "scans its players, and fires " + snap.describeFired(n)
	case ranges.Idle:
		what = fmt.Sprintf("has no task, and syncs to #%d", s.SyncIndex)
	}
	return who + " " + what + "."
}

func (snap *Snapshot) describeFired(n int) string {
	events, suppressed := snap.Workers.Fired(n)
	// List the focused pair first, so that it is not lost among the events of a crowd.
	if i := slices.IndexFunc(events, func(e ranges.Event) bool { return e.Observer == snap.Observer && e.Subject == snap.Subject }); i > 0 {
		events[0], events[i] = events[i], events[0]
	}
	text := ListFew(events, "nothing", func(e ranges.Event) string {
		return fmt.Sprintf("%v %s → %s", e.Transition, snap.ID(e.Observer), snap.ID(e.Subject))
	})
	if len(suppressed) > 0 {
		text += ", with " + textfmt.Count(len(suppressed), "duplicate") + " suppressed"
	}
	return text
}

// ListFew names the first two items and counts the rest, as in "a, b and 3 more". With no
// items, it returns none.
func ListFew[T any](items []T, none string, name func(T) string) string {
	const listed = 2
	if len(items) == 0 {
		return none
	}
	var names []string
	for _, item := range items[:min(len(items), listed)] {
		names = append(names, name(item))
	}
	if len(items) > listed {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(items)-listed)
	}
	return strings.Join(names, " and ")
}

// DescribeExpectation returns a phrase such as "on ticks 0 to 199, team blue must not see rogue".
func DescribeExpectation(x document.Expectation) string {
	when := textfmt.Either(x.Last() > x.Tick, fmt.Sprintf("on ticks %d to %d", x.Tick, x.Until), fmt.Sprint("on tick ", x.Tick))
	return fmt.Sprintf("%s, %s must %s %s%s", when, cmp.Or(x.Observer, "team "+x.Team), textfmt.Either(x.Sees, "see", "not see"),
		x.Subject, textfmt.Either(x.Field == "", "", "."+x.Field))
}

// DescribeCheck returns two sentences: what is expected, and whether it has held.
func DescribeCheck(c explain.Check) string {
	result := "It is met"
	if c.Failure != "" {
		who := textfmt.Either(c.FailedObserver == c.Observer, "", " for "+c.FailedObserver)
		result = fmt.Sprintf("It fails on tick %d%s, because %s", c.FailedTick, who, c.Failure)
	}
	return fmt.Sprintf("Expected: %s. %s.", DescribeExpectation(c.Expectation), result)
}

// FindingName returns a finding's layer and kind in words, such as "range duplicate enter". A
// picture of a server has only one layer, so its findings have only their kind.
func (snap *Snapshot) FindingName(f *oracle.Finding) string {
	return textfmt.Either(snap.Server != nil, "", f.Layer.String()+" ") + strings.ReplaceAll(f.Kind.String(), "-", " ")
}

// FindingDuration says how long a finding lasted, by the log's own clock if it has any. It
// returns "" for a single wrong event.
func (snap *Snapshot) FindingDuration(f *oracle.Finding) string {
	if !f.Kind.Lasting() {
		return ""
	}
	length := textfmt.Count(f.Ticks, "tick")
	if snap.HasClock() {
		clock := snap.doc.Clock
		length = fmt.Sprintf("%g s", float64(clock.Time(f.To+1).Sub(clock.Time(f.From)).Round(time.Millisecond).Milliseconds())/1000)
	}
	return "for " + length + textfmt.Either(f.Tolerated, ", tolerated", "")
}
