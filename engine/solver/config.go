package solver

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/internal/must"
)

// Config holds the solver's settings. Start from DefaultConfig. New panics if a number is
// negative, or if the slope is above 90°.
type Config struct {
	StepCm      int32   // the highest step that a pawn climbs
	SlopeDeg    float64 // the steepest slope that a pawn walks on
	GravityMps2 float64 // metres per second squared
	Cheats      Cheats  // for every pawn
	Threads     int     // 0 means one thread for each CPU; the number never changes a result
}

// DefaultConfig returns a step of 40 cm, a slope of 50° and the Earth's gravity.
func DefaultConfig() Config { return Config{StepCm: 40, SlopeDeg: 50, GravityMps2: 9.81} }

func (c *Config) check() {
	must.Between("solver: Config.StepCm", c.StepCm, 0, geom.LimitCm)
	must.Between("solver: Config.SlopeDeg", c.SlopeDeg, 0, 90)
	must.AtLeast("solver: Config.GravityMps2", c.GravityMps2, 0)
	must.AtLeast("solver: Config.Threads", c.Threads, 0)
}
