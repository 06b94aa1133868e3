// Package geom holds the engine's units and shapes.
//
// Positions are whole centimetres, within [LimitCm] of the origin on each axis. X and Y
// span the ground and Z is up. Angles are degrees, anticlockwise seen from above.
//
// Results are the same on every CPU. Go may fuse a*b+c into one rounding on
// some, so every product that feeds a sum is wrapped in float64().
package geom
