package history

import (
	"iter"
	"slices"
	"sort"
	"time"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/explain"
)

// Timeline is the events and findings of the steps that have been run. It is a
// snapshot: the History never changes what a Timeline holds, so another
// goroutine may read it.
type Timeline struct {
	Only  string // the id that the Timeline is filtered by, or ""
	Steps []Step
	Ended []oracle.Finding // in the order that they ended
	Open  []oracle.Finding // after the last step; at the end of the run, after the network has drained

	// Full is set once there are too many events or findings to keep. An unfiltered
	// Timeline still counts the rest in its totals.
	Full bool

	Checks  []explain.Check // by first tick
	Differs *world.Tick     // the first tick on which simulating a recording's moves gives other events
	Fit     *audit.Fit      // settings that would explain a log's events better, or nil

	events []packedEvent
	names  []string
}

// Unmet returns the expectations that have failed, in order of failure.
func (t *Timeline) Unmet() []explain.Check { return explain.Unmet(t.Checks) }

// Kind is what happened to a pair.
type Kind uint8

// The kinds. Each Enter follows its Leave, as in world.Transition.
const (
	RangeLeave Kind = iota // on the visual channel
	RangeEnter
	CombatLeave // under mixed
	CombatEnter
	AOILeave
	AOIEnter
	ReportedLeave // by a server, in its log
	ReportedEnter
	Suppressed  // strategy B dropped a repeated event
	Repaired    // B's scan fired an event, which is also counted as an Enter or Leave
	Failed      // an attack that missed
	Landed      // an attack that hit
	ClientLeave // this and the next four are in the order of replication.ChangeKind
	ClientEnter
	Reward
	CombatResult
	Resync
	Sent // this and the rest are messages, in the order of replication.Fate
	Held
	Lost
	Buffered
	Stale
	Applied
	Kinds // the number of kinds
)

func (k Kind) String() string {
	return [...]string{
		"range leave", "range enter", "combat leave", "combat enter", "aoi leave", "aoi enter", "reported leave", "reported enter",
		"repeat suppressed", "repaired by the scan", "attack failed", "attack landed",
		"client leave", "client enter", "reward", "combat result", "resync",
		"message sent", "held back", "message lost", "message buffered", "message stale", "message applied",
	}[k]
}

// Step holds running totals, so that any range of steps is counted by one subtraction (prefix sums).
type Step struct {
	Tick               world.Tick
	Alive              int
	BytesP50, BytesP99 int // sent to one client
	BytesMax           int // sent to the busiest client of this step
	BusiestClient      string
	QueryTime          time.Duration
	Busy               bool       // the workers had something to do
	Events             [Kinds]int // up to and including this step
	EndedFindings      int        // up to and including this step

	lateEvents    int // how many of an audit's tolerated findings have ended; only the first are kept and counted
	events, ended int // the lengths of Timeline.events and Timeline.Ended after this step
}

// packedEvent is the compact form of an Event.
type packedEvent struct {
	observer, subject int32 // indexes in Timeline.names
	kind              Kind
	extra             uint16 // Event.Count minus 1
}

// Event is one event of a step, or Count events of the same kind for one client.
type Event struct {
	Kind              Kind
	Observer, Subject string // equal if the event concerns a client but no single subject
	Count             int
}

// totalsBefore returns the totals up to, but not including, a step.
func (t *Timeline) totalsBefore(step int) Step {
	if step == 0 {
		return Step{}
	}
	return t.Steps[step-1]
}

// Search returns the first step whose tick is at least tick, or len(t.Steps).
func (t *Timeline) Search(tick world.Tick) int {
	return sort.Search(len(t.Steps), func(i int) bool { return t.Steps[i].Tick >= tick })
}

// Count returns how many events of a kind the steps in [from, to) have.
func (t *Timeline) Count(from, to int, k Kind) int {
	return t.totalsBefore(to).Events[k] - t.totalsBefore(from).Events[k]
}

// Events yields the kept events of one step, in order.
func (t *Timeline) Events(step int) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for _, e := range t.events[t.totalsBefore(step).events:t.Steps[step].events] {
			if !yield(Event{e.kind, t.names[e.observer], t.names[e.subject], 1 + int(e.extra)}) {
				return
			}
		}
	}
}

// Findings returns every finding that was kept, in the order that they began.
func (t *Timeline) Findings() []*oracle.Finding {
	all := make([]*oracle.Finding, 0, len(t.Ended)+len(t.Open))
	for _, findings := range [][]oracle.Finding{t.Ended, t.Open} {
		for i := range findings {
			all = append(all, &findings[i])
		}
	}
	slices.SortFunc(all, (*oracle.Finding).Compare)
	return all
}

// FindingCount returns how many findings there are, kept or not.
func (t *Timeline) FindingCount() int {
	return t.totalsBefore(len(t.Steps)).EndedFindings + len(t.Open)
}

// truncate drops a step and all later steps. It clips the slices, so that the next
// append cannot overwrite an earlier snapshot.
func (t *Timeline) truncate(step int) {
	if step >= len(t.Steps) {
		return
	}
	if t.Differs != nil && *t.Differs >= t.Steps[step].Tick {
		t.Differs = nil
	}
	kept := t.totalsBefore(step)
	t.Steps, t.events, t.Ended = slices.Clip(t.Steps[:step]), slices.Clip(t.events[:kept.events]), slices.Clip(t.Ended[:kept.ended])
	t.Open, t.Full = nil, false
}
