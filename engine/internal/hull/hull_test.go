package hull_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

var kinds = []geom.ShapeKind{geom.Capsule, geom.Cube, geom.Sphere}

type generator struct{ *rand.Rand }

func (g generator) vec(reach float64) geom.Vec {
	return geom.Vec{X: g.Float64() - 0.5, Y: g.Float64() - 0.5, Z: g.Float64() - 0.5}.Scale(2 * reach)
}

func (g generator) shape(kind geom.ShapeKind) geom.Shape {
	r, edge := 10+g.Int32N(50), func() int32 { return 10 + g.Int32N(150) }
	return geom.Shape{Kind: kind, RadiusCm: r, HeightCm: 2*r + g.Int32N(100), SizeCm: [3]int32{edge(), edge(), edge()}, YawDeg: 360 * g.Float64()}
}

// signedDistance defines each shape: it returns how far a point is outside the shape.
func signedDistance(s geom.Shape, p geom.Vec) float64 {
	top, r := float64(s.TopCm()), float64(s.RadiusCm)
	if s.Kind != geom.Cube {
		return p.Sub(geom.Vec{Z: min(max(p.Z, r), top-r)}).Len() - r
	}
	p = p.Turned(math.Sincos(-s.YawDeg * math.Pi / 180))
	x, y, z := math.Abs(p.X)-float64(s.SizeCm[0])/2, math.Abs(p.Y)-float64(s.SizeCm[1])/2, math.Abs(p.Z-top/2)-top/2
	return geom.Vec{X: max(x, 0), Y: max(y, 0), Z: max(z, 0)}.Len() + min(max(x, y, z), 0)
}

const sampleCm = 4 // no point of a surface is further from a sample

// surface samples the surface of a shape, by projecting points of its bounding box onto it.
func surface(s geom.Shape) (points []geom.Vec) {
	const n = 30
	top, r := float64(s.TopCm()), float64(s.RadiusCm)
	for i := range 6 * (n + 1) * (n + 1) {
		face, u, v := i%6, float64(i/6%(n+1))/n-0.5, float64(i/6/(n+1))/n-0.5
		c := [3]float64{}
		c[face/2], c[(face/2+1)%3], c[(face/2+2)%3] = float64(face%2)-0.5, u, v
		if s.Kind == geom.Cube {
			p := geom.Vec{X: c[0] * float64(s.SizeCm[0]), Y: c[1] * float64(s.SizeCm[1]), Z: (c[2] + 0.5) * top}
			points = append(points, p.Turned(math.Sincos(s.YawDeg*math.Pi/180)))
			continue
		}
		p := geom.Vec{X: c[0] * 2 * r, Y: c[1] * 2 * r, Z: (c[2] + 0.5) * top}
		axis := geom.Vec{Z: min(max(p.Z, r), top-r)}
		points = append(points, axis.Add(p.Sub(axis).Unit().Scale(r)))
	}
	return points
}

func minOver(points []geom.Vec, f func(geom.Vec) float64) float64 {
	lowest := math.Inf(1)
	for _, p := range points {
		lowest = min(lowest, f(p))
	}
	return lowest
}

// checkGap compares a gap with the sampled distance. If it is not exact, the gap may be smaller.
func checkGap(t *testing.T, gap, sampled float64, exact bool) {
	t.Helper()
	if gap > 0 && sampled < gap-1e-6 || sampled > sampleCm && (gap <= 0 || exact && gap < sampled-sampleCm) {
		t.Fatalf("the gap is %.2f, but the samples are %.2f apart", gap, sampled)
	}
}

func TestEachPairOfShapesAgreesWithSamples(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 1))}
	for i := range 9 * 40 {
		a, b, offset := g.shape(kinds[i%3]), g.shape(kinds[i/3%3]), g.vec(130)
		ha, hb, pa, pb := hull.Of(a), hull.Of(b), surface(a), surface(b)
		sampled := func(offset geom.Vec) float64 {
			return min(minOver(pa, func(p geom.Vec) float64 { return signedDistance(b, p.Add(offset)) }), minOver(pb, func(p geom.Vec) float64 { return signedDistance(a, p.Sub(offset)) }))
		}
		gap, normal := ha.Gap(&hb, offset)
		checkGap(t, gap, sampled(offset), a.Kind != geom.Cube || b.Kind != geom.Cube)

		// Pushing out of an overlap, along the normal or horizontally, leaves the shapes just
		// touching.
		aside, sideways := ha.HorizontalGap(&hb, offset)
		if (gap < 0) != (aside < 0) {
			t.Fatalf("%v and %v: the gap is %v, but %v along the ground", a, b, gap, aside)
		}
		for _, way := range []geom.Vec{normal.Scale(-gap), sideways.Scale(-aside)} {
			if after := sampled(offset.Add(way)); gap < 0 && (after < -1e-6 || after > sampleCm) {
				t.Fatalf("%v and %v are %.2f apart after the push", a, b, after)
			}
		}
	}
}

func TestEachShapeAndATriangleAgreeWithSamples(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(2, 2))}
	for i := range 3 * 200 {
		s, base, triangle := g.shape(kinds[i%3]), g.vec(100), geom.Triangle{g.vec(120), g.vec(120), g.vec(120)}
		if i%4 == 0 { // vertical and with a vertical edge, like the triangles of a wall
			triangle[1].X, triangle[1].Y = triangle[0].X, triangle[0].Y
		}
		const n = 80
		var points []geom.Vec
		for u := range n + 1 {
			for v := range n + 1 - u {
				points = append(points, triangle[0].Scale(float64(u)).Add(triangle[1].Scale(float64(v))).Add(triangle[2].Scale(float64(n-u-v))).Scale(1.0/n))
			}
		}
		h := hull.Of(s)
		measure := func(moved geom.Vec) (float64, geom.Vec) {
			return h.ToTriangle(base.Add(moved), &triangle, triangle.Normal().Unit())
		}
		sampled := func(moved geom.Vec) float64 {
			return minOver(points, func(p geom.Vec) float64 { return signedDistance(s, p.Sub(base).Sub(moved)) })
		}
		gap, _ := measure(geom.Vec{})
		if checkGap(t, gap, sampled(geom.Vec{}), s.Kind != geom.Cube); gap <= 0 {
			continue
		}

		move := triangle[0].Sub(base).Add(g.vec(80)).Scale(3)
		c, hits := hull.Sweep(move, 0, measure)
		if !hits {
			c.Fraction = 1
		} else if apart := sampled(move.Scale(c.Fraction)); apart > sampleCm {
			t.Fatalf("%v stopped %.2f short", s, apart)
		}
		for part := range 9 {
			if apart := sampled(move.Scale(c.Fraction * float64(part) / 8)); apart < -1e-4 {
				t.Fatalf("%v was swept %.2f deep", s, -apart)
			}
		}
	}
}
