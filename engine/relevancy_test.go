package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/motion"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

func npcWith(s world.Standing) engine.Traits { return engine.Traits{Standing: s} }

func playerWith(s world.Standing) engine.Traits { return engine.Traits{Player: true, Standing: s} }

// at3 returns a point given in metres, with a height.
func atXZ(x, z float64) geom.Point {
	p := at(x, 0)
	p.Z, _ = geom.Cm(z)
	return p
}

// startRules starts a run whose interest settings are changed by change, which may be nil.
func startRules(change func(*interest.Config)) *run {
	config := engine.DefaultConfig()
	if change != nil {
		change(&config.Interest)
	}
	return start(config)
}

// wantSeen runs one tick, and checks the sorted ids that hero then sees.
func (r *run) wantSeen(t *testing.T, want string, commands ...engine.Command) {
	t.Helper()
	r.step(commands...)
	hero, _ := r.Lookup("hero")
	var ids []string
	for _, s := range r.Visible(hero) {
		ids = append(ids, r.Frame().ID(s))
	}
	if slices.Sort(ids); strings.Join(ids, " ") != want {
		t.Errorf("tick %d: hero sees %q, want %q", r.next-1, ids, want)
	}
}

func (r *run) wantAt(t *testing.T, id string, want geom.Point) {
	t.Helper()
	if s, _ := r.Lookup(id); r.Frame().World.Bodies[s].Pos != want {
		t.Errorf("tick %d: %s is at %v, want %v", r.next-1, id, r.Frame().World.Bodies[s].Pos, want)
	}
}

func wallAcross(x float64) engine.Command {
	return engine.Build(world.Obstacle{From: at(x, -500), To: at(x, 500)}, motion.Mover{})
}

func TestSeenWithinReplacesTheEnterRadius(t *testing.T) {
	for _, strategy := range ranges.Strategies() {
		r := start(configFor(strategy))
		r.wantSeen(t, "tower", engine.Spawn("hero", at(0, 0), player),
			engine.Spawn("tower", at(119, 0), npcWith(world.Standing{SeenWithinCm: 12000})),
			engine.Spawn("coin", at(16, 0), npcWith(world.Standing{SeenWithinCm: 1500})))
		r.wantSeen(t, "coin tower", engine.Place("tower", at(125, 0)), engine.Place("coin", at(15, 0)))
		r.wantSeen(t, "coin", engine.Place("tower", at(125.01, 0)), engine.Place("coin", at(20, 0)))
		r.wantSeen(t, "", engine.Place("tower", at(120.01, 0)), engine.Teleport("coin", at(16, 0)))
	}
}

func TestShapesMeasureDistance(t *testing.T) {
	for shape, want := range map[interest.Shape]string{interest.Circle: "edge high top", interest.Square: "corner edge high top", interest.Sphere: "edge top"} {
		startRules(func(c *interest.Config) { c.Shape = shape }).wantSeen(t, want, engine.Spawn("hero", at(0, 0), player),
			engine.Spawn("corner", at(50, -50), npc), engine.Spawn("edge", at(-50, 0), npc), engine.Spawn("outside", at(50.01, 0), npc),
			engine.Spawn("top", atXZ(30, 40), npc), engine.Spawn("high", atXZ(30, 40.01), npc))
	}
}

func TestVerticalLimitsTheGapInHeight(t *testing.T) {
	config := engine.DefaultConfig()
	config.Interest.VerticalCm, config.Collide = 4000, false
	pillar := engine.Traits{Shape: geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{100, 100, 8000}}}
	r := start(config)
	r.wantSeen(t, "pillar", engine.Spawn("hero", at(0, 0), player),
		engine.Spawn("miner", atXZ(10, -120), npc), engine.Spawn("pillar", atXZ(10, -120), pillar))
	r.wantSeen(t, "miner pillar", engine.Place("miner", atXZ(10, -40)))
	r.wantSeen(t, "miner pillar", engine.Place("miner", atXZ(10, -45)))
	r.wantSeen(t, "pillar", engine.Place("miner", atXZ(10, -45.01)))
}

