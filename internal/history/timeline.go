package history

import (
	"slices"
	"sort"
	"time"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// Timeline is the events and findings of the steps that have been run. It is a
// snapshot: the History never changes what a Timeline holds, so another
// goroutine may read it.
type Timeline struct {
	Only  string // the entity that all of it involves, or ""
	Steps []Step
	Ended []oracle.Finding // in the order that they ended
	Open  []oracle.Finding // after the last step; and if that ends the run, after a drain

	// Full is set once events or findings were too many to keep. Later ones are
	// still in the totals of an unfiltered Timeline.
	Full bool

	Checks  []Check     // by tick
	Differs *world.Tick // where a recording's moves, run again, first go another way
	Fit     *audit.Fit  // what would explain a log's events better

	marks []mark
	names []string
}

// Check is an expectation, and why it failed, or "".
type Check struct {
	document.Expectation
	Failure string
}

// Unmet returns the expectations that failed.
func (t *Timeline) Unmet() (unmet []Check) {
	for _, c := range t.Checks {
		if c.Failure != "" {
			unmet = append(unmet, c)
		}
	}
	return unmet
}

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
	Suppressed // B dropped a repeat
	Repaired   // B's scan fired; the event is also there as itself
	Failed     // an attack
	Landed
	ClientLeave // and the next four: as replication.ChangeKind
	ClientEnter
	Reward
	CombatResult
	Resync
	Sent // and the rest: a message, as replication.Fate
	Held
	Lost
	Buffered
	Stale
	Applied
	Kinds // how many there are
)

func (k Kind) String() string {
	return [...]string{
		"range leave", "range enter", "combat leave", "combat enter", "aoi leave", "aoi enter", "reported leave", "reported enter",
		"repeat suppressed", "repaired by the scan", "attack failed", "attack landed",
		"client leave", "client enter", "reward", "combat result", "resync",
		"message sent", "held back", "message lost", "message buffered", "message stale", "message applied",
	}[k]
}

// Step holds running totals, so that any stretch is counted by one subtraction.
type Step struct {
	Tick               world.Tick
	Alive              int
	BytesP50, BytesP99 int // to one client
	QueryTime          time.Duration
	Busy               bool       // the workers had something to do
	Events             [Kinds]int // up to and including this step
	Faults             int        // findings that have ended, likewise

	marks, ended int // how many are kept, likewise
}

// mark is an event, kept small.
type mark struct {
	observer, subject int32 // in names
	kind              Kind
	more              uint16 // that it also stands for, about other subjects
}

// Event is an event of some step, by ids.
type Event struct {
	Kind              Kind
	Observer, Subject string // the same, for what concerns a client and no one subject
	Count             int
}

// before returns the totals up to, but not including, a step.
func (t *Timeline) before(step int) Step {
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
	return t.before(to).Events[k] - t.before(from).Events[k]
}

// Events yields the events that were kept of one step, in order.
func (t *Timeline) Events(step int) func(func(Event) bool) {
	return func(yield func(Event) bool) {
		for _, m := range t.marks[t.before(step).marks:t.Steps[step].marks] {
			if !yield(Event{m.kind, t.names[m.observer], t.names[m.subject], 1 + int(m.more)}) {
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
func (t *Timeline) FindingCount() int { return t.before(len(t.Steps)).Faults + len(t.Open) }

// truncate forgets step and all after it. It clips, so that what is appended
// next cannot reach an earlier snapshot.
func (t *Timeline) truncate(step int) {
	if step >= len(t.Steps) {
		return
	}
	if t.Differs != nil && *t.Differs >= t.Steps[step].Tick {
		t.Differs = nil
	}
	t.Checks = slices.DeleteFunc(slices.Clone(t.Checks), func(c Check) bool { return c.Tick >= t.Steps[step].Tick })
	kept := t.before(step)
	t.Steps, t.marks, t.Ended = slices.Clip(t.Steps[:step]), slices.Clip(t.marks[:kept.marks]), slices.Clip(t.Ended[:kept.ended])
	t.Open, t.Full = nil, false
}
