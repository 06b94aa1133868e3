package nav

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// Surroundings is what a Follower needs to know on one tick.
type Surroundings struct {
	Planner *Planner
	Scene   Scene
	Version int // it changes whenever the Scene does, which includes a door that opens or shuts
	Agent   Agent
	Rate    float64 // ticks per second

	// Solved is set if the solver will check the move. Otherwise the entity goes exactly where it is told.
	Solved bool

	// Passing returns what is near the pawn but is not in the Scene, such as moving blocks and other
	// pawns. It is called only when the pawn has stalled.
	Passing func() []world.Obstacle
}

// Follower steers one pawn to a goal. It plans again when the Scene or the Agent changes, and when
// the pawn stalls or leaves its route. A copy continues independently from the same point.
type Follower struct {
	goal    geom.Point
	speed   float64 // cm/s
	arrived bool

	route   Route // it has no Points if a plan is needed
	version int   // of the Scene that the route is for
	agent   Agent
	next    int // the index of the point that the pawn is heading for

	// The last request. The points that it passed count only if the solver let the pawn get there.
	requested   geom.Point
	nextIfMoved int
	carry       geom.Vec // the rounding remainder

	progress progress
}

// progress detects a stall, by comparing the pawn's position with a checkpoint twice a second.
type progress struct {
	next                int     // Follower.next at the checkpoint
	distance            float64 // to that point
	seconds, expectedCm float64 // since the checkpoint
	stalls              int     // how many checks in a row have failed
}

// NewFollower returns a Follower that walks to goal at speedMps metres per second.
func NewFollower(goal geom.Point, speedMps float64) Follower {
	return Follower{goal: goal, speed: speedMps * 100}
}

// Goal returns where the pawn was told to go.
func (f *Follower) Goal() geom.Point { return f.goal }

// Route returns the whole of the current route, and the index of the point that the pawn is heading for.
func (f *Follower) Route() (route Route, next int) { return f.route, f.next }

// Arrived reports whether the pawn has reached its goal. A pawn that has no route never arrives, but
// waits at the nearest point for the Scene to change.
func (f *Follower) Arrived() bool { return f.arrived }

// Blocked reports whether the pawn has been unable to move along its route for two seconds.
func (f *Follower) Blocked() bool { return f.progress.stalls >= 4 }

// Reset discards the route. Call it when the pawn is placed somewhere else.
func (f *Follower) Reset() { *f = Follower{goal: f.goal, speed: f.speed} }

// Step returns where a pawn at pos should be one tick later.
func (f *Follower) Step(pos geom.Point, s *Surroundings) geom.Point {
	if f.route.Points != nil {
		f.confirmMove(pos, s)
	}
	finished := f.route.Points != nil && f.next == len(f.route.Points)
	switch {
	case finished && f.route.Outcome == Complete:
		f.arrived = true
		return pos
	case f.route.Points == nil || f.version != s.Version || f.agent != s.Agent:
		f.plan(pos, s)
	case finished:
		// A search that gave up may get further from here, as long as the last search got anywhere.
		if first := f.route.Points[0]; f.route.Outcome == SearchLimit && groundDistance(first.Vec(), pos.Vec()) > maxCellCm {
			f.plan(pos, s)
		}
	default:
		f.checkProgress(pos, s)
	}
	return f.advance(pos, s)
}

func (f *Follower) plan(pos geom.Point, s *Surroundings) {
	f.version, f.agent = s.Version, s.Agent
	f.setRoute(pos, s.Planner.Plan(s.Scene, s.Agent, pos, f.goal))
}

func (f *Follower) setRoute(pos geom.Point, route Route) {
	f.route, f.next, f.carry = route, 0, geom.Vec{}
	if len(route.Points) > 1 && groundDistance(pos.Vec(), route.Points[0].Vec()) < 2*cornerGap {
		f.next = 1
	}
	f.setCheckpoint(pos)
}

// confirmMove counts the points that the last request passed, if the pawn really passed them.
func (f *Follower) confirmMove(pos geom.Point, s *Surroundings) {
	if f.nextIfMoved == f.next {
		return
	}
	shape := newFootprint(s.Agent.Shape)
	tolerance := shape.inner/2 + cornerGap
	if f.nextIfMoved == len(f.route.Points) {
		tolerance = 2 * cornerGap
	}
	if groundDistance(pos.Vec(), f.requested.Vec()) > tolerance {
		return
	}
	f.next = f.nextIfMoved
	passed, cheats := f.route.Points[f.next-1], s.Agent.Cheats
	falls := s.Solved && !cheats[solver.NoGravity] && !cheats[solver.NoWorld]
	if allowance := float64(s.Agent.StepCm) + float64(4*shape.outer); falls && math.Abs(pos.Vec().Z-passed.Vec().Z) > allowance {
		f.route = Route{} // the pawn is on another floor, or has not landed yet
	}
}

