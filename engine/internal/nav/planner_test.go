package nav

import (
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

func capsule(radiusCm int32) Agent {
	return Agent{Shape: geom.Shape{Kind: geom.Capsule, RadiusCm: radiusCm, HeightCm: 180}, StepCm: 40, SlopeDeg: 50}
}

func wall(x0, y0, x1, y1 int32) world.Obstacle {
	return world.Obstacle{From: geom.Point{X: x0, Y: y0}, To: geom.Point{X: x1, Y: y1}}
}

// room returns a square of walls round the origin, with a gap in the middle of its east side.
func room(gapCm int32) []world.Obstacle {
	return []world.Obstacle{
		wall(513, gapCm/2+7, 513, 500), wall(513, 500, -500, 500), wall(-500, 500, -500, -500),
		wall(-500, -500, 513, -500), wall(513, -500, 513, 7-gapCm/2),
	}
}

// builder makes a level from quads.
type builder struct {
	mesh.Mesh
	area int32
}

func (b *builder) quad(corners ...geom.Vec) {
	n := int32(len(b.Vertices))
	b.Vertices = append(b.Vertices, corners...)
	b.Faces = append(b.Faces, mesh.Face{Corners: [3]int32{n, n + 1, n + 2}, Area: b.area}, mesh.Face{Corners: [3]int32{n, n + 2, n + 3}, Area: b.area})
}

// floor adds a rectangle whose height goes from z0 at x0 to z1 at x1.
func (b *builder) floor(x0, y0, x1, y1, z0, z1 float64) {
	b.quad(geom.Vec{X: x0, Y: y0, Z: z0}, geom.Vec{X: x1, Y: y0, Z: z1}, geom.Vec{X: x1, Y: y1, Z: z1}, geom.Vec{X: x0, Y: y1, Z: z0})
}

// stairs adds stairs that rise along X from (x, 0), and are 2 m wide.
func (b *builder) stairs(x, tread, rise float64, count int) {
	for i := range count {
		x, z := x+float64(i)*tread, float64(i)*rise
		b.floor(x, 0, x, 200, z, z+rise)
		b.floor(x, 0, x+tread, 200, z+rise, z+rise)
	}
}

func wantEnd(t *testing.T, r Route, outcome Outcome, end geom.Point, toleranceCm float64) {
	t.Helper()
	if last := r.Points[len(r.Points)-1]; r.Outcome != outcome || last.Vec().Sub(end.Vec()).Len() > toleranceCm {
		t.Fatalf("outcome %d at %v, want %d at %v", r.Outcome, last, outcome, end)
	}
}

func wantClearOfWalls(t *testing.T, r Route, walls []world.Obstacle, radius float64) {
	t.Helper()
	var bounds []geom.Rect
	for _, w := range walls {
		bounds = append(bounds, w.Bounds())
	}
	for i, b := range r.Points[1:] {
		a := r.Points[i]
		near := geom.Around(a, 100).Union(geom.Around(b, 100))
		for j := range walls {
			w := &walls[j]
			if box := &bounds[j]; box.Min.X > near.Max.X || box.Max.X < near.Min.X || box.Min.Y > near.Max.Y || box.Max.Y < near.Min.Y {
				continue
			}
			if d := (polygon{w.From.Vec(), w.To.Vec()}).distance(a.Vec(), b.Vec()); d < radius {
				t.Fatalf("the walk from %v to %v is %.1f cm from the wall at %v", a, b, d, w.From)
			}
		}
	}
}

func TestAPawnPassesOnlyAGapThatFitsIt(t *testing.T) {
	cube := func(x, y int32, yaw float64) Agent {
		a := capsule(0)
		a.Shape = geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{x, y, 100}, YawDeg: yaw}
		return a
	}
	for _, test := range []struct {
		name  string
		agent Agent
		gapCm int32
		want  Outcome
	}{
		{"capsule", capsule(40), 86, Complete}, {"capsule", capsule(40), 78, NoRoute},
		{"giant", capsule(200), 410, Complete}, {"giant", capsule(200), 390, NoRoute},
		{"cube", cube(200, 80, 0), 86, Complete}, {"turned cube", cube(200, 80, 90), 190, NoRoute},
	} {
		route := new(Planner).Plan(Scene{Obstacles: room(test.gapCm)}, test.agent, geom.Point{Y: 200}, geom.Point{X: -2000})
		if route.Outcome != test.want {
			t.Errorf("%s in a gap of %d cm: outcome %d, want %d", test.name, test.gapCm, route.Outcome, test.want)
		}
	}
}

