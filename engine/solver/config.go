package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
)

// Config holds the rules. Start from DefaultConfig. New panics if a number is negative,
// or the slope is past 90°.
type Config struct {
	StepCm      int32   // the highest that a pawn climbs
	SlopeDeg    float64 // the steepest that it walks
	GravityMps2 float64 // metres a second, each second
	Cheats      Cheats  // for every pawn
	Threads     int     // 0 is one for each CPU; it changes no result
}

// DefaultConfig returns a step of 40 cm, a slope of 50° and the Earth's gravity.
func DefaultConfig() Config { return Config{StepCm: 40, SlopeDeg: 50, GravityMps2: 9.81} }

func (c *Config) check() {
	must.Between("solver: Config.StepCm", c.StepCm, 0, geom.LimitCm)
	must.Between("solver: Config.SlopeDeg", c.SlopeDeg, 0, 90)
	must.AtLeast("solver: Config.GravityMps2", c.GravityMps2, 0)
	must.AtLeast("solver: Config.Threads", c.Threads, 0)
}
