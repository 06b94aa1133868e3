package engine

import (
	"fmt"
	"math/bits"
	"slices"

	"aoiviz/engine/world"
)

// census estimates how many pairs are in range, in time that goes by the entities
// and not by the pairs. It counts by squares as large as one ObservableRange.
type census struct{ squares []square }

type square struct{ players, entities int32 }

func (c *census) pairs(w *world.World, sideCm int64) (pairs int64) {
	order := bits.Len(uint(len(w.Bodies)))
	c.squares = slices.Grow(c.squares[:0], 1<<order)[:1<<order]
	clear(c.squares)
	for i := range w.Bodies {
		if b := &w.Bodies[i]; b.Alive {
			const offsetCm = 1 << 31 // so that division rounds down
			x, y := uint64((int64(b.Pos.X)+offsetCm)/sideCm), uint64((int64(b.Pos.Y)+offsetCm)/sideCm)
			hash := x*0x9e3779b97f4a7c15 + y*0xc2b2ae3d27d4eb4f + uint64(b.Region)*0x165667b19e3779f9
			s := &c.squares[hash>>(64-order)]
			s.entities++
			if b.Player {
				s.players++
			}
		}
	}
	for _, s := range c.squares {
		pairs += int64(s.players) * int64(s.entities-1)
	}
	return pairs
}

// The least that a pair in range has been seen to take, on the tick that enters it.
const (
	pairBytes       = 64
	replicatedBytes = 300
)

// overcrowded returns an error if this tick's pairs cannot fit in Config.MemoryBytes.
func (e *Engine) overcrowded(commanded bool) error {
	const walkingTicks = 16 // a crowd that only walks gathers slowly
	c, f, each := &e.config, &e.frame, int64(pairBytes)
	if c.Net.Enabled {
		each = replicatedBytes
	}
	most := c.MemoryBytes / each
	surelyFits := c.MemoryBytes == 0 || int64(f.Alive)*int64(f.Alive) <= most
	due := commanded || f.Tick%walkingTicks == 0
	if surelyFits || !due {
		return nil
	}
	rule := c.Rule()
	if pairs := e.census.pairs(f.World, int64(rule.CellCm)*(2*rule.Cells(0)+1)); pairs > most {
		return fmt.Errorf("tick %d has about %.1f million pairs in range, and the memory limit of %d MB holds %.1f million",
			f.Tick, float64(pairs)/1e6, c.MemoryBytes/1e6, float64(most)/1e6)
	}
	return nil
}

// blind makes every player an ordinary entity, which leaves no pairs.
func (p *population) blind() {
	for i := range p.world.Bodies {
		if b := &p.world.Bodies[i]; b.Player {
			b.Player, b.ReachCm, b.Revised = false, 0, true
		}
	}
}
