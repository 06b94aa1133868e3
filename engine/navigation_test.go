package engine_test

import (
	"slices"
	"strconv"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/motion"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// startInRoom starts a run with the entity "a" in a square room, which has a shut door in its east wall.
func startInRoom(traits engine.Traits) *run {
	r := start(engine.DefaultConfig())
	r.step(
		wall("", world.Wall, 5, 1, 5, 5), wall("", world.Wall, 5, 5, -5, 5), wall("", world.Wall, -5, 5, -5, -5),
		wall("", world.Wall, -5, -5, 5, -5), wall("", world.Wall, 5, -5, 5, -1),
		wall("gate", world.Door, 5, -1, 5, 1), engine.SetDoor("gate", false), engine.Spawn("a", at(0, 0), traits),
	)
	return r
}

// walkerPosition returns where the entity "a" is.
func (r *run) walkerPosition() geom.Point {
	s, _ := r.Lookup("a")
	return r.Frame().World.Bodies[s].Pos
}

// wantArrival runs until no entity is navigating, and checks that "a" is then at the target.
func (r *run) wantArrival(t *testing.T, target geom.Point, maxTicks int) {
	t.Helper()
	for ; len(r.Routes()) > 0 && maxTicks > 0; maxTicks-- {
		r.step()
	}
	if got := r.walkerPosition(); got.Vec().Sub(target.Vec()).Len() > 4 || len(r.Routes()) > 0 || len(r.findings()) > 0 {
		t.Fatalf("a is at %v, want %v; routes %+v; findings %v", got, target, r.Routes(), r.findings())
	}
}

func TestNavigateWaitsForADoorAndGoesRoundTheWalls(t *testing.T) {
	cube := engine.Traits{Shape: geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{150, 60, 100}, YawDeg: 30}}
	sphere := engine.Traits{Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: 15}}
	for _, traits := range []engine.Traits{person, cube, sphere, player} {
		t.Run(traits.Shape.Kind.String(), func(t *testing.T) {
			r, target := startInRoom(traits), at(-9, 2)
			r.step(engine.Navigate("a", target, 5))
			r.idle(40)
			routes, pos := r.Routes(), r.walkerPosition()
			if len(routes) != 1 || routes[0].Status != engine.RouteUnreachable || routes[0].End != pos || pos.X > -410 || pos.X < -490 {
				t.Fatalf("behind a shut door, a is at %v with routes %+v", pos, routes)
			}
			r.step(engine.SetDoor("gate", true))
			if routes := r.Routes(); routes[0].Status != engine.RouteFound || routes[0].End != target {
				t.Fatalf("after the door opened, the route is %+v", routes[0])
			}
			r.wantArrival(t, target, 140) // the route is about 32 m, and a tick is 25 cm
		})
	}
}

func TestNavigateArrivesAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0.19, 20, 300, 1e6} {
		r, target := startInRoom(person), at(6, 3)
		r.step(engine.SetDoor("gate", true), engine.Navigate("a", target, speed))
		r.wantArrival(t, target, 12+int(9*20/speed))
	}
}

func TestNavigatePlansAgainAfterAPlacementAndEndsAtAMove(t *testing.T) {
	r, target := startInRoom(person), at(-9, 0)
	r.step(engine.Navigate("a", target, 5))
	r.step(engine.Place("a", at(9, 0)))
	r.step()
	r.wantArrival(t, target, 110)

	r.step(engine.Navigate("a", at(-30, 0), 5))
	r.step(engine.Move("a", motion.Walk(0, 1)))
	if got := r.walkerPosition(); got != at(-9.25, 0.05) || len(r.Routes()) > 0 {
		t.Errorf("after a Move, a is at %v with routes %+v", got, r.Routes())
	}
}

