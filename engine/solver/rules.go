package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/slope"
)

const (
	// skinCm is the skin width: a pawn stops this far from what it hits, so that it is still
	// outside after its position is rounded. Only a gap below contactCm counts as a hit, so that a
	// pawn slides past the seams of a surface that it already touches.
	skinCm, contactCm = 1.0, 0.75

	minMoveCm = 1e-4 // a shorter move counts as no move
	substepCm = 25   // a longer move is split into substeps, to follow the ground

	terminalSpeed = 55   // metres a second
	maxDropCm     = 1000 // how far below a level a pawn falls before it is stopped
)

// rules holds the values of a Config, converted for one tick rate.
type rules struct {
	stepCm               float64
	minFloorNormalZ      float64 // the least Z of a walkable normal
	maxGradient          float64 // the rise over run of the steepest walkable slope
	gravityCm, maxFallCm float64 // what gravity adds to each tick's fall, and the longest fall in a tick
}

func (c *Config) atRate(rate float64) rules {
	r := rules{
		stepCm: float64(c.StepCm), minFloorNormalZ: max(slope.MinNormalZ(c.SlopeDeg), 0.01),
		gravityCm: c.GravityMps2 * 100 / rate / rate, maxFallCm: min(terminalSpeed*100/rate, geom.LimitCm),
	}
	r.maxGradient = math.Sqrt(1-float64(r.minFloorNormalZ*r.minFloorNormalZ)) / r.minFloorNormalZ
	return r
}
