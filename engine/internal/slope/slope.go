// Package slope defines which slopes are walkable, so that levels and the solver agree.
package slope

import "aoiviz/engine/geom"

// MinNormalZ returns the least Z that the unit normal of a walkable slope has. It includes a small
// tolerance, so that a ramp of exactly slopeDeg stays walkable after its corners are rounded.
func MinNormalZ(slopeDeg float64) float64 {
	_, cos := geom.SinCos(slopeDeg + 0.05)
	return cos
}
