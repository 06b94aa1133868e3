// Package sparse finds items in a list by a small integer key, with the sparse set of Briggs and Torczon:
// a flat array that is never cleared, because the caller checks each answer against the list itself.
//
// Replication and the oracle handle one client at a time, so a single Index replaces a hash table for every
// client. It is filled for a client only when an answer is wrong. In a crowd the clients' lists are in the same
// order, so the answers that were left by the previous client are mostly right.
package sparse

// Index holds the place in a list of each key. Its memory is proportional to the largest key. The zero Index
// is ready to use.
type Index struct{ places []int32 }

// Set records the place of a key, which must not be negative.
func (x *Index) Set(key int32, place int) {
	if int(key) >= len(x.places) {
		x.places = append(x.places, make([]int32, int(key)+1-len(x.places))...)
	}
	x.places[key] = int32(place)
}

// Guess returns the place that was last set for a key, or 0. If every key of a list has been set, and the
// list does not have the key at that place, then the list lacks the key.
func (x *Index) Guess(key int32) uint {
	if uint(key) < uint(len(x.places)) {
		return uint(x.places[key])
	}
	return 0
}
