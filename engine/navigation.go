package engine

import (
	"maps"
	"slices"
	"unsafe"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/nav"
	"aoiviz/engine/motion"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// Navigate makes an entity walk to target at speedMps metres per second, round walls, blocks and shut
// doors, and up and down stairs. The target is on the floor that is nearest to its Z.
//
// If there is no route, the entity walks to the nearest point that it can reach, and waits there for a
// door or a block to change. It navigates until it arrives, or until the next Move or Navigate.
func Navigate(id string, target geom.Point, speedMps float64) Command {
	return Command{op: opNavigate, id: id, at: target, detail: &detail{speed: speedMps}}
}

// Route describes an entity that is carrying out a [Navigate] command.
type Route struct {
	Entity world.Slot
	Target geom.Point
	Ahead  []geom.Point // the corners that the entity has yet to pass; it must not be modified
	End    geom.Point   // where the entity will stop
	Status RouteStatus
}

// RouteStatus says whether a Route leads to its target.
type RouteStatus uint8

// The statuses.
const (
	RouteFound       RouteStatus = iota
	RouteUnreachable             // there is no way to the target, so the Route ends at the nearest point
	RouteSearchLimit             // the search gave up, so the Route ends at the nearest point that it found
	RouteBlocked                 // there is a route, but the entity has been unable to follow it for two seconds
)

func (s RouteStatus) String() string {
	return [...]string{"found", "unreachable", "search-limit", "blocked"}[s]
}

// Routes returns the Route of each entity that is navigating, in Slot order. An entity that was
// placed on the last tick has no Route until it moves again.
func (e *Engine) Routes() (routes []Route) {
	followers := e.entities.navigation.followers
	for _, s := range slices.Sorted(maps.Keys(followers)) {
		f := followers[s]
		planned, next := f.Route()
		if planned.Points == nil {
			continue
		}
		r := Route{Entity: s, Target: f.Goal(), Ahead: planned.Points[next:], End: planned.Points[len(planned.Points)-1]}
		switch {
		case planned.Outcome == nav.NoRoute:
			r.Status = RouteUnreachable
		case planned.Outcome == nav.SearchLimit:
			r.Status = RouteSearchLimit
		case f.Blocked():
			r.Status = RouteBlocked
		}
		routes = append(routes, r)
	}
	return routes
}

// navigation is the state of the entities that navigate.
type navigation struct {
	planner   *nav.Planner // clones share it, because its cache never changes a result
	followers map[world.Slot]nav.Follower

	obstacles []world.Obstacle // those that stay in place; the slice is replaced, and never modified
	version   int              // how many times obstacles has been replaced
	scratch   []world.Obstacle
}

func newNavigation() navigation {
	return navigation{planner: new(nav.Planner), followers: map[world.Slot]nav.Follower{}}
}

func (n *navigation) clone() navigation {
	return navigation{planner: n.planner, followers: maps.Clone(n.followers), obstacles: n.obstacles, version: n.version}
}

func (n *navigation) bytes() int { return len(n.followers) * 2 * int(unsafe.Sizeof(nav.Follower{})) }

func (es *entityStore) startNavigating(s world.Slot, target geom.Point, speedMps float64) {
	state := &es.states[s]
	es.movers[s], state.navigating, state.justPlaced = motion.Mover{}, true, false
	es.navigation.followers[s] = nav.NewFollower(target, speedMps)
}

func (es *entityStore) stopNavigating(s world.Slot) {
	if state := &es.states[s]; state.navigating {
		state.navigating = false
		delete(es.navigation.followers, s)
	}
}

// updateNavigationScene finds the obstacles that routes go round. It leaves out the blocks that are
// travelling, because they will be somewhere else when the entity gets there.
func (es *entityStore) updateNavigationScene() {
	n := &es.navigation
	if len(n.followers) == 0 {
		return
	}
	n.scratch = n.scratch[:0]
	for i, o := range es.world.Obstacles {
		if o.Kind == world.Block && es.isTravelling(i) {
			continue
		}
		if o.Shape.Kind == geom.Cube && es.motions[i].spinDeg != 0 { // go round all that it sweeps
			o.Shape = geom.Shape{Kind: geom.Capsule, RadiusCm: o.Shape.Footprint().ExtentCm(), HeightCm: o.Shape.TopCm()}
		}
		o.ReadAt, o.ReadYawDeg = geom.Point{}, 0
		n.scratch = append(n.scratch, o)
	}
	if !slices.Equal(n.scratch, n.obstacles) {
		n.obstacles = slices.Clone(n.scratch)
		n.version++
	}
}

// isTravelling reports whether a block has just moved, or will be somewhere else in a second.
func (es *entityStore) isTravelling(block int) bool {
	o, mover := &es.world.Obstacles[block], es.motions[block].mover
	return o.From != o.ReadAt || mover.Step(o.From, 1) != o.From
}

// navigate returns where a navigating entity wants to be at the end of this tick.
func (es *entityStore) navigate(s world.Slot, config *Config) geom.Point {
	n, state := &es.navigation, &es.states[s]
	f, next := n.followers[s], es.world.Bodies[s].Pos
	if state.justPlaced {
		f.Reset()
	} else {
		next = f.Step(next, &nav.Surroundings{
			Planner: n.planner, Scene: nav.Scene{Level: es.world.Level, Obstacles: n.obstacles}, Version: n.version,
			Agent: es.agent(s, config), Rate: config.Rate, Solved: state.isPawn,
			Passing: func() []world.Obstacle { return es.passing(s) },
		})
	}
	if n.followers[s] = f; f.Arrived() {
		es.stopNavigating(s)
	}
	return next
}

// agent describes an entity to the planner. An entity with no shape is given the route of a small pawn.
func (es *entityStore) agent(s world.Slot, config *Config) nav.Agent {
	a := nav.Agent{Shape: es.world.Entities[s].Shape, StepCm: config.Solver.StepCm, SlopeDeg: config.Solver.SlopeDeg}
	if es.world.Bodies[s].ExtentCm == 0 {
		a.Shape = geom.Shape{Kind: geom.Capsule, RadiusCm: 10, HeightCm: 50}
	}
	if es.states[s].isPawn {
		a.Traits = es.scene.Pawns[s].Traits
	}
	for cheat, on := range config.Solver.Cheats {
		a.Cheats[cheat] = a.Cheats[cheat] || on
	}
	return a
}

// passing returns, as blocks, the travelling blocks and the other pawns that are near a pawn.
func (es *entityStore) passing(s world.Slot) (blocks []world.Obstacle) {
	const nearCm = 300
	if !es.states[s].isPawn {
		return nil
	}
	w, pawn := &es.world, &es.scene.Pawns[s]
	addIfNear := func(o world.Obstacle) {
		if dx, dy := o.From.To(w.Bodies[s].Pos); o.Shape.Footprint().DistanceCm(dx, dy) < nearCm+float64(w.Bodies[s].ExtentCm) {
			blocks = append(blocks, o)
		}
	}
	for i, o := range w.Obstacles {
		if o.Kind == world.Block && es.isTravelling(i) {
			addIfNear(o)
		}
	}
	for i := range es.scene.Pawns {
		other := &es.scene.Pawns[i]
		if world.Slot(i) != s && es.states[i].isPawn && other.Space == pawn.Space && other.Priority >= pawn.Priority && !other.Cheats[solver.NoPawns] {
			addIfNear(world.Obstacle{Kind: world.Block, From: w.Bodies[i].Pos, Shape: w.Entities[i].Shape})
		}
	}
	return blocks
}
