package engine

import (
	"fmt"
	"math/bits"
	"slices"

	"aoiviz/engine/interest"
	"aoiviz/engine/world"
)

// pairEstimator estimates how many pairs are in range, in time proportional to the number of
// entities. It counts the entities in a spatial hash whose squares are one ObservableRange wide.
type pairEstimator struct{ buckets []bucket }

type bucket struct{ players, entities int32 }

func (p *pairEstimator) estimate(w *world.World, sideCm int64) (pairs int64) {
	hashBits := bits.Len(uint(len(w.Bodies)))
	p.buckets = slices.Grow(p.buckets[:0], 1<<hashBits)[:1<<hashBits]
	clear(p.buckets)
	for i := range w.Bodies {
		if b := &w.Bodies[i]; b.Alive {
			const offsetCm = 1 << 31 // so that division rounds down
			x, y := uint64((int64(b.Pos.X)+offsetCm)/sideCm), uint64((int64(b.Pos.Y)+offsetCm)/sideCm)
			hash := x*0x9e3779b97f4a7c15 + y*0xc2b2ae3d27d4eb4f + uint64(b.Region)*0x165667b19e3779f9
			if instance := w.Entities[i].Instance; instance != "" {
				hash += hashName(instance) * 0x9e3779b97f4a7c15
			}
			s := &p.buckets[hash>>(64-hashBits)]
			s.entities++
			if b.Player {
				s.players++
			}
		}
	}
	for _, s := range p.buckets {
		pairs += int64(s.players) * int64(s.entities-1)
	}
	return pairs
}

// distantPairs returns how many pairs are visible at any distance: each player sees the subjects of its
// Region and instance that are Always for all, and the other players there that share their vision with it.
func distantPairs(w *world.World, shared interest.Sharing) (pairs int64) {
	type space struct {
		region   world.Region
		instance string
	}
	type group struct {
		space
		name string
	}
	players, always, members := map[space]int64{}, map[space]int64{}, map[group]int64{}
	for i := range w.Bodies {
		b, e := &w.Bodies[i], &w.Entities[i]
		in := space{b.Region, e.Instance}
		if b.Alive && e.Always == world.AlwaysAll {
			always[in]++
		}
		if !b.Alive || !b.Player {
			continue
		}
		players[in]++
		if name := [...]string{interest.ShareTeam: e.Team, interest.ShareParty: e.Party}[shared]; name != "" {
			pairs += 2 * members[group{in, name}]
			members[group{in, name}]++
		}
	}
	for in, subjects := range always {
		pairs += players[in] * subjects
	}
	return pairs
}

// The lowest measured memory use of a pair on the tick that it comes into range, without and with replication.
const (
	pairBytes       = 64
	replicatedBytes = 300
)

// checkMemory returns an error if this tick's pairs cannot fit in Config.MemoryBytes.
func (e *Engine) checkMemory(hasCommands bool) error {
	const checkEveryTicks = 16 // without commands, the number of pairs grows slowly
	c, f, bytesPerPair := &e.config, &e.frame, int64(pairBytes)
	if c.Net.Enabled {
		bytesPerPair = replicatedBytes
	}
	maxPairs := c.MemoryBytes / bytesPerPair
	alwaysFits := c.MemoryBytes == 0 || int64(f.Alive)*int64(f.Alive) <= maxPairs
	due := hasCommands || f.Tick%checkEveryTicks == 0
	if alwaysFits || !due {
		return nil
	}
	rule := c.Rule()
	pairs := e.estimator.estimate(f.World, int64(rule.CellCm)*(2*rule.Cells(0)+1))
	if e.entities.usesAlways || c.Interest.Shared != interest.ShareNone {
		pairs += distantPairs(f.World, c.Interest.Shared)
	}
	if pairs > maxPairs {
		return fmt.Errorf("tick %d has about %.1f million pairs in range, and the memory limit of %d MB allows only %.1f million; use fewer players or a shorter range",
			f.Tick, float64(pairs)/1e6, c.MemoryBytes/1e6, float64(maxPairs)/1e6)
	}
	return nil
}

// disableObservers makes every player an ordinary entity, which ends all pairs.
func (es *entityStore) disableObservers() {
	for i := range es.world.Bodies {
		if b := &es.world.Bodies[i]; b.Player || b.Eye {
			b.Player, b.Eye, b.ReachCm, b.Revised = false, false, 0, true
		}
	}
}
