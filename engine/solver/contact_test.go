package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
)

func eachPair(t *testing.T, test func(t *testing.T, a, b geom.Shape)) {
	eachShape(t, func(t *testing.T, a geom.Shape) {
		eachShape(t, func(t *testing.T, b geom.Shape) { test(t, a, b) })
	})
}

func TestPawnIsNeverPushedIntoAWall(t *testing.T) {
	for _, pushers := range []int32{1, 20} {
		for kind, s := range barriers([4]int32{100, -9000, 100, 9000}) {
			s.add(capsule, geom.Point{}, geom.Vec{})
			for i := range pushers {
				s.Pawns[s.add(shapes[i%3], geom.Point{X: -100 - 90*(i/3), Y: 85 * ((i+1)%3 - 1)}, geom.Vec{})].Priority = i % 2
			}
			for range 200 {
				for i := range s.Pawns[1:] {
					s.Pawns[i+1].Request = s.Pawns[0].Pos().Vec().Add(geom.Vec{X: 50}).Sub(s.Pawns[i+1].Pos().Vec()).Flat().Unit().Scale(25)
				}
				s.run(1)
				for i := range s.Pawns {
					if at := s.Pawns[i].Pos(); at.X > 60 || at.Z != 0 {
						t.Fatalf("%d pawns pushing towards %s: pawn %d is at %v", pushers, kind, i, at)
					}
				}
			}
			wantBetween(t, "x", s.Pawns[0].Pos().X, 0, 60)
		}
	}
}

func TestABlockPushesAPawnButNotIntoAWall(t *testing.T) {
	eachPair(t, func(t *testing.T, pawn, block geom.Shape) {
		for _, speed := range []int32{10, 150} {
			for _, s := range barriers([4]int32{1500, -2000, 1500, 2000}) {
				s.add(pawn, geom.Point{X: 200}, geom.Vec{})
				b := s.block(block, geom.Point{})
				for ; b.At.X < 2000; b.At.X += speed {
					at := s.run(1)
					if wantBetween(t, "x", at.X, 0, 1460); b.Read().At.X > 120 && b.Read().At.X < 1300 {
						wantBetween(t, "the pawn's distance ahead of the block", at.X-b.Read().At.X, 80, 83)
					}
				}
			}
		}
	})
}

func TestABlockStopsAllButHigherPriorities(t *testing.T) {
	eachPair(t, func(t *testing.T, pawn, block geom.Shape) {
		for _, c := range []struct {
			ranked   bool
			priority int32
			stops    bool
		}{{false, 9, true}, {true, 1, true}, {true, 2, false}} {
			s := newTestScene(nil)
			s.Pawns[s.add(pawn, geom.Point{}, geom.Vec{X: 900})].Priority = c.priority
			b := s.block(block, geom.Point{X: 300})
			b.Priority, b.Ranked = 1, c.ranked
			if at := s.run(3); c.stops {
				wantAt(t, at, geom.Point{X: 219})
			} else {
				wantAt(t, at, geom.Point{X: 2700})
			}
		}
	})
}

func TestLiftCarriesAPawnUpAndDown(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, speed := range []int32{1, 10, 60} {
			s := newTestScene(flatGround().Mesh)
			s.add(shape, geom.Point{X: -300}, east)
			lift := s.block(geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{300, 300, 20}}, geom.Point{})
			wantAt(t, s.run(12), geom.Point{Z: 20})
			s.Pawns[0].Request = geom.Vec{}
			for _, direction := range []int32{1, -1} {
				for range 40 {
					lift.At.Z, lift.At.Y = lift.At.Z+direction*speed, lift.At.Y+5
					at := s.run(1)
					wantAt(t, at, geom.Point{Y: lift.Read().At.Y, Z: lift.Read().At.Z + 20})
				}
			}
			s.Pawns[0].Request = east
			wantAt(t, s.run(12), geom.Point{X: 300, Y: 400})
		}
	})
}

func TestRotatingBlockCarriesAPawn(t *testing.T) {
	s := newTestScene(nil)
	s.add(capsule, geom.Point{X: 200, Z: 100}, geom.Vec{})
	table := s.block(geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{600, 600, 100}}, geom.Point{})
	for ; table.Shape.YawDeg < 90; table.Shape.YawDeg += 3 {
		s.run(1)
	}
	wantAt(t, s.run(3), geom.Point{Y: 200, Z: 100})
}

func TestTheLowerPriorityYields(t *testing.T) {
	eachPair(t, func(t *testing.T, a, b geom.Shape) {
		for priority, want := range map[int32]int32{-1: 119, 0: 560, 1: 1000} {
			s := newTestScene(nil)
			s.Pawns[s.add(a, geom.Point{}, east)].Priority = priority
			s.add(b, geom.Point{X: 200}, geom.Vec{})
			at := s.run(40)
			wantBetween(t, fmt.Sprint("x at priority ", priority), at.X, want-1, want+1)
			wantBetween(t, "the distance", s.Pawns[1].Pos().X-at.X, 80, 83)
		}
	})
}

