package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/motion"
	"aoiviz/engine/oracle"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

var randomLevels = flag.Int("levels", 12, "how many random levels to run pawns through")

var person = engine.Traits{Player: true, Shape: geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}}

func wall(id string, kind world.ObstacleKind, x0, y0, x1, y1 float64) engine.Command {
	return engine.Build(world.Obstacle{ID: id, Kind: kind, From: at(x0, y0), To: at(x1, y1), Clear: kind != world.Wall}, motion.Mover{})
}

func level(triangles ...geom.Triangle) *mesh.Mesh {
	m := &mesh.Mesh{}
	for i, t := range triangles {
		n := int32(3 * i)
		m.Vertices, m.Faces = append(m.Vertices, t[:]...), append(m.Faces, mesh.Face{Corners: [3]int32{n, n + 1, n + 2}})
	}
	return m
}

var (
	floor           = geom.Triangle{{X: -4000, Y: -2500}, {X: 4000, Y: -2500}, {Y: 5000}}
	uprightTriangle = geom.Triangle{{X: 300, Y: -900}, {X: 300, Y: 900}, {X: 300, Z: 900}}
)

// pos returns where the first entity is.
func (r *run) pos() geom.Point { return r.Frame().World.Bodies[0].Pos }

func (r *run) solverFindings() (lines []string) {
	for _, f := range r.findingsOn(world.LayerSolver) {
		lines = append(lines, fmt.Sprintf("%d-%d %v: %s", f.From, f.To, f.Kind, f.Cause))
	}
	return lines
}

// randomLevel returns a floor with random triangles of many sizes and slopes. Its commands
// add walls, doors, moving blocks, and pawns of every shape and many speeds.
func randomLevel(rng *rand.Rand) (*mesh.Mesh, []engine.Command) {
	vec := func(reach float64) geom.Vec {
		return geom.Vec{X: rng.NormFloat64() * reach, Y: rng.NormFloat64() * reach, Z: rng.NormFloat64() * reach / 3}
	}
	shape := func() geom.Shape {
		r, edge := 3+rng.Int32N(80), func() int32 { return 6 + rng.Int32N(200) }
		return geom.Shape{Kind: geom.ShapeKind(1 + rng.IntN(3)), RadiusCm: r, HeightCm: 2*r + rng.Int32N(150), SizeCm: [3]int32{edge(), edge(), edge()}, YawDeg: 360 * rng.Float64()}
	}
	triangles := []geom.Triangle{floor}
	for range 60 {
		centre, size := vec(600), 30+300*rng.Float64()
		t := geom.Triangle{centre.Add(vec(size)), centre.Add(vec(size)), centre.Add(vec(size))}
		if rng.IntN(3) == 0 {
			t[1].X, t[1].Y, t[1].Z = t[0].X, t[0].Y, t[0].Z+2*size
		}
		triangles = append(triangles, t)
	}
	var commands []engine.Command
	for i := range 9 {
		o := world.Obstacle{ID: fmt.Sprint("o", i), Kind: world.ObstacleKind(i % 3), From: vec(700).Flat().Point(), To: vec(700).Point(), Shape: shape()}
		var mover motion.Mover
		if o.Kind == world.Block {
			mover = motion.Patrol([]geom.Point{o.To, o.From}, 8*rng.Float64()).Flying(0)
		}
		commands = append(commands, engine.Build(o, mover), engine.Spin(o.ID, 40))
	}
	for i := range 30 {
		id, traits := fmt.Sprint("p", i), engine.Traits{Player: i < 3, Shape: shape(), Pawn: solver.Traits{Priority: rng.Int32N(2)}}
		speed := []float64{0.5, 5, 5, 30, 600}[i%5]
		commands = append(commands, engine.Spawn(id, vec(500).Flat().Point(), traits), engine.Move(id, motion.Patrol([]geom.Point{vec(600).Point(), vec(600).Point()}, speed)))
	}
	return level(triangles...), commands
}

func TestNoPawnPenetratesARandomLevel(t *testing.T) {
	for seed := range uint64(*randomLevels) {
		rng, config := rand.New(rand.NewPCG(seed, 5)), engine.DefaultConfig()
		var commands []engine.Command
		config.Mesh, commands = randomLevel(rng)
		r := start(config)
		r.step(commands...)
		var clone *run
		for tick := range 100 {
			door := engine.SetDoor(fmt.Sprint("o", 1+3*rng.IntN(3)), rng.IntN(2) == 0)
			if r.step(door); clone != nil {
				clone.step(door)
			} else if tick == 80 {
				clone = &run{Engine: r.Clone(), next: r.next}
			}
		}
		if !slices.Equal(r.Frame().World.Bodies, clone.Frame().World.Bodies) {
			t.Errorf("seed %d: the clone diverged", seed)
		}
		for _, f := range r.findings() {
			if f.Kind != oracle.OutOfBounds {
				t.Errorf("seed %d, tick %d: %v %v: %s", seed, f.From, f.Layer, f.Kind, f.Cause)
			}
		}
	}
}