func TestAShutDoorLeavesTheNearestPoint(t *testing.T) {
	var p Planner
	goal := geom.Point{X: -2000, Y: 123}
	for _, open := range []bool{false, true, false} {
		door := wall(513, -93, 513, 107)
		door.Kind, door.Clear = world.Door, open
		if route := p.Plan(Scene{Obstacles: append(room(200), door)}, capsule(40), geom.Point{}, goal); open {
			wantEnd(t, route, Complete, goal, 0)
		} else {
			wantEnd(t, route, NoRoute, geom.Point{X: -459, Y: 123}, 35)
		}
	}
	if len(p.graphs) != 1 {
		t.Errorf("%d graphs were built, but a door should not need a new graph", len(p.graphs))
	}
}

func TestBlocks(t *testing.T) {
	block := func(z, height int32) world.Obstacle {
		return world.Obstacle{Kind: world.Block, From: geom.Point{Z: z}, Shape: geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{200, 600, height}}}
	}
	ranked, round := block(0, 200), world.Obstacle{Kind: world.Block, Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: 300}}
	ranked.Ranked, ranked.Priority = true, -1
	for _, test := range []struct {
		name     string
		block    world.Obstacle
		shortest float64
	}{
		{"tall", block(0, 200), 2126}, {"just over a step", block(0, 45), 2126}, {"round", round, 2117},
		{"low", block(0, 30), 2000}, {"overhead", block(190, 50), 2000}, {"of lower priority", ranked, 2000},
	} {
		route := new(Planner).Plan(Scene{Obstacles: []world.Obstacle{test.block}}, capsule(40), geom.Point{X: -1000}, geom.Point{X: 1000})
		if got := length(route); route.Outcome != Complete || got < test.shortest-5 || got > 1.03*test.shortest {
			t.Errorf("%s: outcome %d after %.0f cm, want about %.0f cm", test.name, route.Outcome, got, test.shortest)
		}
	}
}

func TestFloorsAboveFloors(t *testing.T) {
	for _, test := range []struct {
		name  string
		build func(*builder) // a way up to the height 300 at x = 0
		want  Outcome
	}{
		{"stairs", func(b *builder) { b.stairs(-450, 30, 20, 15) }, Complete},
		{"steep stairs", func(b *builder) { b.stairs(-240, 30, 37.5, 8) }, Complete},
		{"high steps", func(b *builder) { b.stairs(-600, 100, 50, 6) }, NoRoute},
		{"ramp", func(b *builder) { b.floor(-300, 0, 0, 200, 0, 300) }, Complete},
		{"ramp that starts underground", func(b *builder) { b.floor(-900, 0, 0, 200, -150, 300) }, Complete},
		{"steep ramp", func(b *builder) { b.floor(-200, 0, 0, 200, 0, 300) }, NoRoute},
		{"low ceiling", func(b *builder) {
			b.floor(-600, 0, 0, 200, 0, 300)
			b.floor(-100, -100, 0, 300, 420, 420)
		}, NoRoute},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := new(builder)
			b.floor(-1000, -600, 1000, 600, 0, 0)
			b.floor(0, -600, 1000, 600, 300, 300)
			test.build(b)
			start, end := geom.Point{X: 500, Y: -300}, geom.Point{X: 500, Y: -300, Z: 300}
			route := new(Planner).Plan(Scene{Level: b.Level(50)}, capsule(40), start, end)
			if test.want == NoRoute {
				end = start
			}
			wantEnd(t, route, test.want, end, 0)
		})
	}
}

