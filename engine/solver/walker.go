package solver

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/hull"
)

// walker moves one pawn among some solids. Every move that it makes is a sweep,
// so it passes through none of them. Each thread has one, and reuses its memory.
type walker struct {
	*inputs
	body  body
	hull  hull.Hull // trimmed by the skin, so that the pawn stands at the floor's own height
	probe *probe
	pose

	solids  []solid
	samples bool     // solids are fetched from the world as the pawn comes near them
	sampled geom.Box // and then, they are all that is in here
	trail   []pose   // after each stride

	touches []touch
	barring []int32 // blocks, for the world's job
	near    []int32 // what an index last found
	fetched float64 // keeps the compiler from dropping reads that only warm the cache
}

// pose is how far a walker has got.
type pose struct {
	at geom.Vec
	stance
	on Party // if it is standing
}

func (w *walker) begin(in *inputs, b *body, s stance, p *probe) {
	w.inputs, w.body, w.hull, w.probe = in, *b, b.hull.Trimmed(skinCm), p
	w.pose = pose{at: b.at, stance: s}
	w.solids = w.solids[:0]
	w.trail = w.trail[:0]
	w.samples = false
	w.sampled = geom.Box{}
}

// push moves the pawn without looking.
func (w *walker) push(from Party, by geom.Vec) {
	w.probe.touch(from, w.at, by.Unit(), by.Len())
	w.at = w.at.Add(by)
}

// advance moves the pawn until it hits something.
func (w *walker) advance(move geom.Vec) (touch, bool) {
	t, hits := w.sweep(move)
	if hits {
		move = move.Scale(t.Share)
	}
	w.at = w.at.Add(move)
	return t, hits
}

func (w *walker) shift(zCm float64) { w.advance(geom.Vec{Z: zCm}) }

// walk goes along the ground, over whatever the pawn can climb.
func (w *walker) walk(wish geom.Vec) {
	const mostStrides = 400
	strides := min(max(math.Ceil(wish.Len()/strideCm-0.01), 1), mostStrides)
	for range int(strides) {
		before := w.at
		w.stride(wish.Scale(1 / strides))
		w.trail = append(w.trail, w.pose)
		if w.at.Sub(before).Len() < restCm {
			return
		}
	}
}

// stride slides, or steps up if that gets further, and then finds the floor.
func (w *walker) stride(wish geom.Vec) {
	start, marked := w.pose, w.probe.mark()
	low := w.slide(wish)
	if low && start.standing && w.stepUp(start, wish) {
		w.probe.stepped(marked, w.on, w.at, w.at.Z-start.at.Z)
		return
	}
	reach := skinCm / 2
	if w.standing {
		reach += max(w.stepCm, float64(w.gradient*wish.Len()))
	}
	w.settle(reach)
}

// stepUp tries a stride again from a step higher. On stairs whose treads are
// shorter than a stride, it tries shorter ones.
func (w *walker) stepUp(start pose, wish geom.Vec) bool {
	plain, probe := w.pose, w.probe
	w.probe = nil
	defer func() { w.probe = probe }()
	for piece := 1.0; piece > 0.2; piece /= 2 {
		w.pose = start
		w.shift(max(w.footingCm+w.stepCm-w.at.Z, 0))
		w.slide(wish.Scale(piece))
		if w.at.Sub(plain.at).Dot(wish.Unit()) < 100*restCm {
			break
		}
		w.footingCm = start.footingCm
		if w.settle(w.at.Z - start.at.Z + w.stepCm + skinCm) {
			return true
		}
	}
	w.pose = plain
	return false
}

// slide keeps the part of a wish that runs along whatever it hits, and follows
// slopes at full speed. It reports whether it hit something low.
func (w *walker) slide(wish geom.Vec) (low bool) {
	const mostTurns = 8
	var (
		left   = wish
		uphill geom.Vec // the rise for a unit of run, each way
		sides  = make([]geom.Vec, 0, mostTurns)
	)
	for turns := 0; turns < mostTurns && left.Len() >= restCm; turns++ {
		move := left
		move.Z = uphill.Dot(left)
		t, hits := w.sweep(move)
		if !hits {
			t.Share = 1
		}
		if border, crosses := w.border(move.Scale(t.Share)); crosses {
			border.Share *= t.Share
			t, hits = border, true
		}
		move = move.Scale(t.Share)
		w.at = w.at.Add(move)
		w.footingCm += move.Z
		if !hits {
			break
		}
		left, wish = left.Scale(1-t.Share), wish.Scale(1-t.Share)
		if move.Len() > skinCm/10 {
			sides = sides[:0]
		}
		if t.Normal.Z >= w.flatness && w.floor(t) && w.reachable(t) {
			uphill, w.footingCm = t.Normal.Flat().Scale(-1/t.Normal.Z), w.heightCm(t)
			continue
		}
		low = low || w.low(t)

		// Walls only ever turn it aside, so that it cannot be pushed up a steep one.
		// On a slope, so does a ceiling.
		sides = append(sides, t.Normal.Flat().Add(uphill.Scale(t.Normal.Z)).Unit())
		along := between(wish, sides)
		w.probe.touch(t.Party, w.at, t.Normal, left.Sub(along).Len())
		left = along
	}
	return low
}

// between returns the part of a wish that runs along one side and into none.
func between(wish geom.Vec, sides []geom.Vec) geom.Vec {
next:
	for _, side := range sides {
		along := wish.Sub(side.Scale(min(wish.Dot(side), 0)))
		for _, other := range sides {
			if along.Dot(other) < -1e-7 {
				continue next
			}
		}
		return along
	}
	return geom.Vec{}
}

// settle puts the pawn on whatever will hold it, within reach below.
func (w *walker) settle(reachCm float64) bool {
	before := w.at
	if t, hits := w.advance(geom.Vec{Z: -reachCm}); hits && w.land(t) {
		return true
	}
	w.at, w.standing = before, false
	return false
}

// land stands the pawn on what it has just come down on, or on anything else that
// it touches there. A floor comes before a kerb, so that the next step is measured from it.
func (w *walker) land(t touch) bool {
	stand := func(t touch) bool {
		if !w.floor(t) || !w.reachable(t) {
			return false
		}
		w.footingCm, w.standing, w.on = w.heightCm(t), true, t.Party
		return true
	}
	if stand(t) {
		return true
	}
	kerb := false
	for _, t := range w.touching(1.5 * skinCm) {
		if stand(t) {
			return true
		}
		if w.kerb(t) {
			kerb, w.on = true, t.Party
		}
	}
	return kerb
}

// fall drops the pawn, sliding it down whatever is too steep to stand on.
func (w *walker) fall(zCm float64) {
	const mostTurns = 4
	start, left := w.at, geom.Vec{Z: zCm}
	var last touch
	for turns := 0; turns < mostTurns && left.Z < 0; turns++ {
		t, hits := w.advance(left)
		if !hits {
			return
		}
		left, w.on = left.Scale(1-t.Share), t.Party
		w.probe.touch(t.Party, w.at, t.Normal, -left.Dot(t.Normal))
		if w.land(t) {
			return
		}
		left = left.Sub(t.Normal.Scale(left.Dot(t.Normal)))
		if left.Dot(last.Normal) < 0 {
			crease := t.Normal.Cross(last.Normal).Unit()
			left = crease.Scale(left.Dot(crease))
		}
		last = t
	}
	if start.Z-w.at.Z < restCm { // wedged between steep faces, which is as good as a floor
		w.footingCm, w.standing = w.at.Z, true
	}
}
