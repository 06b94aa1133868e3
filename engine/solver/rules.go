package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/slope"
)

const (
	// A pawn stops skinCm short of what it hits, so that it is still outside once
	// its position is rounded. Only a gap below limitCm counts as a hit, so that it
	// slides past the seams of a surface that it is already on.
	skinCm, limitCm = 1.0, 0.75

	restCm   = 1e-4 // any less is no move
	strideCm = 25   // a longer move is walked in parts, to follow the ground

	terminalSpeed = 55   // metres a second
	depthCm       = 1000 // how far below a level a pawn falls before it is stopped
)

// rules is a Config at one tick rate.
type rules struct {
	stepCm         float64
	flatness       float64 // the least Z of a walkable normal
	gradient       float64 // the most rise that a walkable slope has, for a unit of run
	pullCm, fastCm float64 // what gravity adds to a tick's fall, and the most that can be
}

func (c *Config) at(rate float64) rules {
	r := rules{
		stepCm: float64(c.StepCm), flatness: max(slope.Flatness(c.SlopeDeg), 0.01),
		pullCm: c.GravityMps2 * 100 / rate / rate, fastCm: min(terminalSpeed*100/rate, geom.LimitCm),
	}
	r.gradient = math.Sqrt(1-float64(r.flatness*r.flatness)) / r.flatness
	return r
}
