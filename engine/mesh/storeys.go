package mesh

import (
	"cmp"
	"slices"

	"aoiviz/engine/geom"
)

// Storeys returns the heights of the floors at a horizontal position that have at least roomCm of
// headroom, from the lowest to the highest.
//
// Only the winding order of the faces distinguishes a floor from a ceiling, or a room from the
// inside of a pillar. So Storeys returns the floors that face up. If none faces up, it ignores the
// winding order.
func (l *Level) Storeys(xCm, yCm, roomCm float64) []float64 {
	type layer struct {
		z         float64
		floor, up bool
	}
	var layers []layer
	from := geom.Vec{X: xCm, Y: yCm, Z: l.Bounds.Min.Z - 1}
	run := geom.Vec{Z: l.Bounds.Max.Z - l.Bounds.Min.Z + 2}
	for _, s := range []Surface{Floor, Wall} {
		l.eachHit(s, from, run, func(h Hit) bool {
			t := l.Triangle(h.Face)
			layers = append(layers, layer{from.Z + float64(run.Z*h.Share), s == Floor, t.Normal().Z > 0})
			return true
		})
	}
	slices.SortStableFunc(layers, func(a, b layer) int { return cmp.Compare(a.z, b.z) })

	const sameCm = 0.5
	var facingUp, all []float64
	for i := 0; i < len(layers); {
		here := layers[i]
		i++
		for ; i < len(layers) && layers[i].z < here.z+sameCm; i++ {
			here.floor = here.floor || layers[i].floor
			here.up = here.up && layers[i].up
		}
		if hasHeadroom := i == len(layers) || layers[i].z >= here.z+roomCm; here.floor && hasHeadroom {
			all = append(all, here.z)
			if here.up {
				facingUp = append(facingUp, here.z)
			}
		}
	}
	if facingUp == nil {
		return all
	}
	return facingUp
}

// Landing returns where an object of a given height would stand if it were put at p: on the
// nearest storey at or below p, or else on the lowest storey above p.
func (l *Level) Landing(p geom.Point, heightCm int32) (geom.Point, bool) {
	at := p.Vec()
	storeys := l.Storeys(at.X, at.Y, float64(heightCm))
	if len(storeys) == 0 {
		return p, false
	}
	above, _ := slices.BinarySearch(storeys, at.Z+1)
	at.Z = storeys[max(above-1, 0)]
	return at.Point(), true
}
