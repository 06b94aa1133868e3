package engine_test

import (
	"fmt"
	"math"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/motion"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// startPair starts a run with hero at the origin and wolf x metres to the east, and returns the first events.
func startPair(x float64, wolf engine.Traits) (*run, []string) {
	r := start(engine.DefaultConfig())
	return r, r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("wolf", at(x, 0), wolf))
}

func wolfAt(x float64) engine.Command { return engine.Place("wolf", at(x, 0)) }

func TestHysteresisIsExactToTheCentimetre(t *testing.T) {
	r, first := startPair(50.01, npc)
	wantEvents(t, first)
	wantEvents(t, r.step(wolfAt(50)), "enter hero wolf")
	wantEvents(t, r.step(wolfAt(55)))
	wantEvents(t, r.step(wolfAt(55.01)), "leave hero wolf")
	wantEvents(t, r.step(wolfAt(50.01)))
}

func TestOnlyTheEndOfATickCounts(t *testing.T) {
	r, _ := startPair(49, npc)
	wantEvents(t, r.step(wolfAt(60), wolfAt(49)))
	wantEvents(t, r.step(wolfAt(60)), "leave hero wolf")
	wantEvents(t, r.step(wolfAt(49)), "enter hero wolf")
}

func TestSpawnAndDespawnInOneTickGivesNoEvents(t *testing.T) {
	r, _ := startPair(500, npc)
	wantEvents(t, r.step(engine.Spawn("moth", at(1, 1), player), engine.Despawn("moth")))
	if f := r.Frame(); len(f.Range.Relocations)+len(f.Range.Events)+len(f.Spawned)+len(f.Despawned) > 0 {
		t.Errorf("frame = %+v, want nothing sent to any replica", f)
	}
}

func TestRespawnLeavesThenEnters(t *testing.T) {
	r, _ := startPair(10, npc)
	wantEvents(t, r.step(engine.Despawn("wolf"), engine.Spawn("wolf", at(10, 0), npc)),
		"leave hero wolf", "enter hero wolf")
	frame := r.Frame()
	for i, e := range frame.Range.Events {
		if got := frame.World.Entities[e.Subject].Generation; got != int32(i+1) || e.Transition != world.Transition(i) {
			t.Errorf("range event %d is %v of generation %d", i, e.Transition, got)
		}
	}
}

func TestDespawnEndsBothSides(t *testing.T) {
	r, _ := startPair(10, player)
	wantEvents(t, r.step(engine.Despawn("wolf")), "leave hero wolf", "leave wolf hero")
}

func TestPlayersWalkingApartLeaveTogether(t *testing.T) {
	for _, heading := range headings {
		t.Run(fmt.Sprint(heading), func(t *testing.T) {
			vx, vy := 3*float64(heading[0]), 3*float64(heading[1])
			r := start(engine.DefaultConfig())
			r.step(engine.Spawn("a", at(0, 0), player), engine.Spawn("b", at(0, 0), player))
			events := r.step(engine.Move("a", motion.Walk(vx, vy)), engine.Move("b", motion.Walk(-vx, -vy)))
			for ticks := 1.0; math.Hypot(vx, vy)*2*ticks/20 <= 55; ticks++ {
				wantEvents(t, events)
				events = r.step()
			}
			wantEvents(t, events, "leave a b", "leave b a")
		})
	}
}

func TestTeleportResetsHysteresis(t *testing.T) {
	r, _ := startPair(40, npc)
	wantEvents(t, r.step(engine.Teleport("wolf", at(-49, 0))))
	wantEvents(t, r.step(wolfAt(52)))
	wantEvents(t, r.step(engine.Teleport("hero", at(0, 0))), "leave hero wolf")
}

func TestDistanceIsToTheFootprint(t *testing.T) {
	for _, c := range []struct {
		shape    geom.Shape
		entersAt float64
	}{
		{geom.Shape{Kind: geom.Sphere, RadiusCm: 60000}, 650},
		{geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}, 50.4},
		{geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{2000, 8000, 100}}, 60},
		{geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{2000, 8000, 100}, YawDeg: 90}, 90},
		{geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{2000, 2000, 100}, YawDeg: 45}, 64.14},
	} {
		r, first := startPair(c.entersAt+0.01, engine.Traits{Shape: c.shape})
		wantEvents(t, first)
		wantEvents(t, r.step(wolfAt(c.entersAt)), "enter hero wolf")
	}
}

func TestARangeTooSmallIsAMiss(t *testing.T) {
	config := configFor(ranges.A2)
	config.Ranges.RangeCells = 1
	r := start(config)
	wantEvents(t, r.step(engine.Spawn("hero", at(24, 0), player), engine.Spawn("wolf", at(60, 0), npc)))
	const cause = "36.00 m apart, but the gap in cells is 2 and grid.range is only 1"
	if found := r.findingsOn(world.LayerAOI); len(found) != 1 || found[0].Cause != cause {
		t.Errorf("findings = %+v, want one because %s", found, cause)
	}
}

