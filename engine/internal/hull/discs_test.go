package hull_test

import (
	"math/rand/v2"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

func TestDiscsGiveTheSameBitsAsHulls(t *testing.T) {
	g, contacts := generator{rand.New(rand.NewPCG(4, 4))}, 0
	for range 5000 {
		a, b, offset, move := hull.Of(g.shape(geom.Capsule)), hull.Of(g.shape(geom.Sphere)), g.vec(150), g.vec(200).Flat()
		reach, sideBySide := a.HorizontalReach(&b, offset.Z)
		if !sideBySide {
			continue
		}
		d := hull.DiscsOf(offset, move)
		gap, normal := d.Gap(reach)
		if wantGap, wantNormal := a.HorizontalGap(&b, offset); gap != wantGap || normal != wantNormal {
			t.Fatalf("%+v: the gap is %v along %v, want %v along %v", d, gap, normal, wantGap, wantNormal)
		}
		got, hits := d.Sweep(reach, gap, normal)
		want, wantHit := hull.Sweep(move, 0, func(moved geom.Vec) (float64, geom.Vec) { return a.HorizontalGap(&b, offset.Add(moved)) })
		if hits != wantHit || hits && got != want {
			t.Fatalf("%+v: the sweep gives %v, %v, want %v, %v", d, got, hits, want, wantHit)
		}
		if meets := d.Meets(reach) == 1; meets != (hits || gap <= 0) {
			t.Fatalf("%+v: Meets is %v, but the gap is %v and the sweep gives %v", d, meets, gap, hits)
		}
		if hits {
			contacts++
		}
	}
	if contacts < 200 {
		t.Errorf("only %d sweeps hit", contacts)
	}
}
