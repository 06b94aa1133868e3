package oracle

import "aoiviz/engine/world"

// selection is the subjects of one observer's row that need the full check on this tick.
type selection struct {
	viewer
	subjects []world.Slot
}

// selectSubjects makes a selection for each of some tracked observers. It changes no pairState, so it runs in parallel.
func (o *Oracle) selectSubjects(observers []world.Slot) []selection {
	const minParallelPairs = 1 << 14
	threads := min(o.config.Threads, len(observers)*len(o.locations)/minParallelPairs)
	o.pool.Run(threads, len(observers), func(_, i int) {
		s, row := &o.selections[i], o.tracked.rows[observers[i]]
		s.viewer = o.newViewer(observers[i])
		s.subjects = o.dropSettled(&s.viewer, row, o.subjectsToCheck(s.subjects[:0], &s.viewer, row))
	})
	return o.selections[:len(observers)]
}

// subjectsToCheck appends the subjects of an observer's row that need to be checked. If the observer
// sees only from its own position, most subjects can be skipped: they have no recorded state, and
// they are in another space, or their distance along one axis is beyond the range and the leave radius.
func (o *Oracle) subjectsToCheck(subjects []world.Slot, v *viewer, row []pairState) []world.Slot {
	cellCm := int64(o.ranges.CellCm)
	reachCm := max(int64(v.location.leaveCm)+2*cellCm, (int64(o.ranges.RangeCells)+1)*cellCm)
	if len(v.viewpoints) > 1 {
		reachCm = anyDistanceCm
	}
	from, points := o.spans[v.player], o.points[:len(row)]
	widestCm := uint32(min(reachCm+int64(o.census.maxReachCm), anyDistanceCm))
	corner := point{uint32(from.x) - widestCm, uint32(from.y) - widestCm}
	for i := skipFar(points, row, 0, corner, 2*widestCm); i < len(row); i = skipFar(points, row, i+1, corner, 2*widestCm) {
		if other := &o.spans[i]; row[i] != 0 || other.space == from.space && within(from.x, other.x, reachCm+int64(other.reachCm)) && within(from.y, other.y, reachCm+int64(other.reachCm)) {
			subjects = append(subjects, world.Slot(i))
		}
	}
	return subjects
}

// point is a position on the ground. It is unsigned, so that one comparison tests both ends of an interval.
type point struct{ x, y uint32 }

// skipFar returns the first subject from i on that has a state or is inside a square. In a large world nearly
// all of the oracle's pairs end here, and the loop keeps its values in registers only as a function of its own.
//
//go:noinline
func skipFar(points []point, row []pairState, i int, corner point, sideCm uint32) int {
	for points = points[:len(row)]; uint(i) < uint(len(row)); i++ {
		if p := points[i]; max(p.x-corner.x, p.y-corner.y) <= sideCm || row[i] != 0 {
			break
		}
	}
	return i
}

// within reports whether two coordinates differ by at most limitCm. It needs only one comparison.
func within(a, b int32, limitCm int64) bool {
	return uint64(int64(a)-int64(b)+limitCm) <= uint64(2*limitCm)
}

// dropSettled removes the subjects that are plainly right, which in a crowd is nearly all of them. Such a
// subject was visible, has no open finding, and is entered on every stream. Its centre is within the leave radius
// and within range, no other rule can hide it, and the right fields are disclosed. The full check would change nothing.
func (o *Oracle) dropSettled(v *viewer, row []pairState, subjects []world.Slot) []world.Slot {
	self := v.location
	if len(v.viewpoints) == 0 || v.cap > 0 || v.occluded || self.teleported || self.leaveCm != o.rules.LeaveCm || o.rules.VerticalCm > 0 {
		return subjects
	}
	disclosed, settled, kept := o.disclosedTo(v.player), visible|aoiStream.entered(), subjects[:0]
	for c := range o.channels {
		settled |= stream(c).entered()
	}
	radiusSquared := float64(self.leaveCm) * float64(self.leaveCm-1) // a little less, for rounding
	for _, subject := range subjects {
		l := &o.locations[subject]
		dx, dy, dz := float64(l.pos.X-self.pos.X), float64(l.pos.Y-self.pos.Y), float64(l.pos.Z-self.pos.Z)
		if row[subject] == settled && l.plain && l.space == self.space && dx*dx+dy*dy+dz*dz < radiusSquared && self.cellsTo(l) <= l.cells {
			if fields, found := disclosed.find(subject); found && fields == o.permittedFields(world.Pair{Observer: v.player, Subject: subject}) {
				continue
			}
		}
		kept = append(kept, subject)
	}
	return kept
}