func TestAlwaysAppliesToItsAudience(t *testing.T) {
	far := func(id string, s world.Standing) engine.Command { return engine.Spawn(id, at(5000, 0), npcWith(s)) }
	r := startRules(nil)
	r.wantSeen(t, "all flag pet", wallAcross(10), engine.Spawn("hero", at(0, 0), playerWith(world.Standing{Team: "red"})),
		far("all", world.Standing{Always: world.AlwaysAll}),
		far("flag", world.Standing{Always: world.AlwaysTeam, Team: "red"}),
		far("enemy", world.Standing{Always: world.AlwaysTeam, Team: "blue"}),
		far("raid", world.Standing{Always: world.AlwaysParty, Party: "raid"}),
		far("pet", world.Standing{Always: world.AlwaysOwner, Owner: "hero"}),
		far("hidden", world.Standing{Always: world.AlwaysAll, Hidden: true}),
		far("elsewhere", world.Standing{Always: world.AlwaysAll, Instance: "2"}))
	r.wantSeen(t, "all enemy pet raid", engine.Set("hero", playerWith(world.Standing{Team: "blue", Party: "raid"})))
	r.wantSeen(t, "enemy raid", engine.Set("all", npc), engine.Despawn("pet"))
}

func TestAPlayerSeesFromItsCamera(t *testing.T) {
	for _, strategy := range ranges.Strategies() {
		r := start(configFor(strategy))
		camera := engine.Spawn("camera", at(300, 0), npcWith(world.Standing{EnterCm: 1200, LeaveCm: 1400}))
		r.wantSeen(t, "camera wolf", engine.Spawn("hero", at(0, 0), playerWith(world.Standing{Eyes: world.NewIDList("camera")})), camera,
			engine.Spawn("wolf", at(312, 0), npc), engine.Spawn("bat", at(300, 13), npc),
			engine.Spawn("rogue", at(301, 0), npcWith(world.Standing{Hidden: true})))
		r.wantSeen(t, "camera wolf", engine.Place("wolf", at(314, 0)), engine.Teleport("hero", at(1, 0)))
		r.wantSeen(t, "camera", engine.Teleport("camera", at(300, 0)))
		r.wantSeen(t, "camera wolf", engine.Place("wolf", at(310, 0)))
		r.wantSeen(t, "", engine.Despawn("camera"))
		r.wantSeen(t, "camera wolf", camera)
	}
}

func TestDistanceAndSightMustPassFromOneViewpoint(t *testing.T) {
	hero := world.Standing{Eyes: world.NewIDList("ward")}
	r := startRules(nil)
	r.wantSeen(t, "ward", wallAcross(10), engine.Spawn("hero", at(0, 0), playerWith(hero)), engine.Spawn("ward", at(80, 0), npc), engine.Spawn("wolf", at(20, 0), npc))
	hero.XRay = true
	r.wantSeen(t, "ward wolf", engine.Set("hero", playerWith(hero)))
}

func TestSharedVisionIsNotTransitive(t *testing.T) {
	red := world.Standing{Team: "red"}
	r := startRules(func(c *interest.Config) { c.Shared = interest.ShareTeam })
	r.wantSeen(t, "scout wolf", engine.Spawn("hero", at(0, 0), playerWith(red)),
		engine.Spawn("scout", at(300, 0), playerWith(world.Standing{Team: "red", Eyes: world.NewIDList("ward")})), engine.Spawn("wolf", at(340, 0), npc),
		engine.Spawn("ward", at(900, 0), npc), engine.Spawn("banner", at(600, 0), npcWith(red)))
	r.wantSeen(t, "", engine.Set("scout", playerWith(world.Standing{Team: "red", Instance: "2"})))
}

func TestSubjectsThatTradePlacesAtTheCapDoNotFlicker(t *testing.T) {
	r := startRules(func(c *interest.Config) { c.Cap = 2 })
	r.wantSeen(t, "a flag near rider", engine.Spawn("hero", at(0, 0), player), engine.Spawn("near", at(5, 0), npc),
		engine.Spawn("b", at(0, 30), npc), engine.Spawn("a", at(30, 0), npc), // a tie goes by id
		engine.Spawn("flag", at(1, 0), npcWith(world.Standing{Always: world.AlwaysAll})), engine.Spawn("rider", at(5, 0), npcWith(world.Standing{Parent: "near"})))
	for i := range 10 {
		swing := float64(2 - i%2*4)
		wantEvents(t, r.step(engine.Place("a", at(30+swing, 0)), engine.Place("b", at(0, 30-swing))))
	}
	wantEvents(t, r.step(engine.Place("a", at(33, 0)), engine.Place("b", at(0, 27))), "leave hero a", "enter hero b")
	wantEvents(t, r.step(engine.Set("hero", playerWith(world.Standing{Cap: 3}))), "enter hero a")
}

