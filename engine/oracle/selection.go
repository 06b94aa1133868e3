package oracle

import (
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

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
	from, points := v.location, o.points[:len(row)]
	widestCm := uint32(min(reachCm+o.census.maxReachCm, anyDistanceCm))
	corner := point{uint32(from.pos.X) - widestCm, uint32(from.pos.Y) - widestCm}
	for i := 0; i < len(row); i++ {
		if row[i] == 0 {
			if i = skipFar(points, row, i, corner, 2*widestCm); i == len(row) {
				break
			}
		}
		if row[i] != 0 || from.reaches(&o.locations[i], reachCm) {
			subjects = append(subjects, world.Slot(i))
		}
	}
	return subjects
}

// reaches reports whether another entity is in the same space, and near enough along both axes.
func (l *location) reaches(other *location, reachCm int64) bool {
	reachCm += other.reachCm()
	return other.space == l.space && within(l.pos.X, other.pos.X, reachCm) && within(l.pos.Y, other.pos.Y, reachCm)
}

// point is a position on the ground. It is unsigned, so that one comparison tests both ends of an interval.
type point struct{ x, y uint32 }

// skipFar returns the first subject from i on that has a state or is inside a square. In a large world nearly
// all of the oracle's pairs end here, and the loop is not inlined so that its values stay in registers.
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
	disclosed, settled := o.disclosedTo(v.player), visible|aoiStream.entered()
	for c := range o.channels {
		settled |= stream(c).entered()
	}
	radiusSquared, count := uint64(int64(self.leaveCm)*int64(self.leaveCm-1)), 0 // a little less, for rounding
	for _, subject := range subjects {
		if l := &o.locations[subject]; row[subject] == settled && l.plain && l.space == self.space &&
			within(l.x, self.x, int64(l.cells)) && within(l.y, self.y, int64(l.cells)) && squaredDistance(&l.pos, &self.pos) < radiusSquared {
			if fields, found := disclosed.find(subject); found && fields == o.permittedFields(world.Pair{Observer: v.player, Subject: subject}) {
				continue
			}
		}
		subjects[count] = subject
		count++
	}
	return subjects[:count]
}

// squaredDistance is unsigned, so that it cannot overflow for points within geom.LimitCm.
func squaredDistance(a, b *geom.Point) uint64 {
	dx, dy, dz := int64(a.X-b.X), int64(a.Y-b.Y), int64(a.Z-b.Z)
	return uint64(dx*dx) + uint64(dy*dy) + uint64(dz*dz)
}
