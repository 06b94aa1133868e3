// Package interest decides which of its candidates each player sees.
package interest

import (
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// Config holds the radii. Start from DefaultConfig.
type Config struct {
	EnterCm int32
	LeaveCm int32 // at least EnterCm; the gap is the hysteresis band
}

// DefaultConfig returns radii of 50 m and 55 m.
func DefaultConfig() Config { return Config{EnterCm: 5000, LeaveCm: 5500} }

// Candidates returns, in Slot order, the entities that a player might see.
type Candidates func(player world.Slot) []world.Slot

// Tracker keeps what each player sees from tick to tick.
type Tracker struct {
	config  Config
	visible [][]world.Slot // by Slot; each ascending

	events []world.Event // of the last Update
	enters []world.Event // held back until all leaves are in events
	next   []world.Slot  // scratch
}

// NewTracker returns a Tracker in which nobody sees anything.
func NewTracker(config Config) *Tracker { return &Tracker{config: config} }

// Update judges the candidates in w and returns what changed: leaves, then
// enters, each by observer and then by subject. The events are valid until the
// next Update.
func (t *Tracker) Update(w *world.World, candidates Candidates) []world.Event {
	t.events, t.enters = t.events[:0], t.enters[:0]
	t.visible = append(t.visible, make([][]world.Slot, len(w.Bodies)-len(t.visible))...)
	for i := range w.Bodies {
		var offered []world.Slot
		if b := &w.Bodies[i]; b.Alive && b.Player {
			offered = candidates(world.Slot(i))
		}
		t.updatePlayer(w, world.Slot(i), offered)
	}
	t.events = append(t.events, t.enters...)
	return t.events
}

// updatePlayer walks the candidates and what was visible side by side.
func (t *Tracker) updatePlayer(w *world.World, player world.Slot, candidates []world.Slot) {
	event := func(subject world.Slot, tr world.Transition) world.Event {
		return world.Event{Pair: world.Pair{Observer: player, Subject: subject}, Transition: tr}
	}
	observer := &w.Bodies[player]
	before, after := t.visible[player], t.next[:0]
	for _, subject := range candidates {
		for ; len(before) > 0 && before[0] < subject; before = before[1:] {
			t.events = append(t.events, event(before[0], world.Leave))
		}
		was := len(before) > 0 && before[0] == subject
		if was {
			before = before[1:]
		}
		body := &w.Bodies[subject]
		is := sameWorld(observer, body) && within(w, observer, subject, t.radiusCm(observer, body, was))
		switch {
		case is && !was:
			t.enters = append(t.enters, event(subject, world.Enter))
		case was && !is:
			t.events = append(t.events, event(subject, world.Leave))
		}
		if is {
			after = append(after, subject)
		}
	}
	for _, subject := range before {
		t.events = append(t.events, event(subject, world.Leave))
	}
	t.visible[player], t.next = append(t.visible[player][:0], after...), after
}

func sameWorld(observer, subject *world.Body) bool {
	return subject.Alive && subject.Region == observer.Region
}

// radiusCm is the hysteresis rule. A teleport is a fresh start, so it earns no
// credit for what was visible before.
func (t *Tracker) radiusCm(observer, subject *world.Body, wasVisible bool) int32 {
	if wasVisible && !observer.Teleported && !subject.Teleported {
		return t.config.LeaveCm
	}
	return t.config.EnterCm
}

// within tries the bounding circle first, which settles it for all but a box.
func within(w *world.World, observer *world.Body, subject world.Slot, radiusCm int32) bool {
	body := &w.Bodies[subject]
	dx, dy := body.Pos.To(observer.Pos)
	if reach := int64(radiusCm) + int64(body.ExtentCm); dx*dx+dy*dy > reach*reach {
		return false
	}
	return !body.Boxy || w.Entities[subject].Footprint.Within(dx, dy, radiusCm)
}

// Visible returns, in Slot order, what a player sees. It is valid until the
// next Update and must not be changed.
func (t *Tracker) Visible(player world.Slot) []world.Slot { return t.visible[player] }

// Clone returns a Tracker that carries on from the same tick, independently.
func (t *Tracker) Clone() *Tracker {
	c := &Tracker{config: t.config, visible: slices.Clone(t.visible)}
	for i := range c.visible {
		c.visible[i] = slices.Clone(c.visible[i])
	}
	return c
}

// Bytes estimates the memory of a Clone.
func (t *Tracker) Bytes() int {
	n := 0
	for _, v := range t.visible {
		n += int(unsafe.Sizeof(v)) + len(v)*int(unsafe.Sizeof(world.Slot(0)))
	}
	return n
}