func TestExplainNamesTheStageThatFailed(t *testing.T) {
	r, _ := startPair(49, npc)
	for _, c := range []struct {
		command    engine.Command
		passed     interest.Stage
		distanceCm float64
		radiusCm   int32
	}{
		{wolfAt(54), interest.Stages, 5400, 5500},
		{wolfAt(56), interest.StageDistance, 5600, 5500},
		{wolfAt(54), interest.StageDistance, 5400, 5000},
		{wolfAt(100), interest.StageCandidate, 10000, 5000},
		{wolfAt(10), interest.Stages, 1000, 5000},
		{engine.Set("wolf", engine.Traits{Standing: world.Standing{Hidden: true}}), interest.StageRelation, 1000, 5500},
		{gate(5), interest.StageSight, 1000, 5000},
		{engine.Set("wolf", engine.Traits{Standing: world.Standing{Instance: "2"}}), interest.StageWorld, 1000, 5000},
	} {
		r.step(c.command)
		v := r.Explain(world.Pair{Observer: 0, Subject: 1})
		if v.Passed != c.passed || v.DistanceCm != c.distanceCm || v.RadiusCm != c.radiusCm || v.Visible != (c.passed == interest.Stages) {
			t.Errorf("tick %d: verdict = %+v, want %+v", r.next-1, v, c)
		}
	}
}

// gate is a closed door across the x axis.
func gate(x float64) engine.Command {
	return engine.Build(world.Obstacle{ID: "gate", Kind: world.Door, From: at(x, -5), To: at(x, 5)}, motion.Mover{})
}

func TestADoorRevokesAtOnceAndResetsHysteresis(t *testing.T) {
	r, _ := startPair(49, npc)
	wantEvents(t, r.step(gate(20), engine.SetDoor("gate", true), wolfAt(52)))
	wantEvents(t, r.step(engine.SetDoor("gate", false)), "leave hero wolf")
	wantEvents(t, r.step(engine.SetDoor("gate", true)))
	wantEvents(t, r.step(wolfAt(50)), "enter hero wolf")
}

func TestSightPassesByAnEdgeOrOverALowBlock(t *testing.T) {
	block := func(s geom.Shape) engine.Command {
		return engine.Build(world.Obstacle{Kind: world.Block, From: at(10, 0), Shape: s}, motion.Mover{})
	}
	sphere := func(radiusCm int32) geom.Shape { return geom.Shape{Kind: geom.Sphere, RadiusCm: radiusCm} }
	cube := func(x, y, z int32, yaw float64) geom.Shape {
		return geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{x, y, z}, YawDeg: yaw}
	}
	for i, c := range []struct {
		obstacle engine.Command
		wolf     geom.Shape
		visible  bool
	}{
		{gate(20), geom.Shape{}, false},
		{gate(40), geom.Shape{}, false}, // touching counts
		{gate(40.01), geom.Shape{}, true},
		{gate(20), sphere(960), false}, // its tangents pass x = 20 at ±4.94 m
		{gate(20), sphere(980), true},
		{gate(20), cube(100, 1960, 100, 0), false},
		{gate(20), cube(100, 2000, 100, 0), true},
		{gate(20), cube(100, 2000, 100, 90), false},
		{block(cube(200, 200, 159, 0)), geom.Shape{}, true},
		{block(cube(200, 200, 160, 0)), geom.Shape{}, false},
		{block(sphere(79)), geom.Shape{}, true},
		{block(sphere(81)), geom.Shape{}, false},
		{block(geom.Shape{Kind: geom.Capsule, RadiusCm: 10, HeightCm: 300}), geom.Shape{}, false},
	} {
		r, _ := startPair(40, engine.Traits{Shape: c.wolf})
		if r.step(c.obstacle); (len(r.Visible(0)) == 1) != c.visible {
			t.Errorf("case %d: want visible %v", i, c.visible)
		}
	}
}

func TestOnlyPairsThatAChangeCanAffectAreChecked(t *testing.T) {
	r, _ := startPair(30, npc)
	r.step(engine.Spawn("boar", at(-30, 0), npc), gate(20))
	for i, c := range []struct {
		command engine.Command
		checked int
	}{
		{engine.SetDoor("gate", false), 0}, {wolfAt(30.01), 1}, {engine.Place("hero", at(0.01, 0)), 2}, {engine.SetDoor("gate", true), 1},
		{wolfAt(30.02), 0}, {engine.Place("hero", at(0.02, 0)), 0}, // nothing blocks sight, and the pairs are far from both radii
	} {
		if r.step(c.command); r.Frame().Work != (interest.Work{Candidates: 2, Checked: c.checked}) {
			t.Errorf("case %d: %+v, want %d checked", i, r.Frame().Work, c.checked)
		}
	}
}

func TestAPairIsInRangeOnlyWithinOneInstance(t *testing.T) {
	in := func(instance string) engine.Traits {
		return engine.Traits{Standing: world.Standing{Instance: instance}}
	}
	r, _ := startPair(5, in("raid"))
	hero := in("raid")
	hero.Player = true
	for i, c := range []struct {
		command engine.Command
		inRange int
	}{
		{wolfAt(6), 0}, {engine.Set("hero", hero), 1},
		// The range layer forgets the names of the empty instances, and must not forget the hero's.
		{engine.Set("wolf", in("a")), 0}, {engine.Set("wolf", in("b")), 0}, {engine.Set("wolf", in("c")), 0},
		{engine.Set("wolf", in("d")), 0}, {engine.Set("wolf", in("")), 0}, {engine.Set("wolf", in("raid")), 1},
	} {
		if r.step(c.command); len(r.Candidates(0)) != c.inRange || len(r.Visible(0)) != c.inRange {
			t.Errorf("step %d: the candidates are %v and the visible are %v, want %d of each", i, r.Candidates(0), r.Visible(0), c.inRange)
		}
	}
	r.wantNoFindings(t)
}

func TestNoAttackCrossesInstances(t *testing.T) {
	r, _ := startPair(5, engine.Traits{Standing: world.Standing{Instance: "raid"}})
	if r.step(engine.Attack("hero", "wolf")); r.Frame().World.Attacks[0].Landed {
		t.Error("the attack landed")
	}
	r.wantNoFindings(t)
}
