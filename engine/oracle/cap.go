package oracle

import (
	"cmp"
	"slices"
)

// rank orders the subjects that compete for a player's cap.
type rank struct {
	cm float64
	id string
}

func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(r.cm, other.cm), cmp.Compare(r.id, other.id))
}

// contender is a subject that may pass every stage before the cap. Its two ranks are equal unless
// it is unknown whether the pair has the band.
type contender struct {
	state       *pairState
	best, worst rank
}

// applyCap hides the contenders that are not among the nearest. A contender is certainly visible if
// it has a place at its worst rank while all others have their best. It is certainly hidden if it
// has no place at its best rank while all others have their worst. Otherwise it is unknown.
func applyCap(contenders []contender, places int) {
	if len(contenders) <= places {
		return
	}
	var bests, worsts []rank
	for _, c := range contenders {
		bests, worsts = append(bests, c.best), append(worsts, c.worst)
	}
	slices.SortFunc(bests, rank.compare)
	slices.SortFunc(worsts, rank.compare)
	for _, c := range contenders {
		fewestAhead, _ := slices.BinarySearchFunc(worsts, c.best, rank.compare)
		mostAhead, _ := slices.BinarySearchFunc(bests, c.worst, rank.compare)
		if c.best != c.worst {
			mostAhead-- // it counted its own best rank
		}
		c.state.setTruth(c.state.has(visible) && mostAhead < places, fewestAhead < places)
	}
}
