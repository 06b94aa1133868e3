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

// watch starts with hero at the origin and wolf x metres to the east.
func watch(x float64, wolf engine.Traits) (*run, []string) {
	r := start(engine.DefaultConfig())
	return r, r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("wolf", at(x, 0), wolf))
}

func wolfAt(x float64) engine.Command { return engine.Place("wolf", at(x, 0)) }

func TestHysteresisIsExactToTheCentimetre(t *testing.T) {
	r, first := watch(50.01, npc)
	wantEvents(t, first)
	wantEvents(t, r.step(wolfAt(50)), "enter hero wolf")
	wantEvents(t, r.step(wolfAt(55)))
	wantEvents(t, r.step(wolfAt(55.01)), "leave hero wolf")
	wantEvents(t, r.step(wolfAt(50.01)))
}

func TestOnlyTheEndOfATickCounts(t *testing.T) {
	r, _ := watch(49, npc)
	wantEvents(t, r.step(wolfAt(60), wolfAt(49)))
	wantEvents(t, r.step(wolfAt(60)), "leave hero wolf")
	wantEvents(t, r.step(wolfAt(49)), "enter hero wolf")
}

func TestComingAndGoingInOneTickIsSilent(t *testing.T) {
	r, _ := watch(500, npc)
	wantEvents(t, r.step(engine.Spawn("moth", at(1, 1), player), engine.Despawn("moth")))
	if f := r.Frame(); len(f.Range.Relocations)+len(f.Range.Events)+len(f.Spawned)+len(f.Despawned) > 0 {
		t.Errorf("frame = %+v, want nothing sent to any replica", f)
	}
}

func TestRespawnLeavesThenEnters(t *testing.T) {
	r, _ := watch(10, npc)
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
	r, _ := watch(10, player)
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

func TestTeleportForfeitsHysteresis(t *testing.T) {
	r, _ := watch(40, npc)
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
		r, first := watch(c.entersAt+0.01, engine.Traits{Shape: c.shape})
		wantEvents(t, first)
		wantEvents(t, r.step(wolfAt(c.entersAt)), "enter hero wolf")
	}
}

func TestARangeTooSmallIsAMiss(t *testing.T) {
	config := under(ranges.A2)
	config.Ranges.Range = 1
	r := start(config)
	wantEvents(t, r.step(engine.Spawn("hero", at(24, 0), player), engine.Spawn("wolf", at(60, 0), npc)))
	const cause = "36.00 m apart, but the gap in cells is 2 and grid.range is only 1"
	if found := r.findingsOn(world.LayerAOI); len(found) != 1 || found[0].Cause != cause {
		t.Errorf("findings = %+v, want one because %s", found, cause)
	}
}

func TestExplainNamesTheStageThatFailed(t *testing.T) {
	r, _ := watch(49, npc)
	for _, c := range []struct {
		command engine.Command
		want    interest.Verdict
	}{
		{wolfAt(54), interest.Verdict{Passed: interest.Stages, DistanceCm: 5400, RadiusCm: 5500}},
		{wolfAt(56), interest.Verdict{Passed: interest.StageDistance, DistanceCm: 5600, RadiusCm: 5500}},
		{wolfAt(54), interest.Verdict{Passed: interest.StageDistance, DistanceCm: 5400, RadiusCm: 5000}},
		{wolfAt(100), interest.Verdict{Passed: interest.StageCandidate, DistanceCm: 10000, RadiusCm: 5000}},
		{engine.Set("wolf", engine.Traits{Region: "cave"}), interest.Verdict{DistanceCm: 10000, RadiusCm: 5000}},
	} {
		r.step(c.command)
		if got := r.Explain(world.Pair{Observer: 0, Subject: 1}); got != c.want {
			t.Errorf("tick %d: verdict = %+v, want %+v", r.next-1, got, c.want)
		}
	}
}
