package solver_test

import (
	"fmt"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
)

// barriers returns two scenes with the same lines: one as walls, and one as a level's triangles.
func barriers(lines ...[4]int32) map[string]*testScene {
	walls, m := newTestScene(nil), flatGround()
	for _, l := range lines {
		walls.wall(l[0], l[1], l[2], l[3])
		m.upright(float64(l[0]), float64(l[1]), float64(l[2]), float64(l[3]), 300)
	}
	return map[string]*testScene{"walls": walls, "triangles": newTestScene(m.Mesh)}
}

func TestAThinWallStopsAnyMove(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, cm := range []float64{25, 200, 5000, 1e7} {
			for kind, s := range barriers([4]int32{55, -500, 55, 500}) {
				s.add(shape, geom.Point{}, geom.Vec{X: cm})
				at := s.run(1)
				wantBetween(t, fmt.Sprint("x after ", cm, " cm at ", kind), at.X, 12, 15)
				wantAt(t, s.run(5), geom.Point{X: at.X})
			}
		}
	})
}

func TestCubeCollidesAsARotatedBox(t *testing.T) {
	for yaw, reach := range map[float64]int32{0: 200, 90: 20, 45: 156} {
		for kind, s := range barriers([4]int32{500, -900, 500, 900}) {
			s.add(geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{400, 40, 100}, YawDeg: yaw}, geom.Point{}, east)
			wantBetween(t, fmt.Sprint(kind, " at yaw ", yaw), s.run(40).X, 500-reach-3, 500-reach)
		}
	}
}

func TestSlidingKeepsThePartAlongTheWall(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		var panels [][4]int32
		for y := int32(-200); y < 3000; y += 100 {
			panels = append(panels, [4]int32{100, y, 100, y + 100})
		}
		for _, s := range barriers(panels...) {
			s.add(shape, geom.Point{}, geom.Vec{X: 15, Y: 20})
			wantAt(t, s.run(100), geom.Point{X: 59, Y: 2000})
		}
	})
}

func TestTilesHaveNoSeams(t *testing.T) {
	m := newMeshBuilder()
	for i := range 25 * 25 {
		x, y := float64(i%25-2)*100, float64(i/25-2)*100
		m.flat(x, y, x+100, y+100, 30)
	}
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, request := range []geom.Vec{east, {X: 15, Y: 20}, {X: 17, Y: 17}} {
			s := newTestScene(m.Mesh)
			s.add(shape, geom.Point{Z: 30}, request)
			for tick := 1.0; tick <= 80; tick++ {
				wantAt(t, s.run(1), request.Scale(tick).Add(geom.Vec{Z: 30}).Point())
			}
		}
	})
}

func TestPawnComesToRestInACorner(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, degrees := range []float64{10, 30, 90, 150} {
			for _, request := range []geom.Vec{east, {X: 24, Y: 3}, {X: 1}, {X: 300, Y: -20}} {
				half := int32(1000 * tan(degrees/2))
				for kind, s := range barriers([4]int32{0, half, 1000, 0}, [4]int32{0, -half, 1000, 0}) {
					s.add(shape, geom.Point{X: 100}, request)
					rest := s.run(int(1500/request.X) + 100)
					wantBetween(t, "x", rest.X, 450, 960)
					for range 100 {
						if at := s.run(1); at != rest {
							t.Fatalf("%v° of %s, pushing %v: went from %v to %v", degrees, kind, request, rest, at)
						}
					}
				}
			}
		}
	})
}

func TestLowCeilingStopsAPawnWithoutLiftingIt(t *testing.T) {
	for name, ceiling := range map[string][][2]float64{
		"sloping": {{0, 250}, {800, 170}, {2000, 170}}, "sudden": {{0, 250}, {700, 250}, {700, 170}, {2000, 170}},
	} {
		for _, shape := range []geom.Shape{capsule, cube} {
			s := newTestScene(flatGround().strip(ceiling...).Mesh)
			s.add(shape, geom.Point{}, east)
			for range 80 {
				if at := s.run(1); at.Z != 0 || !s.Pawns[0].Standing() {
					t.Fatalf("%v under a %s ceiling: left the ground at %v", shape.Kind, name, at)
				}
			}
			wantBetween(t, name, s.run(1).X, 650, 700)
		}
	}
}

func TestStepsAreClimbedUpToTheLimit(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, step := range []int32{5, 20, 40, 90} {
			for _, speed := range []float64{1, 25, 200} {
				for rise, climbs := range map[int32]bool{step / 2: true, step: true, step + 2: false, step + 30: false} {
					config := solver.DefaultConfig()
					config.StepCm = step
					s := newTestSceneWith(config, newMeshBuilder().strip([2]float64{-500, 0}, [2]float64{100, 0}, [2]float64{100, float64(rise)}, [2]float64{9000, float64(rise)}).Mesh)
					s.add(shape, geom.Point{}, geom.Vec{X: speed})
					if at := s.run(int(400 / speed)); climbs && at != (geom.Point{X: 400, Z: rise}) || !climbs && (at.X > 100 || at.Z != 0) {
						t.Errorf("a rise of %d with a step of %d, at %v cm a tick: at %v", rise, step, speed, at)
					}
				}
			}
		}
	})
}

