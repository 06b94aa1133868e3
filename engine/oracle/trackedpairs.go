package oracle

import (
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// SamplePlayers is how many players are checked at a time when there are more than Config.Full
// entities.
const SamplePlayers = 32

// sampleTicks is how long one sample of players is tracked before the next sample replaces it.
const sampleTicks = 100

// trackedPairs holds the state of the pairs that the oracle checks. In a large world it tracks a
// sample of the players, and takes the samples in round-robin order. A player's eye has range
// events of its own, so it counts as a player here.
type trackedPairs struct {
	rows      [][]pairState // by observer, then by subject; nil for an observer that is not tracked
	isPlayer  []bool        // by Slot: a live player or eye on the latest tick
	observers []world.Slot  // those with a row, in Slot order
	players   int           // how many of isPlayer are true

	// Pairs that were wrong when their player left the sample, sorted by pair. They are tracked
	// until they heal, so that a finding's last tick is correct.
	carriedOver []carriedOverPair

	sampled     bool
	sampleAge   int        // how many ticks the current sample has been tracked
	lastTracked world.Slot // the player that was added most recently
}

type carriedOverPair struct {
	pair  world.Pair
	state pairState
}

// beginTick grows the rows to fit the world, and starts to track new players. A new player has had no
// events yet, so its row starts empty.
func (t *trackedPairs) beginTick(observes []bool, sampled bool) {
	slots := len(observes)
	t.rows = append(t.rows, make([][]pairState, slots-len(t.rows))...)
	t.isPlayer = append(t.isPlayer, make([]bool, slots-len(t.isPlayer))...)
	for _, observer := range t.observers {
		t.rows[observer] = append(t.rows[observer], make([]pairState, slots-len(t.rows[observer]))...)
	}
	if t.sampled = sampled; slices.Equal(t.isPlayer, observes) {
		return
	}
	atSampleStart := !t.sampled || t.sampleAge == 0 // so a new player is tracked for a full period
	t.players = 0
	for i, isPlayer := range observes {
		if isPlayer && !t.isPlayer[i] && t.rows[i] == nil && t.hasRoom() && atSampleStart {
			t.track(world.Slot(i))
			t.restoreCarriedOver(world.Slot(i)) // it may have been a player before
		}
		if t.isPlayer[i] = isPlayer; isPlayer {
			t.players++
		}
	}
}

func (t *trackedPairs) hasRoom() bool { return !t.sampled || len(t.observers) < SamplePlayers }

func (t *trackedPairs) track(player world.Slot) []pairState {
	t.rows[player], t.lastTracked = make([]pairState, len(t.rows)), player
	i, _ := slices.BinarySearch(t.observers, player)
	t.observers = slices.Insert(t.observers, i, player)
	return t.rows[player]
}

// find returns the state of a pair, or nil if the pair is not tracked.
func (t *trackedPairs) find(pair world.Pair) *pairState {
	if row := t.rows[pair.Observer]; row != nil {
		return &row[pair.Subject]
	}
	if i, ok := t.search(pair); ok {
		return &t.carriedOver[i].state
	}
	return nil
}

// carriedOverState returns the state of a pair whose player has no row.
func (t *trackedPairs) carriedOverState(pair world.Pair) pairState {
	if i, found := t.search(pair); found {
		return t.carriedOver[i].state
	}
	return 0
}

func (t *trackedPairs) search(pair world.Pair) (int, bool) {
	return slices.BinarySearchFunc(t.carriedOver, pair, func(s carriedOverPair, p world.Pair) int { return s.pair.Compare(p) })
}

// endTick stops tracking the players that are gone or whose sample is over, and starts tracking
// other players while there is room.
func (t *trackedPairs) endTick(initRow func(world.Slot, []pairState)) {
	t.carriedOver = slices.DeleteFunc(t.carriedOver, func(s carriedOverPair) bool { return !s.state.has(anyWrong) })

	t.sampleAge++
	othersWaiting := t.sampled && t.players > SamplePlayers
	sampleOver := othersWaiting && (t.sampleAge >= sampleTicks || len(t.observers) > SamplePlayers)
	t.observers = slices.DeleteFunc(t.observers, func(player world.Slot) bool {
		ends := sampleOver || !t.isPlayer[player]
		if ends {
			t.untrack(player)
		}
		return ends
	})
	if sampleOver {
		t.sampleAge = 0
	} else if t.sampled && len(t.observers) > 0 {
		return // a player added now would be tracked for less than a full period
	}

	for n, first := 0, int(t.lastTracked)+1; n < len(t.rows) && len(t.observers) < t.players && t.hasRoom(); n++ {
		if player := world.Slot((first + n) % len(t.rows)); t.isPlayer[player] && t.rows[player] == nil {
			initRow(player, t.track(player))
			t.restoreCarriedOver(player)
			t.sampleAge = 0
		}
	}
}

func (t *trackedPairs) untrack(player world.Slot) {
	for subject, s := range t.rows[player] {
		if s.has(anyWrong) {
			pair := world.Pair{Observer: player, Subject: world.Slot(subject)}
			i, _ := t.search(pair)
			t.carriedOver = slices.Insert(t.carriedOver, i, carriedOverPair{pair, s})
		}
	}
	t.rows[player] = nil
}

// restoreCarriedOver moves a player's carried-over pairs back into its row.
func (t *trackedPairs) restoreCarriedOver(player world.Slot) {
	from, _ := t.search(world.Pair{Observer: player})
	to, _ := t.search(world.Pair{Observer: player + 1})
	for _, s := range t.carriedOver[from:to] {
		t.rows[player][s.pair.Subject] = s.state
	}
	t.carriedOver = slices.Delete(t.carriedOver, from, to)
}

func (t *trackedPairs) clone() trackedPairs {
	c := *t
	c.rows = slices.Clone(t.rows)
	c.isPlayer, c.observers = slices.Clone(t.isPlayer), slices.Clone(t.observers)
	c.carriedOver = slices.Clone(t.carriedOver)
	for i := range c.rows {
		c.rows[i] = slices.Clone(c.rows[i])
	}
	return c
}

func (t *trackedPairs) bytes() int {
	return len(t.rows)*(len(t.observers)+int(unsafe.Sizeof([]pairState{}))) + len(t.carriedOver)*int(unsafe.Sizeof(carriedOverPair{}))
}