func TestTheOracleCatchesAPawnThatCheats(t *testing.T) {
	cheat := person
	cheat.Pawn.Cheats[solver.NoWorld] = true
	for speed, want := range map[float64][]string{
		5:   {"10-12 penetration: a is inside level triangle 2", "22-24 penetration: a is inside wall w"},
		100: {"1-1 penetration: a went through wall w"},
	} {
		config := engine.DefaultConfig()
		config.Mesh = level(floor, uprightTriangle)
		r := start(config)
		r.step(wall("w", world.Wall, 6, -9, 6, 9), engine.Spawn("a", at(0, 0), cheat), engine.Move("a", motion.Walk(speed, 0)))
		r.idle(30)
		wantEvents(t, r.solverFindings(), want...)
	}
}

func TestLeavingTheWorldOrTheBattleAreaIsReported(t *testing.T) {
	config := engine.DefaultConfig()
	config.Mesh = level(floor)
	r := start(config)
	r.step(engine.Spawn("a", at(0, -24), person), engine.Move("a", motion.Walk(0, -5)))
	r.idle(100)
	if z := r.pos().Z; z != -1000 {
		t.Errorf("z = %d, want it held 10 m down", z)
	}
	r.step(engine.Teleport("a", at(0, 0)))
	if f := r.findings(); len(f) != 1 || f[0].Kind != oracle.OutOfBounds || !f[0].Healed || f[0].To != 100 {
		t.Errorf("findings = %+v", f)
	}

	r = start(engine.DefaultConfig())
	r.step(wall("", world.Boundary, -9, -9, 3, -9), wall("", world.Boundary, 3, -9, 3, 9), wall("", world.Boundary, 3, 9, -9, -9),
		engine.Spawn("a", at(0, 0), person), engine.Spawn("b", at(9, 0), person), engine.Move("a", motion.Walk(5, 0)))
	r.idle(20)
	if v := r.Explain(world.Pair{Subject: 1}); r.pos() != at(2.59, 0) || !v.Visible || len(r.findings()) > 0 {
		t.Errorf("at %v, seeing out: %v, with %v", r.pos(), v.Visible, r.findings())
	}
	r.step(engine.Cheat("a", solver.Cheats{solver.NoWorld: true}))
	r.idle(5)
	wantEvents(t, r.solverFindings(), "21-23 penetration: a is inside the edge of the battle area", "22-26 out-of-bounds: a crossed the edge of the battle area")
}

func TestAPawnInAClosingDoorIsPushedOutWithNoFinding(t *testing.T) {
	r := start(engine.DefaultConfig())
	r.step(wall("gate", world.Door, 0.1, -2, 0.1, 2), engine.Spawn("a", at(0, 0), person))
	r.idle(2)
	r.step(engine.SetDoor("gate", false))
	pushed := r.pos()
	r.step(engine.Place("a", at(0.2, 0)))
	placed := r.pos()
	if r.idle(1); pushed != at(-0.31, 0) || placed != at(0.2, 0) || r.pos() != at(0.51, 0) || len(r.findings()) > 0 {
		t.Errorf("at %v, %v, %v, with %v", pushed, placed, r.pos(), r.findings())
	}
}

func TestOnlyPawnsInOneSpaceCollide(t *testing.T) {
	elsewhere, region := person, person
	elsewhere.Instance, region.Region = "raid", "cave"
	off := engine.DefaultConfig()
	off.Collide = false
	for name, c := range map[string]struct {
		config engine.Config
		other  engine.Traits
		wantX  float64
	}{
		"a pawn": {engine.DefaultConfig(), person, 3.1}, "a point": {engine.DefaultConfig(), npc, 5},
		"another instance": {engine.DefaultConfig(), elsewhere, 5}, "another region": {engine.DefaultConfig(), region, 5}, "off": {off, person, 5},
	} {
		r := start(c.config)
		r.step(engine.Spawn("a", at(0, 0), person), engine.Spawn("b", at(2, 0), c.other))
		r.step(engine.Move("a", motion.Walk(5, 0)))
		if r.idle(19); r.pos() != at(c.wantX, 0) {
			t.Errorf("%s: at %v", name, r.pos())
		}
	}
}

func TestLevelTrianglesBlockSight(t *testing.T) {
	config := engine.DefaultConfig()
	config.Mesh = level(floor, uprightTriangle)
	r := start(config)
	wantEvents(t, r.step(engine.Spawn("a", at(0, 0), person), engine.Spawn("b", at(6, 0), npc)))
	if ray := r.Explain(world.Pair{Subject: 1}).Rays[0]; !ray.Stopped || ray.Face != 1 || ray.Share != 0.5 {
		t.Errorf("the ray is %+v", ray)
	}
	wantEvents(t, r.step(engine.Place("b", geom.Point{X: 600, Z: 1600})), "enter a b")
	wantEvents(t, r.step(engine.Place("b", geom.Point{X: 100, Z: -300})), "leave a b")
	if len(r.findings()) > 0 {
		t.Errorf("findings = %v", r.findings())
	}
}