func TestTraversalsKeepARouteOnTheBridge(t *testing.T) {
	b := &builder{Mesh: mesh.Mesh{Areas: [][]string{nil, {"river"}, {"bridge"}}}}
	b.floor(-1000, -1000, -200, 1000, 0, 0)
	b.floor(200, -1000, 1000, 1000, 0, 0)
	b.area = 1
	b.floor(-200, -1000, 200, 1000, -10, -10)
	b.area = 2
	b.floor(-200, 600, 200, 700, 5, 5)
	scene, agent, start, goal := Scene{Level: b.Level(50)}, capsule(40), geom.Point{X: -500}, geom.Point{X: 500}
	var p Planner
	if got := length(p.Plan(scene, agent, start, goal)); got != 1000 {
		t.Errorf("a pawn that may use every floor walks %.0f cm, want 1000", got)
	}
	agent.Traverse = solver.Only("bridge")
	route := p.Plan(scene, agent, start, goal)
	if wantEnd(t, route, Complete, goal, 0); length(route) < 1741 || length(route) > 1850 {
		t.Errorf("the route over the bridge is %.0f cm, want about 1742", length(route))
	}
	agent.Traverse = solver.Only("road")
	wantEnd(t, p.Plan(scene, agent, start, goal), NoRoute, geom.Point{X: -200}, 35)
	if route := p.Plan(scene, agent, geom.Point{Z: -10}, goal); !route.OffLimits || route.Outcome != Complete {
		t.Errorf("a pawn in the river cannot leave it: %+v", route)
	}
}

func TestAHugeMapTakesFewNodes(t *testing.T) {
	const km = 100_000
	var p Planner
	start, goal := geom.Point{X: -9000 * km}, geom.Point{X: 9000 * km}
	route := p.Plan(Scene{Obstacles: []world.Obstacle{wall(0, -km/10, 0, km/10)}}, capsule(40), start, goal)
	if wantEnd(t, route, Complete, goal, 0); len(p.graphs[0].nodes) > 20_000 || length(route) > 1.03*18000*km {
		t.Errorf("%d nodes for a route of %.0f km", len(p.graphs[0].nodes), length(route)/km)
	}

	p = Planner{}
	route = p.plan(Scene{Obstacles: []world.Obstacle{wall(0, -9000*km, 0, 9000*km)}}, capsule(40), geom.Point{X: -1000}, geom.Point{X: 1000}, 3000)
	if wantEnd(t, route, SearchLimit, geom.Point{X: -41}, 35); len(p.graphs[0].nodes) > 10_000 {
		t.Errorf("a search of 3000 nodes built %d", len(p.graphs[0].nodes))
	}
}

func TestARouteDoesNotDependOnEarlierSearches(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	point := func() geom.Point { return geom.Point{X: rng.Int32N(40) * 50, Y: rng.Int32N(40) * 50} }
	var walls []world.Obstacle
	for i := range 24 {
		from := point()
		walls = append(walls, world.Obstacle{Kind: world.ObstacleKind(i % 2), From: from, To: from.Offset(rng.Int64N(1200)-600, rng.Int64N(1200)-600)})
	}
	var shared Planner
	for range 40 {
		walls = slices.Clone(walls)
		walls[1+2*rng.IntN(12)].Clear = rng.IntN(2) == 0
		scene, start, goal := Scene{Obstacles: walls}, point(), point()
		got, want := shared.Plan(scene, capsule(35), start, goal), new(Planner).Plan(scene, capsule(35), start, goal)
		if !slices.Equal(got.Points, want.Points) || got.Outcome != want.Outcome {
			t.Fatalf("with a cache the route is %v, and without it %v", got, want)
		}
		wantClearOfWalls(t, got, slices.DeleteFunc(slices.Clone(walls), func(o world.Obstacle) bool { return !o.Bars() }), 35)
	}
}
