package pool

// Edit inserts an item before an index of a list, or deletes the item at that index.
type Edit[T any] struct {
	Index  int
	Growth int // 1 to insert, and -1 to delete
	Item   T   // to insert
}

// end returns the index of the first item that stays after the Edit's place.
func (e *Edit[T]) end() int { return e.Index + (1-e.Growth)/2 }

// Splice applies several Edits, and moves each item at most once. The indices refer to the list as it was, and
// the Edits are in the order of their places. The old list must not be used again.
func (p *Pool[T]) Splice(list []T, edits []Edit[T]) []T {
	switch {
	case len(edits) == 1 && edits[0].Growth > 0:
		return p.Insert(list, edits[0].Index, edits[0].Item)
	case len(edits) == 1:
		return p.Delete(list, edits[0].Index)
	}
	oldLength, length := len(list), len(list)
	for i := range edits {
		length += edits[i].Growth
	}
	if length > cap(list) {
		list = p.reallocate(list, length)
	}
	list = list[:max(length, oldLength)]

	// The items between two Edits all move by the same offset. Those that move to the
	// front go first, starting at the front. The others follow, starting at the back.
	offset := 0
	for i := range edits {
		if offset += edits[i].Growth; offset < 0 {
			start, end := edits[i].end(), oldLength
			if i+1 < len(edits) {
				end = edits[i+1].Index
			}
			copy(list[start+offset:], list[start:end])
		}
	}
	for i, end := len(edits)-1, oldLength; i >= 0; i-- {
		e := &edits[i]
		if start := e.end(); offset > 0 {
			copy(list[start+offset:], list[start:end])
		}
		offset, end = offset-e.Growth, e.Index
	}
	for i := range edits {
		if edits[i].Growth > 0 {
			list[edits[i].Index+offset] = edits[i].Item
		}
		offset += edits[i].Growth
	}
	return p.Resize(list, length)
}
