package terrain

import "aoiviz/engine/geom"

// CrossSection returns the segment where a plane cuts t. The function side gives the signed
// distance of a point from the plane.
func CrossSection(t *geom.Triangle, side func(geom.Vec) float64) (ends [2]geom.Vec, cut bool) {
	found := 0
	for i, a := range t {
		b := t[(i+1)%3]
		if da, db := side(a), side(b); (da < 0) != (db < 0) {
			ends[found] = a.Add(b.Sub(a).Scale(da / (da - db)))
			found++
		}
	}
	return ends, found == 2
}
