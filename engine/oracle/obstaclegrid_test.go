package oracle

import (
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/sight"
	"aoiviz/engine/world"
)

func TestTheObstacleGridAgreesWithTestingEveryObstacle(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 1)), &world.World{}
	point := func(reachCm int32) geom.Point {
		return geom.Point{X: random.Int32N(2*reachCm) - reachCm, Y: random.Int32N(2*reachCm) - reachCm}
	}
	o, stopped := Oracle{evidence: Evidence{World: w}}, 0
	const rounds, rays = 150, 40
	for range rounds {
		from, run, sizeCm := point(20_000), point(1<<random.IntN(14)), random.Int32N(2000)
		w.Obstacles = append(w.Obstacles, []world.Obstacle{
			{From: from, To: from.Offset(int64(run.X), int64(run.Y))},
			{Kind: world.Block, From: from, Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: sizeCm}},
			{Kind: world.Block, From: from, Shape: geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{sizeCm, 300, 300}, YawDeg: 360 * random.Float64()}},
		}[random.IntN(3)])
		w.Obstacles[random.IntN(len(w.Obstacles))].From.X += 500
		o.updateObstacles()
		for range rays {
			ray := geom.Ray{From: point(25_000), Run: point(1 << random.IntN(17)).Vec()}
			ray.From.Z = 160
			stops := func(x world.Obstacle) bool {
				_, stops := sight.Stops(&x, ray)
				return stops
			}
			test, want := func(i int) bool { return stops(w.Obstacles[i]) }, slices.IndexFunc(w.Obstacles, stops)
			first, found := o.obstacles.find(geom.Box{Min: ray.From.Vec(), Max: ray.From.Vec()}.Swept(ray.Run), test)
			if found != (want >= 0) || found && first != want || o.obstacles.anyAlong(ray, test) != found {
				t.Fatalf("%+v: found %t, obstacle %d; want obstacle %d", ray, found, first, want)
			}
			if found {
				stopped++
			}
		}
	}
	if stopped < rounds*rays/20 {
		t.Errorf("only %d rays were stopped, so the test proves little", stopped)
	}
}
