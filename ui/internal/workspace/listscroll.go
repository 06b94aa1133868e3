package workspace

import "aoiviz/internal/view"

// ListScroll has the first row of each list that the user has scrolled. The other lists follow the playhead.
type ListScroll map[view.ListID]int

// Move scrolls a list by a number of notches. With 0, it holds the list where it is.
func (s ListScroll) Move(list view.ScrollList, notches int) {
	s[list.List] = list.First + notches*list.RowsPerNotch
}

// Reset makes the lists follow the playhead again.
func (s ListScroll) Reset() { clear(s) }
