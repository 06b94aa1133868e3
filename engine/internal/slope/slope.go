// Package slope tells floors from walls, in the same way for a level and for those who walk on it.
package slope

import "aoiviz/engine/geom"

// Flatness returns the least upward part that the normal of a walkable slope
// has. It allows for a ramp of just that slope whose corners were rounded.
func Flatness(slopeDeg float64) float64 {
	_, cos := geom.SinCos(slopeDeg + 0.05)
	return cos
}
