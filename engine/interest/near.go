package interest

import (
	"math"
	"math/bits"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// batchSlots is how many entities a thread takes at a time.
const batchSlots = 128

// batch is some players, and the pairs that they must keep an eye on.
type batch struct {
	first, end world.Slot

	// near holds every candidate whose verdict can change by walking, for as long as the
	// watch's odometer has not passed untilCm. That is about one in twenty.
	near    []nearPair
	untilCm int64

	hand           *hand // that has this tick's events
	leaves, enters [2]int
}

// nearPair is due for judging once it is within reach and not shown, or shown and not within it.
type nearPair struct {
	subject world.Slot
	reachCm uint32 // between their centres
	player  uint8  // counted from the batch's first
	shown   uint8  // 1 or 0
}

// always is the reach of a pair that more than distance can decide.
const always = math.MaxUint32

// due reports whether a batch must relist, lest the next tick take it too far. Batches
// also take turns to, a little early, or all would fall due on one tick.
func (wa *watch) due(b *batch) bool {
	if wa.odometerCm+wa.sprintCm > b.untilCm {
		return true
	}
	if wa.strideCm == 0 {
		return false
	}
	periodTicks := (wa.marginCm/2-wa.sprintCm)/wa.strideCm + 1
	return (wa.ticks+int64(b.first/batchSlots))%periodTicks == 0
}

// glance judges the near pairs that have crossed their reach.
func (h *hand) glance(b *batch) {
	h.found = b.crossed(h.found[:0], h.watch.spots)
	for _, i := range h.found {
		h.fetched += pool.Prefetch(h.players[b.first+world.Slot(b.near[i].player)].visible)
	}
	for _, i := range h.found {
		p := &b.near[i]
		h.turnTo(b.first + world.Slot(p.player))
		if p.reachCm != always {
			visible := h.revisit(p.subject, true)
			*p = h.pairWith(b, p.subject, visible)
		} else if h.affected(p.subject) {
			h.revisit(p.subject, true)
		}
	}
}

func (b *batch) crossed(found []int32, spots []spot) []int32 {
	players := spots[b.first:b.end]
	for i, p := range b.near {
		reach, square := uint64(p.reachCm), uint64(players[p.player].squareTo(&spots[p.subject]))
		if branchless.Bit(square <= reach*reach) != p.shown {
			found = append(found, int32(i))
		}
	}
	return found
}

func (h *hand) pairWith(b *batch, subject world.Slot, visible bool) nearPair {
	shown := branchless.Bit(visible)
	radiusCm := h.enterCm + int32(shown)*(h.outlook.heldCm-h.enterCm)
	return nearPair{subject, uint32(radiusCm) + uint32(h.watch.spots[subject].extentCm), uint8(h.player - b.first), shown}
}

// relist makes the near pairs again, once every verdict is up to date.
func (h *hand) relist(b *batch) {
	b.near = pool.ResetBuffer(b.near, len(b.near))
	b.untilCm = h.watch.odometerCm + h.watch.marginCm/2
	for player := b.first; player < b.end; player++ {
		if h.watch.spots[player].flags&observing != 0 {
			h.fetched += pool.Prefetch(h.offer.Candidates(player)) + pool.Prefetch(h.players[player].visible)
		}
	}
	for player := b.first; player < b.end; player++ {
		if h.watch.spots[player].flags&observing != 0 {
			h.turnTo(player)
			h.list(b, h.offer.Candidates(player))
		}
	}
}

// list adds those of the player's candidates that are within a margin of flipping.
func (h *hand) list(b *batch, candidates []world.Slot) {
	wa, visible := &h.watch, h.outlook.visible
	outerCm := wa.outerCm(h.enterCm, h.leaveCm)
	innerCm := min(int64(h.outlook.heldCm)-wa.marginCm, int64(h.enterCm))
	sighted := h.world.Level != nil || len(h.occluders.known) > 0 && h.occluders.anyIn(wa.ground(h.spot, h.outlook))
	if sighted || innerCm < 0 {
		innerCm = 0
	}
	for ; len(candidates) > 0; candidates = candidates[min(len(candidates), 64):] {
		some := candidates[:min(len(candidates), 64)]
		for set := h.spot.ring(some, wa.spots, innerCm, outerCm+wa.widestCm); set != 0; set &= set - 1 {
			subject := candidates[bits.TrailingZeros64(set)]
			switch other := &wa.spots[subject]; {
			case !sighted && other.flags&awkward == 0:
				for len(visible) > 0 && visible[0] < subject {
					visible = visible[1:]
				}
				b.near = append(b.near, h.pairWith(b, subject, len(visible) > 0 && visible[0] == subject))
			case h.spot.within(other, outerCm):
				b.near = append(b.near, nearPair{subject: subject, reachCm: always, player: uint8(h.player - b.first)})
			}
		}
	}
}

// ring has a bit for each of up to 64 subjects that is awkward, or has its centre
// between two distances. Which do is a toss-up, so it is written to need no branch.
func (s *spot) ring(subjects []world.Slot, spots []spot, innerCm, outerCm int64) (set uint64) {
	self, least, span := *s, innerCm*innerCm, uint64(outerCm*outerCm-innerCm*innerCm)
	for _, subject := range slices.Backward(subjects) {
		other := &spots[subject]
		set = 2*set + uint64(branchless.Bit(uint64(self.squareTo(other)-least) <= span)|uint8(other.flags&awkward))
	}
	return set
}

// ground is all that a player's rays can cross before it next relists, unless they go to an awkward subject.
func (wa *watch) ground(player *spot, o *outlook) geom.Rect {
	return geom.Around(player.point(), int32(min(wa.groundCm(int64(o.leaveCm)), 2*geom.LimitCm)))
}

func (wa *watch) groundCm(leaveCm int64) int64 { return leaveCm + 2*wa.marginCm + 2*smallCm }
