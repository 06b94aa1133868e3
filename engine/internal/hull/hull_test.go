package hull_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

var kinds = []geom.ShapeKind{geom.Capsule, geom.Cube, geom.Sphere}

type dice struct{ *rand.Rand }

func (d dice) vec(reach float64) geom.Vec {
	return geom.Vec{X: d.Float64() - 0.5, Y: d.Float64() - 0.5, Z: d.Float64() - 0.5}.Scale(2 * reach)
}

func (d dice) shape(kind geom.ShapeKind) geom.Shape {
	r, edge := 10+d.Int32N(50), func() int32 { return 10 + d.Int32N(150) }
	return geom.Shape{Kind: kind, RadiusCm: r, HeightCm: 2*r + d.Int32N(100), SizeCm: [3]int32{edge(), edge(), edge()}, YawDeg: 360 * d.Float64()}
}

// depth is the definition of each shape: how far a point is outside it.
func depth(s geom.Shape, p geom.Vec) float64 {
	top, r := float64(s.TopCm()), float64(s.RadiusCm)
	if s.Kind != geom.Cube {
		return p.Sub(geom.Vec{Z: min(max(p.Z, r), top-r)}).Len() - r
	}
	p = p.Turned(math.Sincos(-s.YawDeg * math.Pi / 180))
	x, y, z := math.Abs(p.X)-float64(s.SizeCm[0])/2, math.Abs(p.Y)-float64(s.SizeCm[1])/2, math.Abs(p.Z-top/2)-top/2
	return geom.Vec{X: max(x, 0), Y: max(y, 0), Z: max(z, 0)}.Len() + min(max(x, y, z), 0)
}

const sampleCm = 4 // no point of a surface is further from a sample

// surface samples a shape, by drawing a box of points in to it.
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

func least(points []geom.Vec, f func(geom.Vec) float64) float64 {
	lowest := math.Inf(1)
	for _, p := range points {
		lowest = min(lowest, f(p))
	}
	return lowest
}

// agree holds a gap against the sampled distance. With a box in it, a gap may be less.
func agree(t *testing.T, gap, sampled float64, exact bool) {
	t.Helper()
	if gap > 0 && sampled < gap-1e-6 || sampled > sampleCm && (gap <= 0 || exact && gap < sampled-sampleCm) {
		t.Fatalf("the gap is %.2f, but the samples are %.2f apart", gap, sampled)
	}
}

func TestEachPairOfShapesAgreesWithSamples(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 1))}
	for i := range 9 * 40 {
		a, b, offset := d.shape(kinds[i%3]), d.shape(kinds[i/3%3]), d.vec(130)
		ha, hb, pa, pb := hull.Of(a), hull.Of(b), surface(a), surface(b)
		sampled := func(offset geom.Vec) float64 {
			return min(least(pa, func(p geom.Vec) float64 { return depth(b, p.Add(offset)) }), least(pb, func(p geom.Vec) float64 { return depth(a, p.Sub(offset)) }))
		}
		gap, normal := ha.Gap(&hb, offset)
		agree(t, gap, sampled(offset), a.Kind != geom.Cube || b.Kind != geom.Cube)

		// Either way out of an overlap leaves them just touching.
		aside, sideways := ha.Aside(&hb, offset)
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
	d := dice{rand.New(rand.NewPCG(2, 2))}
	for i := range 3 * 200 {
		s, base, triangle := d.shape(kinds[i%3]), d.vec(100), geom.Triangle{d.vec(120), d.vec(120), d.vec(120)}
		if i%4 == 0 { // upright, with an upright edge, as walls are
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
			return least(points, func(p geom.Vec) float64 { return depth(s, p.Sub(base).Sub(moved)) })
		}
		gap, _ := measure(geom.Vec{})
		if agree(t, gap, sampled(geom.Vec{}), s.Kind != geom.Cube); gap <= 0 {
			continue
		}

		move := triangle[0].Sub(base).Add(d.vec(80)).Scale(3)
		c, hits := hull.Sweep(move, 0, measure)
		if !hits {
			c.Share = 1
		} else if apart := sampled(move.Scale(c.Share)); apart > sampleCm {
			t.Fatalf("%v stopped %.2f short", s, apart)
		}
		for part := range 9 {
			if apart := sampled(move.Scale(c.Share * float64(part) / 8)); apart < -1e-4 {
				t.Fatalf("%v was swept %.2f deep", s, -apart)
			}
		}
	}
}
