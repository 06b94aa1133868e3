// Package intmap is a hash table from an int32 to an index. Replication and the oracle each look up
// a Serial for every message, and this is several times as fast as a built-in map.
package intmap

import (
	"math/bits"
	"slices"
)

// Map uses open addressing with linear probing. The zero Map is empty.
type Map struct {
	entries []entry // the length is 0 or a power of two, and at most three quarters are in use
	count   int
}

type entry struct {
	key     int32
	ordinal int32 // the index plus 1, so that the zero entry is unused
}

// probe returns the entry of a key, or the unused entry where the key belongs.
func (m *Map) probe(key int32) *entry {
	size := uint32(len(m.entries))
	i, _ := bits.Mul32(uint32(key)*0x9e3779b9, size) // Fibonacci hashing
	for m.entries[i].key != key && m.entries[i].ordinal != 0 {
		i = (i + 1) & (size - 1)
	}
	return &m.entries[i]
}

// Get returns the index of a key, or -1 if the key is absent.
func (m *Map) Get(key int32) int {
	if m.count == 0 {
		return -1
	}
	return int(m.probe(key).ordinal) - 1
}

// Add sets the index of a key that is absent.
func (m *Map) Add(key int32, index int) {
	if m.count++; 4*m.count > 3*len(m.entries) {
		old := m.entries
		m.entries = make([]entry, max(2*len(old), 8))
		for _, e := range old {
			if e.ordinal != 0 {
				*m.probe(e.key) = e
			}
		}
	}
	*m.probe(key) = entry{key, int32(index) + 1}
}

// Clear removes every key.
func (m *Map) Clear() {
	clear(m.entries)
	m.count = 0
}

// Clone returns a copy that shares nothing with m.
func (m *Map) Clone() Map { return Map{slices.Clone(m.entries), m.count} }
