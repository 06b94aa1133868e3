package mesh_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

func TestTheOctreesFindWhatALinearScanDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	vec := func(reach int) geom.Vec { // on a coarse grid, so that lines graze edges and centres coincide
		return geom.Vec{X: float64(rng.IntN(2*reach+1) - reach), Y: float64(rng.IntN(2*reach+1) - reach), Z: float64(rng.IntN(reach+1) - reach/2)}.Scale(50)
	}
	for range 30 {
		m, spread := &mesh.Mesh{}, 1+rng.IntN(40)
		for i := range int32(1 + rng.IntN(600)) {
			at, size := vec(spread), 2+rng.IntN(3)*rng.IntN(10)
			m.Vertices, m.Faces = append(m.Vertices, at, at.Add(vec(size)), at.Add(vec(size))), append(m.Faces, mesh.Face{Corners: [3]int32{3 * i, 3*i + 1, 3*i + 2}})
		}
		level := m.Level(50)
		for range 100 {
			from, run := vec(spread), vec(1+rng.IntN(spread))
			box, nearest := geom.Box{Min: from, Max: from}.Swept(run), 2.0
			var want, got []int32
			for face := range int32(len(m.Faces)) {
				triangle := m.Triangle(face)
				if bounds := triangle.Bounds(); bounds.Touches(&box) && triangle.Normal() != (geom.Vec{}) {
					want = append(want, face)
				}
				if share, meets := triangle.Meets(from, run); meets {
					nearest = min(nearest, share)
				}
			}
			for _, s := range []mesh.Surface{mesh.Floor, mesh.Wall} {
				level.Walk(s, box.Touches, func(_ *geom.Box, faces []int32) bool { got = append(got, faces...); return true })
			}
			got = slices.DeleteFunc(got, func(face int32) bool { triangle := m.Triangle(face); b := triangle.Bounds(); return !b.Touches(&box) })
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("in %v: %v, want %v", box, got, want)
			}
			if hit, found := level.Cast(from, run, mesh.Floor, mesh.Wall); found != (nearest <= 1) || found && hit.Share != nearest || level.Stops(from, run) != found {
				t.Fatalf("from %v by %v: %v, want %v", from, run, hit, nearest)
			}
		}
	}
}