func TestFastPawnsDoNotSwapPlaces(t *testing.T) {
	eachPair(t, func(t *testing.T, a, b geom.Shape) {
		s := newTestScene(nil)
		s.add(a, geom.Point{X: -300}, geom.Vec{X: 500})
		s.add(b, geom.Point{X: 300}, geom.Vec{X: -500})
		wantBetween(t, "x", s.run(3).X, -42, -40)
	})
}

// separate starts pawns on one point, runs until they are at rest, and returns their positions.
func separate(t *testing.T, all ...geom.Shape) (ends []geom.Point) {
	s := newTestScene(nil)
	for _, shape := range all {
		s.add(shape, geom.Point{}, geom.Vec{})
	}
	s.run(300)
	for i := range s.Pawns {
		ends = append(ends, s.Pawns[i].Pos())
		for _, other := range ends[:i] {
			if apart := ends[i].Vec().Sub(other.Vec()).Len(); apart < 78.5 || apart > 2500 || other.Z != 0 {
				t.Fatalf("%v and %v", ends[i], other)
			}
		}
	}
	s.run(1)
	for i := range s.Pawns {
		wantAt(t, s.Pawns[i].Pos(), ends[i])
	}
	return ends
}

func TestPawnsOnOnePointSeparate(t *testing.T) {
	wantRepeatable := func(t *testing.T, all ...geom.Shape) {
		if !slices.Equal(separate(t, all...), separate(t, all...)) {
			t.Error("two runs differ")
		}
	}
	eachPair(t, func(t *testing.T, a, b geom.Shape) { wantRepeatable(t, a, b) })
	eachShape(t, func(t *testing.T, s geom.Shape) { wantRepeatable(t, slices.Repeat([]geom.Shape{s}, 100)...) })
	wantRepeatable(t, slices.Repeat(shapes, 34)...)
}

func TestCheatsSwitchOneStageOff(t *testing.T) {
	for cheat, want := range map[solver.Cheat]geom.Point{
		solver.NoGravity: {X: 119, Z: 10}, solver.NoBlocks: {X: 419}, solver.NoPawns: {X: 119}, solver.NoWorld: {X: 119, Z: 10},
	} {
		for _, forAll := range []bool{false, true} {
			var own, all solver.Cheats
			own[cheat], all[cheat] = !forAll, forAll
			config := solver.DefaultConfig()
			config.Cheats = all
			s := newTestSceneWith(config, nil)
			s.Pawns[s.add(capsule, geom.Point{Z: 10}, east)].Cheats = own
			s.block(cube, geom.Point{X: 200})
			s.Pawns[s.add(capsule, geom.Point{X: 500}, geom.Vec{})].Priority = 1
			s.wall(800, -100, 800, 100)
			wantAt(t, s.run(60), want)

			s.Pawns[0].Cheats[solver.NoBlocks], s.Pawns[0].Cheats[solver.NoPawns] = true, cheat != solver.NoGravity
			wantBetween(t, cheat.String(), s.run(60).X, map[solver.Cheat]int32{solver.NoGravity: 419, solver.NoWorld: 1600}[cheat], map[bool]int32{false: 759, true: 1700}[cheat == solver.NoWorld])
		}
	}
}

// crowd fills a walled square with pawns that all run in different directions.
func crowd(config solver.Config, pawns int, level bool) *testScene {
	rng, s := rand.New(rand.NewPCG(1, 2)), newTestSceneWith(config, nil)
	side := int32(1)
	for int(side*side) < pawns {
		side++
	}
	if size := 200 * side; level {
		s.Mesh = flatGround().strip([2]float64{500, 0}, [2]float64{900, 150}, [2]float64{1200, 150}, [2]float64{1200, 0}).Mesh
		s.block(cube, geom.Point{X: size / 2, Y: size / 2})
	}
	for _, l := range [][4]int32{{0, 0, 1, 0}, {1, 0, 1, 1}, {1, 1, 0, 1}, {0, 1, 0, 0}} {
		s.wall(200*side*l[0], 200*side*l[1], 200*side*l[2], 200*side*l[3])
	}
	for i := range int32(pawns) {
		shape := capsule
		if level {
			shape = shapes[i%3]
		}
		s.add(shape, geom.Point{X: 100 + 200*(i%side), Y: 100 + 200*(i/side)}, east.Turned(geom.SinCos(360*rng.Float64())))
	}
	return s
}

func TestAnyNumberOfThreadsGivesTheSameBits(t *testing.T) {
	var first []solver.Pawn
	for _, threads := range []int{1, 2, 7} {
		config := solver.DefaultConfig()
		config.Threads = threads
		s := crowd(config, 900, true)
		s.run(30)
		if s.Explain(5); first == nil {
			first = s.Pawns
		} else if !slices.Equal(s.Pawns, first) {
			t.Errorf("%d threads differ from one", threads)
		}
	}
}

