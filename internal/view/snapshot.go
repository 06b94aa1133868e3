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
	m := &Snapshot{
		Step: step, Tick: f.Tick, Config: h.Config(), Focus: focus, World: f.World.Clone(),
		Relations: make([]Relation, len(f.World.Bodies)), Sampled: f.Oracle.Sampled,
		Workers: WorkerTrace{f.Range.Clone()}, Recorded: h.Engine() == nil,
	}
	// The newest come first, so that they get the labels.
	for _, finding := range slices.Backward(f.Oracle.Ended) {
		if !finding.Kind.Lasting() && finding.Pair.Observer != world.Nobody {
			m.Findings = append(m.Findings, finding)
		}
	}
	for _, finding := range f.Oracle.Open {
		if finding.Pair.Observer != world.Nobody {
			m.Findings = append(m.Findings, finding)
		}
	}
	m.Editable = h.Document().Unbounded()
	if log, ok := h.Document().EventLog(); ok {
		m.HasServerEvents = log.Summary().Has.AnyEvents()
	}
	m.find(e)
	if m.Observer != world.Nobody {
		m.observe(e)
	}
	if focus.RevealMap {
		m.RevealMap = m.revealMap()
	}
	if !m.Recorded {
		m.inspect(h.Engine())
	}
	return m
}

// inspect takes what only a running Engine has.
func (m *Snapshot) inspect(e *engine.Engine) {
	if m.Selected != world.Nobody {
		m.Pawn = e.Pawn(m.Selected)
	}
	if m.Focus.TraceSolver && m.Config.Collide {
		m.Solver = e.ExplainPawn(m.Selected)
	}
	if m.Observer != world.Nobody {
		m.Client = captureClient(e, m.Observer)
	}
}

// find turns the Focus into slots, and picks the Region to show.
func (m *Snapshot) find(e document.View) {
	bodies := m.World.Bodies
	var alive bool
	if m.Observer, alive = e.Lookup(m.Focus.Observer); !alive || !bodies[m.Observer].Player {
		m.Observer = world.Nobody
	}
	region := world.Region(slices.Index(m.World.Regions, m.Focus.Region))
	eligible := func(b world.Body) bool { return b.Alive && b.Player && (!m.Focus.RegionFixed || b.Region == region) }
	if first := slices.IndexFunc(bodies, eligible); first >= 0 && m.Observer == world.Nobody && !m.Focus.ObserverFixed {
		if m.Focus.Selected == m.Focus.Observer {
			m.Focus.Selected = m.World.Entities[first].ID
		}
		m.Observer = world.Slot(first)
		m.Focus.Observer = m.World.Entities[first].ID
	}
	m.Selected, _ = e.Lookup(m.Focus.Selected)
	m.Subject, _ = e.Lookup(m.Focus.Subject)
	if m.Subject == m.Observer {
		m.Subject = world.Nobody
	}
	for _, s := range []world.Slot{m.Selected, m.Observer} {
		if s != world.Nobody {
			m.Region = bodies[s].Region
		}
	}
	if m.Focus.RegionFixed {
		m.Region = region
	}
}

func (m *Snapshot) observe(e document.View) {
	visible := e.Visible(m.Observer)
	candidates := e.Candidates(m.Observer)
	m.VisibleCount, m.CandidateCount = len(visible), len(candidates)
	m.EnterCm, m.LeaveCm = m.Config.Interest.Radii(&m.World.Entities[m.Observer].Standing)
	for _, s := range visible {
		m.Relations[s] = Seen
		if m.DistanceCm(s) > float64(m.EnterCm) {
			m.Relations[s] = HeldByBand
		}
	}
	for _, event := range e.Frame().AOI {
		if event.Observer == m.Observer {
			m.Events = append(m.Events, event)
		}
	}
	if m.Focus.Subject != "" && m.Focus.Subject != m.Focus.Observer {
		m.Answer = explain.Ask(e, m.Focus.Observer, m.Focus.Subject)
	}
	if m.Subject != world.Nobody {
		m.Rays = e.Explain(world.Pair{Observer: m.Observer, Subject: m.Subject}).Rays
	}
}

func (m *Snapshot) DistanceCm(subject world.Slot) float64 {
	return m.World.DistanceCm(world.Pair{Observer: m.Observer, Subject: subject})
}

// RangeRule is the range layer's, for the observer.
func (m *Snapshot) RangeRule() ranges.Rule { return m.Config.Rule().For(m.LeaveCm) }

func (m *Snapshot) ID(s world.Slot) string { return m.World.Entities[s].ID }

func (m *Snapshot) Cell(s world.Slot) ranges.Cell {
	return m.Config.Rule().CellOf(m.World.Bodies[s].Pos)
}

func (m *Snapshot) Shows(b *world.Body) bool { return b.Alive && b.Region == m.Region }

// RegionIndex returns the index in World.Regions of the one that is shown, or -1.
func (m *Snapshot) RegionIndex() int { return min(int(m.Region), len(m.World.Regions)-1) }

// Body returns the live entity with an id.
func (m *Snapshot) Body(id string) (world.Body, bool) {
	for s, b := range m.World.Bodies {
		if b.Alive && m.World.Entities[s].ID == id {
			return b, true
		}
	}
	return world.Body{}, false
}