func TestStairsGoUpAndDown(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, stair := range [][2]float64{{30, 18}, {20, 20}, {30, 35}} {
			profile := [][2]float64{{-500, 0}}
			for i := range 10 {
				x, z := 100+float64(i)*stair[0], float64(i)*stair[1]
				profile = append(profile, [2]float64{x, z}, [2]float64{x, z + stair[1]})
			}
			s := newTestScene(newMeshBuilder().strip(append(profile, [2]float64{2000, 10 * stair[1]})...).Mesh)
			s.add(shape, geom.Point{}, east)
			at := s.run(40)
			wantBetween(t, "x at the top", at.X, 700, 1000)
			wantBetween(t, "z at the top", at.Z, int32(10*stair[1]), int32(10*stair[1]))
			s.Pawns[0].Request.X = -25
			wantAt(t, s.run(40), geom.Point{X: at.X - 1000})
		}
	})
}

func TestSlopesAreWalkedUpToTheLimit(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for degrees, walks := range map[float64]bool{10: true, 30: true, 50: true, 52: false, 70: false} {
			top := 500 * tan(degrees)
			s := newTestScene(newMeshBuilder().strip([2]float64{-500, 0}, [2]float64{100, 0}, [2]float64{600, top}, [2]float64{2000, top}).Mesh)
			s.add(shape, geom.Point{}, east)
			if !walks {
				wantBetween(t, fmt.Sprint("z at the foot of ", degrees), s.run(60).Z, 0, 0)
				s.Pawns[0].Request = geom.Vec{}
				s.Pawns[0].Place(geom.Point{X: 400, Z: int32(top)})
				wantBetween(t, "z after sliding down", s.run(100).Z, 0, 0)
				continue
			}
			midway := s.run(14)
			s.Pawns[0].Request = geom.Vec{}
			wantAt(t, s.run(50), midway)
			s.Pawns[0].Request = east
			wantAt(t, s.run(26), geom.Vec{X: 1000, Z: top}.Point())
			s.Pawns[0].Request.X = -25
			for range 40 {
				if s.run(1); !s.Pawns[0].Standing() {
					t.Fatalf("bounced down a slope of %v°", degrees)
				}
			}
		}
	})
}

func TestFallsFollowGravity(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		s := newTestScene(flatGround().Mesh)
		s.add(shape, geom.Point{Z: 100000}, geom.Vec{})
		wantBetween(t, "the drop in a second", 100000-s.run(20).Z, 490, 520)
		wantAt(t, s.run(500), geom.Point{})
	})
}

func TestAFallOffTheWorldEnds(t *testing.T) {
	s := newTestScene(newMeshBuilder().flat(-100, -100, 100, 100, 0).Mesh)
	s.add(capsule, geom.Point{}, east)
	s.Pawns[s.add(capsule, geom.Point{}, geom.Vec{X: 20, Y: 10})].Wary = true
	s.Pawns[1].Space = 1
	end := s.run(60)
	wantBetween(t, "z", end.Z, -1000, -1000)
	wantAt(t, s.run(100), end)
	wantAt(t, s.Pawns[1].Pos(), geom.Point{X: 99, Y: 99})
}

func TestPawnPlacedInAWallIsPushedOut(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, s := range barriers([4]int32{0, -500, 0, 500}) {
			s.add(shape, geom.Point{X: -10}, geom.Vec{})
			wantAt(t, s.run(1), geom.Point{X: -41})
			s.Pawns[0].Place(geom.Point{X: 40}) // touching is not inside
			wantAt(t, s.run(5), geom.Point{X: 40})
			s.Pawns[0].Place(geom.Point{X: 200, Z: -30})
			wantAt(t, s.run(1), geom.Point{X: 200})
		}
	})
}

func TestTraversalsKeepAPawnOnAllowedFloors(t *testing.T) {
	m := newMeshBuilder().named("road").flat(-500, -500, 100, 2000, 0).flat(400, -500, 3000, 2000, 0).
		named("river").flat(100, -500, 400, 2000, -10).named("bridge").flat(80, 500, 420, 900, 10)
	for want, allowed := range map[geom.Point]solver.Traversals{
		{X: 1600, Y: 800}: {}, {X: 99, Y: 800}: solver.Only("road", "ford"),
	} {
		s := newTestScene(m.Mesh)
		s.Pawns[s.add(capsule, geom.Point{Y: -400}, geom.Vec{X: 20, Y: 15})].Traverse = allowed
		if at := s.run(80); allowed == (solver.Traversals{}) {
			wantAt(t, at, want)
		} else {
			wantBetween(t, "x on the bank", at.X, 79, want.X)
		}
	}
	s := newTestScene(m.Mesh)
	s.Pawns[s.add(capsule, geom.Point{}, geom.Vec{X: 20, Y: 10})].Traverse = solver.Only("road", "bridge")
	wantBetween(t, "x beyond the bridge", s.run(100).X, 500, 2000)
}

func TestSmallMovesAddUp(t *testing.T) {
	s := newTestScene(flatGround().Mesh)
	s.add(capsule, geom.Point{}, geom.Vec{X: 0.1})
	wantAt(t, s.run(200), geom.Point{X: 20})
}
