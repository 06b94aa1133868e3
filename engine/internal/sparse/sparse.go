// Package sparse maps small integers to indexes with a flat array that can be emptied in constant
// time (a sparse set with generation stamps). Replication and the oracle handle one client at a time, so
// a single Map, filled again for each client, replaces a hash table for every client.
package sparse

// Map holds an index for some keys. Its memory is proportional to the largest key. The zero Map must
// be cleared before use.
type Map struct {
	entries []entry // by key
	stamp   uint32  // only the entries with this stamp are present
}

type entry struct {
	stamp uint32
	index int32
}

// Clear removes every key.
func (m *Map) Clear() {
	if m.stamp++; m.stamp == 0 {
		clear(m.entries)
		m.stamp = 1
	}
}

// Set sets the index of a key, which must not be negative.
func (m *Map) Set(key int32, index int) {
	if int(key) >= len(m.entries) {
		m.entries = append(m.entries, make([]entry, int(key)+1-len(m.entries))...)
	}
	m.entries[key] = entry{m.stamp, int32(index)}
}

// Get returns the index of a key, or -1 if the key is absent.
func (m *Map) Get(key int32) int {
	if uint(key) < uint(len(m.entries)) && m.entries[key].stamp == m.stamp {
		return int(m.entries[key].index)
	}
	return -1
}
