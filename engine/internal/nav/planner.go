package nav

import (
	"math"
	"slices"
	"sync"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// These limits bound a Planner's time and memory. A node takes about 200 bytes, with its cells and edges.
const (
	maxSearchNodes = 400_000 // the most that one search visits
	maxCachedNodes = 800_000 // the most that are kept between searches
	maxGraphs      = 16
)

// Scene is what a route must go round. A Planner keeps the Obstacles, so they must not change.
type Scene struct {
	Level     *mesh.Level // if nil, the floor is the plane z = 0
	Obstacles []world.Obstacle
}

// sameLayout reports whether two Scenes differ only in which doors are open.
func (s Scene) sameLayout(other Scene) bool {
	return s.Level == other.Level && slices.EqualFunc(s.Obstacles, other.Obstacles, func(a, b world.Obstacle) bool {
		a.Clear = b.Clear
		return a == b
	})
}

// Agent is everything about a pawn that decides where it can go.
type Agent struct {
	Shape geom.Shape
	solver.Traits
	StepCm   int32
	SlopeDeg float64
}

func (a *Agent) collidesWith(o *world.Obstacle) bool {
	if o.Kind != world.Block {
		return !a.Cheats[solver.NoWorld]
	}
	return o.Shape.Kind != geom.NoShape && !a.Cheats[solver.NoBlocks] && (!o.Ranked || a.Priority <= o.Priority)
}

// Route is the result of a search.
type Route struct {
	Points  []geom.Point // from the start to the end; never empty, and never modified
	Outcome Outcome

	// OffLimits is set if the pawn starts on a floor that its traversals forbid. The solver lets such a
	// pawn walk anywhere, so the route ignores the traversals, and is valid only until the pawn is on an
	// allowed floor.
	OffLimits bool
}

// length returns the length of a Route, seen from above.
func length(r Route) (cm float64) {
	for i, p := range r.Points[1:] {
		cm += groundDistance(r.Points[i].Vec(), p.Vec())
	}
	return cm
}

// Outcome says where a Route ends.
type Outcome uint8

// The outcomes.
const (
	Complete    Outcome = iota // at the goal, or touching it if the goal is beside a wall
	NoRoute                    // at the reachable point that is nearest to the goal
	SearchLimit                // at the nearest point that the search found before it gave up
)

// Planner finds routes, and caches the graphs that it builds. The zero Planner is ready to use.
// Goroutines may share a Planner.
type Planner struct {
	mu     sync.Mutex
	graphs []*graph // the most recently used is first
}

// Plan returns a short route from start to goal. The goal is on the floor that is nearest to its height.
func (p *Planner) Plan(scene Scene, agent Agent, start, goal geom.Point) Route {
	return p.plan(scene, agent, start, goal, maxSearchNodes)
}

func (p *Planner) plan(scene Scene, agent Agent, start, goal geom.Point, maxNodes int) (route Route) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.evict()
	g := p.graphFor(scene, agent)
	floor, _, found := g.collider.floorBelow(start.Vec())
	if route.OffLimits = found && !floor.allowed; route.OffLimits {
		agent.Traverse = solver.Traversals{}
		g = p.graphFor(scene, agent)
	}
	live := g.collider.withDoors(scene)
	s := search{graph: g, live: live, start: live.placeStart(start.Vec())}
	target := live.onNearestFloor(goal.Vec())
	s.goal, _ = live.place(target, live.outer+cornerGap)

	var path []geom.Vec
	if path, route.Outcome = s.run(maxNodes); route.Outcome != Complete {
		path = live.approach(path, target)
		if end := path[len(path)-1]; groundDistance(end, target) < live.inner && math.Abs(end.Z-target.Z) <= live.step {
			route.Outcome = Complete // the pawn covers the goal
		}
	}
	path = live.pullString(path)
	live.tighten(path)
	for _, at := range live.drape(path) {
		route.Points = append(route.Points, at.Point())
	}
	return route
}

// canHeadFor reports whether a pawn can walk almost straight to a point of a route.
func (p *Planner) canHeadFor(scene Scene, agent Agent, pos, point geom.Point) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.evict()
	c := p.graphFor(scene, agent).collider.withDoors(scene)
	_, ok := c.connect(nil, c.placeStart(pos.Vec()), c.placeStart(point.Vec()))
	return ok
}

// placeStart returns where the route of a pawn at a position starts. The solver lets a pawn stand
// where the collider does not, such as on the rim of a ledge, so the route may start a little way off.
func (c *collider) placeStart(at geom.Vec) geom.Vec {
	for _, offset := range [9]geom.Vec{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
		if start, fits := c.place(at.Add(offset.Unit().Scale(c.inner)), c.outer+cornerGap); fits {
			return start
		}
	}
	if _, below, found := c.floorBelow(at); found { // the pawn is falling
		at, _ = c.place(below, c.outer+cornerGap)
	}
	return at
}

// onNearestFloor moves a position to the nearest floor that is below it, or not far above it.
func (c *collider) onNearestFloor(at geom.Vec) geom.Vec {
	nearest, least := at, math.Inf(1)
	for _, f := range c.floorsAt(at) {
		p := f.plane()
		point := p.project(at)
		if rise := point.Z - at.Z; math.Abs(rise) < least && rise <= c.height {
			nearest, least = point, math.Abs(rise)
		}
	}
	return nearest
}

func (p *Planner) graphFor(scene Scene, agent Agent) *graph {
	var g *graph
	if i := slices.IndexFunc(p.graphs, func(g *graph) bool { return g.agent == agent && g.scene.sameLayout(scene) }); i >= 0 {
		g = p.graphs[i]
		p.graphs = slices.Delete(p.graphs, i, i+1)
	} else {
		g = newGraph(scene, agent)
	}
	p.graphs = slices.Insert(p.graphs, 0, g)
	return g
}

// evict drops the least recently used graphs that are over the limits.
func (p *Planner) evict() {
	nodes := 0
	for i, g := range p.graphs {
		if nodes += g.size(); nodes > maxCachedNodes || i == maxGraphs {
			p.graphs = slices.Delete(p.graphs, i, len(p.graphs))
			return
		}
	}
}
