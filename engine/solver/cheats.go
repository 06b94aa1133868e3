package solver

// Cheat switches one stage off.
type Cheat uint8

// The cheats.
const (
	NoGravity Cheat = iota
	NoBlocks
	NoPawns
	NoWorld // also turns gravity off, because there would be no floor
	cheatCount
)

func (c Cheat) String() string {
	return [...]string{"no-gravity", "no-blocks", "no-pawns", "no-world"}[c]
}

// Cheats says which cheats are on, indexed by Cheat. Its length may grow in later versions.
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