func TestExplainFollowsAPawnThroughTheJobs(t *testing.T) {
	s := newTestScene(flatGround().upright(-900, 41, 900, 41, 300).Mesh)
	s.add(capsule, geom.Point{}, geom.Vec{X: 20, Y: 10})
	s.add(sphere, geom.Point{X: 81}, geom.Vec{})
	end := s.run(1)

	trace := s.Explain(0)
	var got []string
	for _, j := range trace.Jobs {
		for _, c := range j.Contacts {
			got = append(got, fmt.Sprintf("%v: %d by %.0f, %d pairs, front %v", j.Job, c.Kind, c.PushCm, j.Pairs, j.Front))
		}
	}
	want := []string{"capsule to sphere: 1 by 10, 1 pairs, front [1 1 1]", "capsule to world: 5 by 10, 0 pairs, front [0 1 1]"}
	if !slices.Equal(got, want) || len(trace.Jobs) != 20 || len(trace.Faces) == 0 || len(trace.Leaves) == 0 {
		t.Errorf("contacts = %q, want %q", got, want)
	}
	wantAt(t, trace.From.Add(trace.Jobs[19].Move).Point(), end)
}

// BenchmarkSparse is a world in which few pawns touch, and which does not fit in the CPU cache.
func BenchmarkSparse(b *testing.B) {
	const halfSideCm = 316_000 // 400 m² for each pawn
	rng, s := rand.New(rand.NewPCG(1, 2)), newTestScene(nil)
	for range 100_000 {
		at := geom.Point{X: rng.Int32N(2*halfSideCm) - halfSideCm, Y: rng.Int32N(2*halfSideCm) - halfSideCm}
		s.add(capsule, at, east.Turned(geom.SinCos(360*rng.Float64())))
	}
	s.run(2)
	b.ReportAllocs()
	for b.Loop() {
		s.run(1)
	}
}

func BenchmarkCrush(b *testing.B) {
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint(threads, " threads"), func(b *testing.B) {
			config := solver.DefaultConfig()
			config.Threads = threads
			s := crowd(config, 10_000, false)
			s.run(20)
			b.ReportAllocs()
			for b.Loop() {
				s.run(1)
			}
		})
	}
}

func TestABlockAndAWallMakeAWedge(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, s := range barriers([4]int32{-900, -100, 3000, -100}) {
			s.add(shape, geom.Point{X: 200, Y: -50}, east)
			s.block(geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{1600, 20, 300}, YawDeg: -15}, geom.Point{X: 500, Y: 50})
			rest := s.run(60)
			wantBetween(t, "x", rest.X, 650, 715)
			wantAt(t, s.run(20), rest)
		}
	})
}

func TestNoPawnIsPushedThroughABlock(t *testing.T) {
	for _, speed := range []float64{25, 900} {
		s := newTestScene(nil)
		s.add(capsule, geom.Point{X: 100}, geom.Vec{})
		s.Pawns[s.add(capsule, geom.Point{}, geom.Vec{X: speed})].Priority = 5
		s.block(geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{20, 4000, 300}}, geom.Point{X: 210})
		for range 40 {
			wantBetween(t, "x", s.run(1).X, -900, 160)
		}
	}
}

func TestNoPawnPushesThroughAWall(t *testing.T) {
	for _, speed := range []float64{25, 5000} {
		for _, s := range barriers([4]int32{200, -900, 200, 900}) {
			s.add(capsule, geom.Point{X: 245}, geom.Vec{})
			s.Pawns[s.add(capsule, geom.Point{}, geom.Vec{X: speed})].Priority = 1
			wantAt(t, s.run(20), geom.Point{X: 245})
		}
	}
}

func TestASwingingBlockSweepsAPawnAlong(t *testing.T) {
	s := newTestScene(nil)
	s.add(capsule, geom.Point{Y: 200}, geom.Vec{})
	arm := s.block(geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{2000, 20, 200}, YawDeg: 60}, geom.Point{})
	for range 10 {
		at := s.run(1)
		if ahead := (geom.Vec{X: 1}).Turned(geom.SinCos(arm.Read().Shape.YawDeg)).Wedge(at.Vec()); ahead < 49 {
			t.Fatalf("at %v, only %.0f ahead of the arm", at, ahead)
		}
		arm.Shape.YawDeg += 18
	}
}

func TestADescendingBlockDoesNotThrowAPawn(t *testing.T) {
	s := newTestScene(nil)
	s.add(capsule, geom.Point{X: 1}, geom.Vec{})
	roof := s.block(geom.Shape{Kind: geom.Cube, SizeCm: [3]int32{2000, 2000, 100}}, geom.Point{Z: 200})
	for last := int32(0); roof.At.Z > 0; roof.At.Z -= 5 {
		at := s.run(1)
		wantBetween(t, "the pawn's move", at.X-last, 0, 200)
		last = at.X
	}
	wantBetween(t, "x", s.run(1).X, 1030, 1045)
}

func TestPawnInTooNarrowAGapIsPushedOut(t *testing.T) {
	eachShape(t, func(t *testing.T, shape geom.Shape) {
		for _, s := range barriers([4]int32{200, -500, 200, 500}, [4]int32{270, -500, 270, 500}) {
			s.add(shape, geom.Point{X: 210}, geom.Vec{})
			wantBetween(t, "x", s.run(1).X, 150, 160)
		}
	})
}
