package analysis

import (
	"fmt"
	"hash/fnv"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
)

// Hasher digests a run's positions and events. It hashes ids and not slots, and it
// combines the entities by addition, so the hash does not depend on how the engine
// stores them. The zero Hasher is ready to use.
type Hasher struct {
	sum uint64
	ids []uint64 // by Slot
}

// AddFrame adds the positions and events of the next tick.
func (h *Hasher) AddFrame(f *engine.Frame) {
	known := len(h.ids)
	h.ids = append(h.ids, make([]uint64, len(f.World.Bodies)-known)...)
	for s := range NewSlots(f, known) {
		h.ids[s] = digest(f.ID(s))
	}

	var positions uint64
	for s := range f.World.Bodies {
		if b := &f.World.Bodies[s]; b.Alive {
			positions += mix(mix(h.ids[s], uint64(uint32(b.Pos.X))<<32|uint64(uint32(b.Pos.Y))), uint64(b.Pos.Z))
		}
	}
	h.sum = mix(mix(h.sum, uint64(f.Tick)), positions)
	for _, e := range f.Range.Events {
		h.addEvent(uint64(e.Channel)+1, e.Event)
	}
	for _, e := range f.AOI {
		h.addEvent(0, e)
	}
}

// AddServerEvents adds one tick's rows from a log. Their order does not affect the hash.
func (h *Hasher) AddServerEvents(rows []document.ServerEvent) {
	var all uint64
	for _, r := range rows {
		all += mix(mix(uint64(r.Kind), digest(r.Observer)), digest(r.Subject))
	}
	h.sum = mix(h.sum, all)
}

// String returns the hash as 16 hexadecimal digits.
func (h *Hasher) String() string { return fmt.Sprintf("%016x", h.sum) }

func digest(id string) uint64 {
	sum := fnv.New64a()
	sum.Write([]byte(id))
	return sum.Sum64()
}

func (h *Hasher) addEvent(stream uint64, e world.Event) {
	h.sum = mix(mix(mix(h.sum, stream<<1|uint64(e.Transition)), h.ids[e.Observer]), h.ids[e.Subject])
}

// mix folds a word into a digest, so that every bit of both inputs affects the result.
func mix(digest, word uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	x := (digest + word + 1) * odd
	x = (x ^ x>>32) * odd
	return x ^ x>>29
}