func (f *Follower) setCheckpoint(pos geom.Point) {
	f.progress = progress{next: f.next, distance: groundDistance(pos.Vec(), f.route.Points[f.next].Vec()), stalls: f.progress.stalls}
}

// checkProgress looks for another way if the pawn has stalled or has left its route.
func (f *Follower) checkProgress(pos geom.Point, s *Surroundings) {
	const minSeconds, minExpectedCm = 0.5, 20
	p := &f.progress
	p.seconds, p.expectedCm = p.seconds+1/s.Rate, p.expectedCm+f.speed/s.Rate
	if p.seconds < minSeconds-epsilon || p.expectedCm < minExpectedCm {
		return
	}
	radius, distance := newFootprint(s.Agent.Shape).inner, groundDistance(pos.Vec(), f.route.Points[f.next].Vec())
	if p.stalls++; f.next > p.next || p.distance-distance > min(p.expectedCm/5, radius) {
		p.stalls = 0
	}
	f.setCheckpoint(pos)

	// A search is expensive, so a pawn that stays stalled tries after 1, 2, 4 and 8 checks, and then after every 8.
	retry := p.stalls > 0 && (p.stalls&(p.stalls-1) == 0 || p.stalls%8 == 0)
	switch {
	case p.stalls > 0 && f.next == len(f.route.Points)-1 && distance < radius:
		f.next, p.stalls = len(f.route.Points), 0 // it covers the last point, and can get no nearer
	case f.route.OffLimits, retry && !f.detour(pos, s), p.stalls == 0 && f.isOffRoute(pos, radius, s):
		f.plan(pos, s)
	}
}

// isOffRoute reports whether the pawn has been pushed aside, to where something is between it and its
// next point. Such a pawn may not stall for a long time, because it slides along the obstacle.
func (f *Follower) isOffRoute(pos geom.Point, radius float64, s *Surroundings) bool {
	from, to := f.route.Points[max(f.next-1, 0)], f.route.Points[f.next]
	return groundDistance(pos.Vec(), nearestOnSegment(from.Vec(), to.Vec(), pos.Vec())) > radius &&
		!s.Planner.canHeadFor(s.Scene, s.Agent, pos, to)
}

// detour tries a short search round whatever is passing, to one of the next points of the route.
func (f *Follower) detour(pos geom.Point, s *Surroundings) bool {
	const maxNodes, maxSkipped = 2000, 2

	// A queue at a doorway soon clears, so a long detour is worthwhile only after a long wait.
	maxExtraCm := float64(1000 * f.progress.stalls)
	passing := s.Passing()
	if len(passing) == 0 {
		return false
	}
	var planner Planner // this graph is useless on a later tick, so it stays out of the shared cache
	scene := Scene{Level: s.Scene.Level, Obstacles: slices.Concat(s.Scene.Obstacles, passing)}
	for i := f.next; i < min(f.next+maxSkipped+1, len(f.route.Points)); i++ {
		detour := planner.plan(scene, s.Agent, pos, f.route.Points[i], maxNodes)
		if detour.Outcome == Complete && length(detour)-groundDistance(pos.Vec(), f.route.Points[i].Vec()) < maxExtraCm {
			rest := f.route.Points[min(i+1, len(f.route.Points)-1):] // the last point always stays
			f.setRoute(pos, Route{Points: slices.Concat(detour.Points, rest), Outcome: f.route.Outcome})
			return true
		}
	}
	return false
}

// advance returns the position that is one tick's walk further along the route.
func (f *Follower) advance(pos geom.Point, s *Surroundings) geom.Point {
	at, remaining := pos.Vec().Add(f.carry), f.speed/s.Rate
	for f.nextIfMoved = f.next; f.nextIfMoved < len(f.route.Points); f.nextIfMoved++ {
		point := f.route.Points[f.nextIfMoved].Vec()
		distance := groundDistance(at, point)
		if distance > remaining {
			at = lerp(at, point, remaining/distance)
			break
		}
		at, remaining = point, remaining-distance
		if s.Solved {
			// A tick's move is straight, so it cuts the corner. The solver slides a pawn round a small cut.
			remaining = min(remaining, newFootprint(s.Agent.Shape).inner)
		}
	}
	f.requested = at.Point()
	f.carry = at.Sub(f.requested.Vec())
	if s.Solved || s.Scene.Level == nil { // the solver decides the height, or else the entity keeps its own
		f.requested.Z, f.carry.Z = pos.Z, 0
	}
	return f.requested
}
