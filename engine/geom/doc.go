// Package geom holds the engine's units and shapes.
//
// Positions are whole centimetres, within [LimitCm] of the origin on each axis. X and Y
// span the ground and Z is up. Angles are degrees, anticlockwise seen from above.
//
// Results are the same on every CPU. On some CPUs Go compiles a*b+c to a fused multiply-add,
// which rounds differently. To prevent that, every product that feeds a sum is wrapped in
// float64().
//
// A segment is given as a start, from, and a vector to its end, run. A share is a fraction of
// that segment: 0 at its start and 1 at its end.
package geom