func TestAParentEntersBeforeItsChildAndLeavesAfterIt(t *testing.T) {
	r := startRules(nil)
	wantEvents(t, r.step(engine.Spawn("hero", at(0, 0), player),
		engine.Spawn("sword", at(60, 0), npcWith(world.Standing{Parent: "rider", SeenWithinCm: 100})),
		engine.Spawn("horse", at(60, 0), npc),
		engine.Spawn("rider", at(60, 0), npcWith(world.Standing{Parent: "horse", SeenWithinCm: 20000}))))
	wantEvents(t, r.step(engine.Place("horse", at(50, 0))), "enter hero horse", "enter hero rider", "enter hero sword")
	wantEvents(t, r.step(engine.Place("horse", at(56, 0))), "leave hero sword", "leave hero rider", "leave hero horse")
	wantEvents(t, r.step(engine.Place("horse", at(50, 0))), "enter hero horse", "enter hero rider", "enter hero sword")
	wantEvents(t, r.step(engine.Despawn("horse"), engine.Despawn("rider")), "leave hero sword", "leave hero rider", "leave hero horse")
}

func TestAChildKeepsItsOffsetUntilItsParentDespawns(t *testing.T) {
	capsule := engine.Traits{Shape: geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}}
	rider := capsule
	rider.Parent = "horse"
	r := startRules(nil)
	r.step(engine.Spawn("rider", atXZ(5, 1.5), rider), engine.Spawn("horse", at(5, 0), capsule),
		engine.Move("horse", motion.Walk(20, 0)), engine.Move("rider", motion.Walk(0, 20)))
	r.wantAt(t, "horse", at(6, 0)) // the rider does not push it
	r.wantAt(t, "rider", atXZ(6, 1.5))
	r.step(engine.Teleport("horse", at(100, 0)))
	r.wantAt(t, "rider", atXZ(100, 1.5))
	r.step(engine.Place("rider", atXZ(100, 3)))
	r.Engine = r.Clone()
	r.step()
	r.wantAt(t, "rider", atXZ(101, 3))

	r.step(engine.Despawn("horse"), engine.Spawn("horse", at(0, 0), capsule))
	r.idle(39)
	r.wantAt(t, "rider", at(101, 40)) // it has walked and fallen
}

func TestNoCarryLeavesAChildWhereItWasPlaced(t *testing.T) {
	config := engine.DefaultConfig()
	config.NoCarry = true
	r := start(config)
	r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("horse", at(90, 0), npc), engine.Spawn("rider", at(90, 0), npcWith(world.Standing{Parent: "horse"})))
	r.wantSeen(t, "horse rider", engine.Place("horse", at(10, 0)))
	r.wantAt(t, "rider", at(90, 0))
}

// A log can supply links that a scenario would refuse.
func TestInvalidLinksAreIgnored(t *testing.T) {
	commands := []engine.Command{
		engine.Spawn("a", at(1, 0), npcWith(world.Standing{Parent: "b"})), engine.Spawn("b", at(2, 0), npcWith(world.Standing{Parent: "a"})),
		engine.Spawn("own", at(3, 0), npcWith(world.Standing{Parent: "own"})), engine.Spawn("stray", at(4, 0), npcWith(world.Standing{Parent: "unknown"})),
	}
	var eyes []string
	for i := range world.MaxEyes + 6 {
		eyes = append(eyes, fmt.Sprint(i))
		commands = append(commands, engine.Spawn(eyes[i], at(900, 0), npcWith(world.Standing{Parent: fmt.Sprint(i - 1), Hidden: true})))
	}
	r := startRules(nil)
	r.wantSeen(t, "a b own stray", append(commands, engine.Spawn("hero", at(0, 0), playerWith(world.Standing{Eyes: world.NewIDList(eyes...)})))...)
	hero, _ := r.Lookup("hero")
	if w := r.Frame().World; len(w.Children()) != world.MaxParentDepth || len(w.Eyes(hero)) != world.MaxEyes {
		t.Errorf("%d children and %d eyes", len(w.Children()), len(w.Eyes(hero)))
	}
}

func TestDistantPairsCountAgainstTheMemoryLimit(t *testing.T) {
	for _, s := range []world.Standing{{}, {Always: world.AlwaysAll}, {Team: "red"}} {
		config := engine.DefaultConfig()
		config.MemoryBytes, config.Interest.Shared = 1e6, interest.ShareTeam
		var commands []engine.Command
		for i := range 200 {
			commands = append(commands, engine.Spawn(fmt.Sprint(i), at(float64(1000*i), 0), playerWith(s)))
		}
		if err := engine.New(config).Step(0, commands).Err; (err != nil) != (s != world.Standing{}) {
			t.Errorf("%+v: %v", s, err)
		}
	}
}
