package render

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
	Observer string // whose rings and links are drawn
	Subject  string // whose pair with Observer is explained
	Selected string // one of the two: the one that keys act on
	Chosen   bool   // the user picked Observer; otherwise any player will do once it is gone

	Recompute bool // in a recording: run the engine, for what was not recorded
	Reveal    bool // shade where Selected is first seen from
	Solve     bool // follow Selected through the solver

	Region   string // to show, if InRegion; otherwise the observer's is
	InRegion bool
}

// relation is what an entity is to the observer.
type relation uint8

const (
	unseen relation = iota
	seen
	held // seen, but only because it was the tick before
)

// Moment is a copy of one tick, from one Focus. It does not change, so it can
// be drawn while the history moves on.
type Moment struct {
	Step     int
	Tick     world.Tick
	Config   engine.Config
	Focus    Focus
	World    world.World
	Pawn     solver.Traits // the selected entity's
	Recorded bool          // so it has no worker steps or clients
	Sees     int           // how many the observer does

	observer, subject, selected world.Slot // or Nobody
	region                      world.Region
	relations                   []relation // by Slot
	candidates                  int
	enterCm, leaveCm            int32           // the observer's
	answer                      *explain.Answer // nil unless there is an observer and a subject
	rays                        []interest.Sightline
	client                      *client          // nil unless the observer has one
	events                      []world.Event    // the observer's aoi events
	findings                    []oracle.Finding // those that stand, and this tick's single events
	trace                       trace
	chain                       *solver.Trace // nil unless the Focus asks for it
	sampled                     bool
	reveal                      *Overlay
	editable                    bool
	audited                     bool // it is a log with events of its own
}

// Capture copies the tick that the cursor of h is at.
func Capture(h *history.History, focus Focus) *Moment {
	step, e := h.Cursor()
	f := e.Frame()
	m := &Moment{
		Step: step, Tick: f.Tick, Config: h.Config(), Focus: focus, World: f.World.Clone(),
		relations: make([]relation, len(f.World.Bodies)), sampled: f.Oracle.Sampled,
		trace: trace{f.Range.Clone()}, Recorded: h.Engine() == nil,
	}
	// The newest come first, so that they get the labels.
	for _, finding := range slices.Backward(f.Oracle.Ended) {
		if !finding.Kind.Lasting() && finding.Pair.Observer != world.Nobody {
			m.findings = append(m.findings, finding)
		}
	}
	for _, finding := range f.Oracle.Open {
		if finding.Pair.Observer != world.Nobody {
			m.findings = append(m.findings, finding)
		}
	}
	m.editable = h.Document().Unbounded()
	if log, ok := h.Document().EventLog(); ok {
		m.audited = log.Summary().Has.AnyEvents()
	}
	m.find(e)
	if m.observer != world.Nobody {
		m.observe(e)
	}
	if focus.Reveal {
		m.reveal = m.revealMap()
	}
	if !m.Recorded {
		m.inspect(h.Engine())
	}
	return m
}

// inspect takes what only a running Engine has.
func (m *Moment) inspect(e *engine.Engine) {
	if m.selected != world.Nobody {
		m.Pawn = e.Pawn(m.selected)
	}
	if m.Focus.Solve && m.Config.Collide {
		m.chain = e.ExplainPawn(m.selected)
	}
	if m.observer != world.Nobody {
		m.client = captureClient(e, m.observer)
	}
}

// find turns the Focus into slots, and picks the Region to show.
func (m *Moment) find(e document.View) {
	bodies := m.World.Bodies
	var alive bool
	if m.observer, alive = e.Lookup(m.Focus.Observer); !alive || !bodies[m.observer].Player {
		m.observer = world.Nobody
	}
	region := world.Region(slices.Index(m.World.Regions, m.Focus.Region))
	eligible := func(b world.Body) bool { return b.Alive && b.Player && (!m.Focus.InRegion || b.Region == region) }
	if first := slices.IndexFunc(bodies, eligible); first >= 0 && m.observer == world.Nobody && !m.Focus.Chosen {
		if m.Focus.Selected == m.Focus.Observer {
			m.Focus.Selected = m.World.Entities[first].ID
		}
		m.observer = world.Slot(first)
		m.Focus.Observer = m.World.Entities[first].ID
	}
	m.selected, _ = e.Lookup(m.Focus.Selected)
	m.subject, _ = e.Lookup(m.Focus.Subject)
	if m.subject == m.observer {
		m.subject = world.Nobody
	}
	for _, s := range []world.Slot{m.selected, m.observer} {
		if s != world.Nobody {
			m.region = bodies[s].Region
		}
	}
	if m.Focus.InRegion {
		m.region = region
	}
}

func (m *Moment) observe(e document.View) {
	visible := e.Visible(m.observer)
	candidates := e.Candidates(m.observer)
	m.Sees, m.candidates = len(visible), len(candidates)
	m.enterCm, m.leaveCm = m.Config.Interest.Radii(&m.World.Entities[m.observer].Standing)
	for _, s := range visible {
		m.relations[s] = seen
		if m.distanceCm(s) > float64(m.enterCm) {
			m.relations[s] = held
		}
	}
	for _, event := range e.Frame().AOI {
		if event.Observer == m.observer {
			m.events = append(m.events, event)
		}
	}
	if m.Focus.Subject != "" && m.Focus.Subject != m.Focus.Observer {
		m.answer = explain.Ask(e, m.Focus.Observer, m.Focus.Subject)
	}
	if m.subject != world.Nobody {
		m.rays = e.Explain(world.Pair{Observer: m.observer, Subject: m.subject}).Rays
	}
}

func (m *Moment) distanceCm(subject world.Slot) float64 {
	return m.World.DistanceCm(world.Pair{Observer: m.observer, Subject: subject})
}

// rule is the range layer's, for the observer.
func (m *Moment) rule() ranges.Rule { return m.Config.Rule().For(m.leaveCm) }

func (m *Moment) id(s world.Slot) string { return m.World.Entities[s].ID }

func (m *Moment) cell(s world.Slot) ranges.Cell { return m.Config.Rule().CellOf(m.World.Bodies[s].Pos) }

func (m *Moment) shows(b *world.Body) bool { return b.Alive && b.Region == m.region }

// Region returns the index in World.Regions of the one that is shown, or -1.
func (m *Moment) Region() int { return min(int(m.region), len(m.World.Regions)-1) }

// Body returns the live entity with an id.
func (m *Moment) Body(id string) (world.Body, bool) {
	for s, b := range m.World.Bodies {
		if b.Alive && m.World.Entities[s].ID == id {
			return b, true
		}
	}
	return world.Body{}, false
}
