package view

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/history"
)

// Focus is whom the user is asking about, by id.
type Focus struct {
	Observer      string // whose rings and links are drawn
	Subject       string // whose pair with Observer is explained
	Selected      string // one of the two: the one that keys act on
	ObserverFixed bool   // the user picked Observer; otherwise any player will do once it is gone

	Recompute   bool // in a recording: run the engine, for what was not recorded
	RevealMap   bool // shade where Selected is first seen from
	TraceSolver bool // follow Selected through the solver

	Region      string // to show, if InRegion; otherwise the observer's is
	RegionFixed bool
}

// relation is what an entity is to the observer.
type Relation uint8

const (
	Unseen Relation = iota
	Seen
	HeldByBand // seen, but only because it was the tick before
)

// Moment is a copy of one tick, from one Focus. It does not change, so it can
// be drawn while the history moves on.
type Snapshot struct {
	Step         int
	Tick         world.Tick
	Config       engine.Config
	Focus        Focus
	World        world.World
	Pawn         solver.Traits // the selected entity's
	Recorded     bool          // so it has no worker steps or clients
	VisibleCount int           // how many the observer does

	Observer, Subject, Selected world.Slot // or Nobody
	Region                      world.Region
	Relations                   []Relation // by Slot
	CandidateCount              int
	EnterCm, LeaveCm            int32           // the observer's
	Answer                      *explain.Answer // nil unless there is an observer and a subject
	Rays                        []interest.Sightline
	Client                      *ClientState     // nil unless the observer has one
	Events                      []world.Event    // the observer's aoi events
	Findings                    []oracle.Finding // those that stand, and this tick's single events
	Workers                     WorkerTrace
	Solver                      *solver.Trace // nil unless the Focus asks for it
	Sampled                     bool
	RevealMap                   *Overlay
	Editable                    bool
	HasServerEvents             bool // it is a log with events of its own
}

// Capture copies the tick that the cursor of h is at.
func Capture(h *history.History, focus Focus) *Snapshot {
	step, e := h.Cursor()
	f := e.Frame()
	snap := &Snapshot{
		Step: step, Tick: f.Tick, Config: h.Config(), Focus: focus, World: f.World.Clone(),
		Relations: make([]Relation, len(f.World.Bodies)), Sampled: f.Oracle.Sampled,
		Workers: WorkerTrace{f.Range.Clone()}, Recorded: h.Engine() == nil,
	}
	// The newest come first, so that they get the labels.
	for _, finding := range slices.Backward(f.Oracle.Ended) {
		if !finding.Kind.Lasting() && finding.Pair.Observer != world.Nobody {
			snap.Findings = append(snap.Findings, finding)
		}
	}
	for _, finding := range f.Oracle.Open {
		if finding.Pair.Observer != world.Nobody {
			snap.Findings = append(snap.Findings, finding)
		}
	}
	snap.Editable = h.Document().Unbounded()
	if log, ok := h.Document().EventLog(); ok {
		snap.HasServerEvents = log.Summary().Has.AnyEvents()
	}
	snap.resolveFocus(e)
	if snap.Observer != world.Nobody {
		snap.captureObserver(e)
	}
	if focus.RevealMap {
		snap.RevealMap = snap.computeRevealMap()
	}
	if !snap.Recorded {
		snap.captureEngineState(h.Engine())
	}
	return snap
}

// captureEngineState takes what only a running Engine has.
func (snap *Snapshot) captureEngineState(e *engine.Engine) {
	if snap.Selected != world.Nobody {
		snap.Pawn = e.Pawn(snap.Selected)
	}
	if snap.Focus.TraceSolver && snap.Config.Collide {
		snap.Solver = e.ExplainPawn(snap.Selected)
	}
	if snap.Observer != world.Nobody {
		snap.Client = captureClient(e, snap.Observer)
	}
}

// resolveFocus turns the Focus into slots, and picks the Region to show.
func (snap *Snapshot) resolveFocus(e document.View) {
	bodies := snap.World.Bodies
	var alive bool
	if snap.Observer, alive = e.Lookup(snap.Focus.Observer); !alive || !bodies[snap.Observer].Player {
		snap.Observer = world.Nobody
	}
	region := world.Region(slices.Index(snap.World.Regions, snap.Focus.Region))
	eligible := func(b world.Body) bool { return b.Alive && b.Player && (!snap.Focus.RegionFixed || b.Region == region) }
	if first := slices.IndexFunc(bodies, eligible); first >= 0 && snap.Observer == world.Nobody && !snap.Focus.ObserverFixed {
		if snap.Focus.Selected == snap.Focus.Observer {
			snap.Focus.Selected = snap.World.Entities[first].ID
		}
		snap.Observer = world.Slot(first)
		snap.Focus.Observer = snap.World.Entities[first].ID
	}
	snap.Selected, _ = e.Lookup(snap.Focus.Selected)
	snap.Subject, _ = e.Lookup(snap.Focus.Subject)
	if snap.Subject == snap.Observer {
		snap.Subject = world.Nobody
	}
	for _, s := range []world.Slot{snap.Selected, snap.Observer} {
		if s != world.Nobody {
			snap.Region = bodies[s].Region
		}
	}
	if snap.Focus.RegionFixed {
		snap.Region = region
	}
}

func (snap *Snapshot) captureObserver(e document.View) {
	visible := e.Visible(snap.Observer)
	candidates := e.Candidates(snap.Observer)
	snap.VisibleCount, snap.CandidateCount = len(visible), len(candidates)
	snap.EnterCm, snap.LeaveCm = snap.Config.Interest.Radii(&snap.World.Entities[snap.Observer].Standing)
	for _, s := range visible {
		snap.Relations[s] = Seen
		if snap.DistanceCm(s) > float64(snap.EnterCm) {
			snap.Relations[s] = HeldByBand
		}
	}
	for _, event := range e.Frame().AOI {
		if event.Observer == snap.Observer {
			snap.Events = append(snap.Events, event)
		}
	}
	if snap.Focus.Subject != "" && snap.Focus.Subject != snap.Focus.Observer {
		snap.Answer = explain.Ask(e, snap.Focus.Observer, snap.Focus.Subject)
	}
	if snap.Subject != world.Nobody {
		snap.Rays = e.Explain(world.Pair{Observer: snap.Observer, Subject: snap.Subject}).Rays
	}
}

func (snap *Snapshot) DistanceCm(subject world.Slot) float64 {
	return snap.World.DistanceCm(world.Pair{Observer: snap.Observer, Subject: subject})
}

// RangeRule is the range layer's, for the observer.
func (snap *Snapshot) RangeRule() ranges.Rule { return snap.Config.Rule().For(snap.LeaveCm) }

func (snap *Snapshot) ID(s world.Slot) string { return snap.World.Entities[s].ID }

func (snap *Snapshot) Cell(s world.Slot) ranges.Cell {
	return snap.Config.Rule().CellOf(snap.World.Bodies[s].Pos)
}

func (snap *Snapshot) Shows(b *world.Body) bool { return b.Alive && b.Region == snap.Region }

// RegionIndex returns the index in World.Regions of the one that is shown, or -1.
func (snap *Snapshot) RegionIndex() int { return min(int(snap.Region), len(snap.World.Regions)-1) }

// Body returns the live entity with an id.
func (snap *Snapshot) Body(id string) (world.Body, bool) {
	for s, b := range snap.World.Bodies {
		if b.Alive && snap.World.Entities[s].ID == id {
			return b, true
		}
	}
	return world.Body{}, false
}
