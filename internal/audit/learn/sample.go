package learn

import (
	"cmp"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// The limits of a Sample, which bound the time and memory of learning.
const (
	maxPositions = 2_000_000
	maxEvents    = 150_000
	maxSteps     = 100_000
	maxObservers = 1000 // whose events are kept
)

// Sample holds the first steps of a log. The zero Sample is ready to use.
type Sample struct {
	// Layer is the layer whose events are kept, beside the events that name no layer.
	Layer document.Layer

	ticks   []world.Tick // by step
	tracks  []*track
	changes []change // in order of step
	history map[pair][]change

	positions, observers int
	enters, leaves       int  // rows
	beginsEmpty          bool // the first step has Enters, so no pair was entered before the log
	quantumCm            int32

	byID   map[string]*track
	bySlot []*track
}

// track is one generation of an entity.
type track struct {
	id       string
	first    int // step
	pos      []geom.Point
	smooth   []geom.Point // pos, interpolated between rows; set only if positions are sparse
	breaks   []int        // the steps on which it teleported, or changed in a way other than moving
	extentCm int32
	region   world.Region
	standing world.Standing
	player   bool

	observes, observed bool // it has been the observer of a row, or the subject
	sampled            bool // its events as an observer are kept
	entered            int  // how many subjects it has
}

type pair struct{ o, s *track }

// change is the net effect of one pair's rows on one step.
type change struct {
	pair
	step          int
	enter         bool
	before, after int // how many subjects the observer had before and after the step
}

func (t *track) alive(step int) bool { return t.first <= step && step < t.first+len(t.pos) }

// steady reports whether the entity only moved from one step to another.
func (t *track) steady(from, to int) bool {
	i, _ := slices.BinarySearch(t.breaks, from+1)
	return t.alive(from) && t.alive(to) && (i == len(t.breaks) || t.breaks[i] > to)
}

func (t *track) moved(step int) bool {
	return t.alive(step) && t.alive(step-1) && t.pos[step-t.first] != t.pos[step-1-t.first]
}

// ordinary reports whether distance alone decides whether the pair is visible.
func (p pair) ordinary() bool {
	o, s := &p.o.standing, &p.s.standing
	return s.Parent == "" && s.Always == world.AlwaysNone && o.Eyes == (world.IDList{}) && !s.HiddenFrom(o) &&
		p.o.region == p.s.region && o.Instance == s.Instance
}

// hasOwnRadii reports whether the log's columns give the pair's radii.
func (p pair) hasOwnRadii() bool {
	return p.o.standing.EnterCm > 0 || p.o.standing.LeaveCm > 0 || p.s.standing.SeenWithinCm > 0
}

// Add adds the next step, and reports whether the Sample has room for more.
func (s *Sample) Add(f *engine.Frame, events []document.ServerEvent) (more bool) {
	if s.byID == nil {
		s.byID, s.history = map[string]*track{}, map[pair][]change{}
	}
	s.addPositions(f)
	s.addEvents(events)
	s.ticks = append(s.ticks, f.Tick)
	return s.positions < maxPositions && len(s.changes) < maxEvents && len(s.ticks) < maxSteps
}

func (s *Sample) addPositions(f *engine.Frame) {
	w, step := f.World, len(s.ticks)
	s.bySlot = append(s.bySlot, make([]*track, len(w.Bodies)-len(s.bySlot))...)
	for _, slot := range f.Spawned {
		t := &track{id: f.ID(slot), first: step}
		s.tracks, s.bySlot[slot], s.byID[t.id] = append(s.tracks, t), t, t
	}
	for slot := range w.Bodies {
		b, t := &w.Bodies[slot], s.bySlot[slot]
		if !b.Alive {
			continue
		}
		changed := false
		if b.Revised || t.first == step {
			standing := &w.Entities[slot].Standing
			changed = t.extentCm != audit.ExtentCm(b) || t.region != b.Region || t.standing != *standing
			t.extentCm, t.region, t.standing, t.player = audit.ExtentCm(b), b.Region, *standing, b.Player
		}
		if changed || b.Teleported {
			t.breaks = append(t.breaks, step)
		}
		if t.pos, s.positions = append(t.pos, b.Pos), s.positions+1; s.quantumCm != 1 {
			s.quantumCm = gcd(gcd(s.quantumCm, b.Pos.X), b.Pos.Y)
		}
	}
}

func gcd(a, b int32) int32 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

func (s *Sample) addEvents(events []document.ServerEvent) {
	step, net := len(s.ticks), map[pair]int{}
	var order []pair
	for _, e := range events {
		p := pair{s.byID[e.Observer], s.byID[e.Subject]}
		if e.Kind > document.Enter || e.Layer != document.NoLayer && e.Layer != s.Layer || p.o == nil || p.s == nil || p.o == p.s {
			continue
		}
		if !p.o.observes && s.observers < maxObservers {
			p.o.sampled, s.observers = true, s.observers+1
		}
		if p.o.observes, p.s.observed = true, true; !p.o.sampled {
			continue
		}
		if _, known := net[p]; !known {
			order = append(order, p)
		}
		if e.Kind == document.Enter {
			net[p], s.enters, s.beginsEmpty = net[p]+1, s.enters+1, s.beginsEmpty || step == 0
		} else {
			net[p], s.leaves = net[p]-1, s.leaves+1
		}
	}

	first := len(s.changes)
	for _, p := range order {
		if net[p] != 0 {
			s.changes = append(s.changes, change{pair: p, step: step, enter: net[p] > 0, before: p.o.entered})
		}
	}
	added := s.changes[first:]
	for _, c := range added {
		c.o.entered += cmp.Compare(net[c.pair], 0)
	}
	for i, c := range added {
		added[i].after, s.history[c.pair] = c.o.entered, append(s.history[c.pair], c)
	}
}

// entered returns the server's belief about a pair after a step. It is not known
// for a pair that may have entered before the log began.
func (s *Sample) entered(p pair, step int) (entered, known bool) {
	changes := s.history[p]
	n, _ := slices.BinarySearchFunc(changes, step+1, func(c change, step int) int { return c.step - step })
	switch {
	case n > 0:
		return changes[n-1].enter, true
	case len(changes) > 0:
		return !changes[0].enter, true
	}
	return false, s.beginsEmpty || max(p.o.first, p.s.first) > 1
}

// sendsLeaves reports whether the server logs Leaves, apart from a stray few.
func (s *Sample) sendsLeaves() bool { return 100*s.leaves >= s.enters }

// hasSilentEntities reports whether many entities are seen but never observe, as
// monsters do in a log with no player column. A few such entities may be a bug.
func (s *Sample) hasSilentEntities() bool {
	seen, silent := 0, 0
	for _, t := range s.tracks {
		if t.observed && t.player {
			if seen++; !t.observes {
				silent++
			}
		}
	}
	return silent >= 5 && 10*silent >= seen
}

// hasHeights reports whether the entities are at different heights.
func (s *Sample) hasHeights() bool {
	return slices.ContainsFunc(s.tracks, func(t *track) bool {
		return slices.ContainsFunc(t.pos, func(p geom.Point) bool { return p.Z != 0 })
	})
}

// lowCorner returns the least x and y of any entity on any step.
func (s *Sample) lowCorner() [2]int32 {
	low := [2]int32{geom.LimitCm, geom.LimitCm}
	for _, t := range s.tracks {
		for _, p := range t.pos {
			low = [2]int32{min(low[0], p.X), min(low[1], p.Y)}
		}
	}
	return low
}
