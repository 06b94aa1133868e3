package solver

import (
	"math"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/slope"
)

// Config holds the rules. Start from DefaultConfig.
type Config struct {
	StepCm      int32   // the highest that a pawn climbs
	SlopeDeg    float64 // the steepest that it walks
	GravityMps2 float64 // metres a second, each second
	Cheats      Cheats  // for every pawn
	Threads     int     // 0 is one for each CPU; it changes no result
}

// DefaultConfig returns a step of 40 cm, a slope of 50° and the Earth's gravity.
func DefaultConfig() Config { return Config{StepCm: 40, SlopeDeg: 50, GravityMps2: 9.81} }

// Cheat switches one stage off.
type Cheat uint8

// The cheats.
const (
	NoGravity Cheat = iota
	NoBlocks
	NoPawns
	NoWorld // and so no gravity, since there would be no floor
	cheatCount
)

func (c Cheat) String() string {
	return [...]string{"no-gravity", "no-blocks", "no-pawns", "no-world"}[c]
}

// Cheats says which are on.
type Cheats [cheatCount]bool

func (c Cheats) or(other Cheats) Cheats {
	if other == (Cheats{}) {
		return c
	}
	for i, on := range other {
		c[i] = c[i] || on
	}
	return c
}

// Traversals is the named floor areas that a pawn may use. The zero Traversals
// allows them all. Floor with no name is open to every pawn.
type Traversals struct {
	names string // each one followed by a line end, after one to begin with
}

// Only returns the Traversals that allow just these names.
func Only(names ...string) Traversals {
	return Traversals{"\n" + strings.Join(append(slices.Clip(names), ""), "\n")}
}

func (t Traversals) limited() bool { return t.names != "" }

// Allow reports whether a pawn may use a floor that goes by these names.
func (t Traversals) Allow(names []string) bool {
	if !t.limited() || len(names) == 0 {
		return true
	}
	for allowed := range strings.SplitSeq(t.names, "\n") {
		if slices.Contains(names, allowed) {
			return true
		}
	}
	return false
}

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
