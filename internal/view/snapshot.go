package view

import (
	"maps"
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

// Focus says which entities the user is asking about, by id, and which optional details to
// capture.
type Focus struct {
	Observer      string // the player whose rings and links are drawn
	Subject       string // the entity whose pair with Observer is explained
	Selected      string // Observer or Subject: the entity that the keys act on
	ObserverFixed bool   // the user picked Observer; if false, another player replaces an Observer that is gone

	Recompute   bool // run the engine on a recording, to get the details that were not recorded
	RevealMap   bool // shade the places from which a player would see Selected
	Matrix      bool // copy what every player sees
	TraceSolver bool // follow Selected through the solver

	Region      string // the Region to show, if RegionFixed; otherwise the observer's Region is shown
	RegionFixed bool
}

// Relation says whether the observer sees an entity.
type Relation uint8

// The relations.
const (
	Unseen Relation = iota
	Seen
	HeldByBand // outside the enter radius or the cap, but still seen because of hysteresis
)

// Snapshot is a copy of one tick, for one Focus. It never changes, so it can be drawn while
// the history runs on another goroutine.
type Snapshot struct {
	Step         int
	Tick         world.Tick
	Config       engine.Config
	Focus        Focus
	World        world.World
	Pawn         solver.Traits // the selected entity's
	Recorded     bool          // the tick comes from a recording, so it has no worker steps or clients
	VisibleCount int           // how many entities the observer sees

	Observer, Subject, Selected world.Slot   // each may be world.Nobody
	Region                      world.Region // the Region that is shown
	Relations                   []Relation   // by Slot
	CandidateCount              int
	EnterCm, LeaveCm            int32                // the observer's
	Relevancy                   Relevancy            // of the observer; in a server's picture, by the rule that the server is judged by
	Teams                       []string             // the teams of the live entities, sorted
	Answer                      *explain.Answer      // nil unless there is an observer and a subject
	Rays                        []interest.Sightline // from the viewpoint to the subject, unless the pair skips the sight stage
	Client                      *ClientState         // nil unless the observer has one
	Events                      []world.Event        // the observer's aoi events
	Findings                    []oracle.Finding     // the open findings, and this tick's single wrong events
	Server                      *ServerState         // nil unless the picture shows what a log's own server did, and no simulation
	Workers                     WorkerTrace
	Solver                      *solver.Trace  // nil unless the Focus asks for it
	Routes                      []engine.Route // of the entities that are navigating
	Sampled                     bool           // the oracle checked only some of the players
	RevealMap                   *Overlay       // nil unless the Focus asks for it
	Matrix                      *Matrix        // nil unless the Focus asks for it
	Tiles                       *Overlay       // the picture of a level that is a tile map, or nil
	Editable                    bool           // the document is a scenario
	HasServerEvents             bool           // the document is a log that has the server's own events

	doc *document.Document // for its clock; may be nil
}

// Capture copies the tick that the cursor of h is at.
func Capture(h *history.History, focus Focus) *Snapshot {
	step, e := h.Cursor()
	f := e.Frame()
	snap := &Snapshot{
		Step: step, Tick: f.Tick, Config: h.Config(), Focus: focus, World: f.World.Clone(),
		Relations: make([]Relation, len(f.World.Bodies)), Sampled: f.Oracle.Sampled,
		Workers: WorkerTrace{f.Range.Clone()}, Recorded: h.Engine() == nil, doc: h.Document(),
	}
	// Put the newest findings first, so that they get the labels when room is short.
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
	snap.HasServerEvents = h.Document().HasServerEvents()
	// The first call of Picture may take seconds, so it is made here and not while drawing.
	if tiles := h.Document().Tiles; tiles != nil && tiles.Picture() != nil {
		snap.Tiles = &Overlay{Picture: tiles.Picture(), Area: tiles.Area}
	}
	snap.Teams = liveTeams(&snap.World)
	snap.resolveFocus(e)
	snap.Relevancy = Relevancy{Viewpoints: []world.Slot{snap.Observer}, Viewpoint: snap.Observer}
	if focus.RevealMap {
		snap.RevealMap = snap.computeRevealMap()
	}
	if h.AuditOnly() {
		snap.captureServer(e, h.Auditor())
		return snap
	}
	if snap.Observer != world.Nobody {
		snap.captureObserver(e)
	}
	if focus.Matrix {
		snap.Matrix = captureMatrix(e)
	}
	if !snap.Recorded {
		snap.captureEngineState(h.Engine())
	}
	return snap
}

// captureEngineState copies the details that a recording does not have.
func (snap *Snapshot) captureEngineState(e *engine.Engine) {
	snap.Routes = e.Routes()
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

// resolveFocus looks up the ids of the Focus, and picks the Region to show.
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
	snap.captureRelevancy(e, visible)
	for _, event := range e.Frame().AOI {
		if event.Observer == snap.Observer {
			snap.Events = append(snap.Events, event)
		}
	}
	if snap.Focus.Subject != "" && snap.Focus.Subject != snap.Focus.Observer {
		snap.Answer = explain.Ask(e, snap.Focus.Observer, snap.Focus.Subject)
	}
	if snap.Subject != world.Nobody {
		verdict := e.Explain(world.Pair{Observer: snap.Observer, Subject: snap.Subject})
		snap.Relevancy.Viewpoint = verdict.Viewpoint
		if !snap.IgnoresDistance(snap.Subject) && !snap.World.Entities[snap.Observer].XRay {
			snap.Rays = verdict.Rays
		}
	}
}

func liveTeams(w *world.World) []string {
	teams := map[string]bool{}
	for s := range w.Entities {
		if team := w.Entities[s].Team; team != "" && w.Bodies[s].Alive {
			teams[team] = true
		}
	}
	return slices.Sorted(maps.Keys(teams))
}

// RangeRule returns the range layer's rule for the observer.
func (snap *Snapshot) RangeRule() ranges.Rule { return snap.Config.Rule().For(snap.LeaveCm) }

// ID returns an entity's id.
func (snap *Snapshot) ID(s world.Slot) string { return snap.World.Entities[s].ID }

// Cell returns the Cell that an entity is in.
func (snap *Snapshot) Cell(s world.Slot) ranges.Cell {
	return snap.Config.Rule().CellOf(snap.World.Bodies[s].Pos)
}

// Shows reports whether an entity is alive and in the Region that is shown.
func (snap *Snapshot) Shows(b *world.Body) bool { return b.Alive && b.Region == snap.Region }

// RegionIndex returns the index of the shown Region in World.Regions, or -1 if there are no
// Regions.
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