func TestNavigateGoesRoundWhatIsNotInThePlan(t *testing.T) {
	crate := world.Obstacle{ID: "crate", Kind: world.Block, From: at(5, 0), Shape: geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{100, 400, 200}}}
	boss := person
	boss.Pawn = solver.Traits{Priority: 1}
	for name, commands := range map[string][]engine.Command{
		"a slow block":     {engine.Build(crate, motion.Walk(-0.05, 0))},
		"a spinning block": {engine.Build(crate, motion.Mover{}), engine.Spin("crate", 90)},
		"a boss":           {engine.Spawn("boss", at(5, 0), boss)},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(engine.DefaultConfig())
			r.step(append(commands, engine.Spawn("a", at(0, 0), person), engine.Navigate("a", at(10, 0), 5))...)
			r.wantArrival(t, at(10, 0), 90)
		})
	}
}

func TestNavigateReportsABlockedDoorway(t *testing.T) {
	r := startInRoom(person)
	guard := engine.Traits{Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: 90}, Pawn: solver.Traits{Priority: 1}}
	r.step(engine.SetDoor("gate", true), engine.Spawn("guard", at(5, 0), guard), engine.Navigate("a", at(9, 0), 5))
	r.idle(100)
	if routes := r.Routes(); len(routes) != 1 || routes[0].Status != engine.RouteBlocked {
		t.Fatalf("routes = %+v, want one that is blocked", routes)
	}
	r.step(engine.Despawn("guard"))
	r.wantArrival(t, at(9, 0), 30)
}

func TestACrowdNavigatesThroughADoorway(t *testing.T) {
	commands := []engine.Command{wall("", world.Wall, 20, 1, 20, 60), wall("", world.Wall, 20, -1, 20, -60)}
	for i := range 100 {
		id, x, y := strconv.Itoa(i), float64(i%10), float64(i/10)
		commands = append(commands, engine.Spawn(id, at(x, y-5), engine.Traits{Shape: person.Shape}), engine.Navigate(id, at(40+2*x, 10+2*y), 5))
	}
	r := start(engine.DefaultConfig())
	r.step(commands...)
	for range 400 {
		r.step()
		for s, b := range r.Frame().World.Bodies {
			if b.Pos.X < 2000 && max(b.Pos.Y, -b.Pos.Y) > 700 {
				t.Fatalf("tick %d: pawn %d has slid along the wall to %v", r.next, s, b.Pos)
			}
		}
	}
	if routes := r.Routes(); len(routes) > 0 {
		t.Errorf("%d pawns have not arrived", len(routes))
	}
}

func TestNavigateStaysInTheBattleArea(t *testing.T) {
	r := start(engine.DefaultConfig())
	r.step(
		wall("", world.Boundary, -20, -20, 20, -20), wall("", world.Boundary, 20, -20, 20, 20), wall("", world.Boundary, 20, 20, -20, -20),
		engine.Spawn("a", at(0, -10), person), engine.Navigate("a", at(40, 3), 10),
	)
	r.idle(60)
	if got := r.walkerPosition(); got.Vec().Sub(at(19.6, 3).Vec()).Len() > 35 || r.Routes()[0].Status != engine.RouteUnreachable || len(r.findings()) > 0 {
		t.Errorf("a is at %v with routes %+v and findings %v", got, r.Routes(), r.findings())
	}
}

func TestACloneNavigatesInTheSameWay(t *testing.T) {
	r := startInRoom(person)
	r.step(engine.Navigate("a", at(-9, 2), 5))
	r.idle(5)
	clone := &run{Engine: r.Clone(), next: r.next}
	trail := func(r *run) (points []geom.Point) {
		for tick := range 150 {
			r.step(engine.SetDoor("gate", tick > 10))
			points = append(points, r.walkerPosition())
		}
		return points
	}
	if want, got := trail(r), trail(clone); !slices.Equal(got, want) || want[len(want)-1] != at(-9, 2) {
		t.Errorf("the clone walked %v, and the original %v", got, want)
	}
}
