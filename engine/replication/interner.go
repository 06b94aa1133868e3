package replication

import (
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

// Clients that have decoded the same id or the same values share one copy in memory (interning).

// internID returns the id in a Snapshot. It shares the memory of the entity's own id if the two are equal.
func (w *worker) internID(m *wire.Message) string {
	id := m.ID()
	if slot := w.slotOf(m.Serial); slot != world.Nobody && w.world.Entities[slot].ID == string(id) {
		return w.world.Entities[slot].ID
	}
	return string(id)
}

// valueCache is a direct-mapped cache of the values that were recently decoded.
type valueCache struct {
	bySerial [1 << 10][]string
	latest   []string // most entities have the same values, so this often hits when bySerial misses
	merged   []string
}

// internValues returns an immutable list of the old values, with those in a message in their place.
func (w *worker) internValues(old []string, m *wire.Message) []string {
	cache := &w.values
	cached := &cache.bySerial[int(m.Serial)%len(cache.bySerial)]
	merged := append(append(cache.merged[:0], old...), make([]string, len(w.schema)-len(old))...)
	w.codec.Values(m, func(field int, value []byte) {
		switch {
		case len(*cached) > 0 && (*cached)[field] == string(value):
			merged[field] = (*cached)[field]
		case len(cache.latest) > 0 && cache.latest[field] == string(value):
			merged[field] = cache.latest[field]
		default:
			merged[field] = string(value)
		}
	})
	if cache.merged = merged; !slices.Equal(*cached, merged) {
		if !slices.Equal(cache.latest, merged) {
			cache.latest = slices.Clone(merged)
		}
		*cached = cache.latest
	}
	return *cached
}
