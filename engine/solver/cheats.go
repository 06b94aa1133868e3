package solver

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

// Cheats says which are on, indexed by Cheat. Its length may grow.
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
