package oracle

import (
	"slices"
	"unsafe"

	"aoiviz/engine/world"
)

// SamplePlayers is how many players are followed at a time, above Config.Full entities.
const SamplePlayers = 32

// sampleTicks is for how long they are, before the next ones.
const sampleTicks = 100

// roster is the pairs that are being followed.
type roster struct {
	rows      [][]state // by observer, then by subject; nil for one that is not followed
	observing []bool    // by Slot: a live player on the latest tick
	followed  int

	// Pairs whose player's turn ended while they were wrong, in order. They are
	// followed until they heal, so that a finding's last tick is true.
	stragglers []straggler

	sampled bool
	served  int        // ticks that this sample has been followed
	last    world.Slot // the player that was taken up most recently
}

type straggler struct {
	pair  world.Pair
	state state
}

// begin makes room for w and follows new players, of whom no event has told yet.
func (r *roster) begin(w *world.World, full int) {
	alive := 0
	for i := range w.Bodies {
		if w.Bodies[i].Alive {
			alive++
		}
	}
	r.sampled = alive > full

	slots := len(w.Bodies)
	r.rows = append(r.rows, make([][]state, slots-len(r.rows))...)
	r.observing = append(r.observing, make([]bool, slots-len(r.observing))...)
	for i, row := range r.rows {
		observes := w.Bodies[i].Alive && w.Bodies[i].Player
		wholeTurn := !r.sampled || r.served == 0 // it would be followed for one
		switch {
		case row != nil:
			r.rows[i] = append(row, make([]state, slots-len(row))...)
		case observes && !r.observing[i] && r.hasRoom() && wholeTurn:
			r.follow(world.Slot(i))
			r.reclaim(world.Slot(i)) // it may have been a player before
		}
		r.observing[i] = observes
	}
}

func (r *roster) hasRoom() bool { return !r.sampled || r.followed < SamplePlayers }

func (r *roster) follow(player world.Slot) []state {
	r.rows[player], r.last = make([]state, len(r.rows)), player
	r.followed++
	return r.rows[player]
}

// find returns the state of a pair, or nil if it is not followed.
func (r *roster) find(pair world.Pair) *state {
	if row := r.rows[pair.Observer]; row != nil {
		return &row[pair.Subject]
	}
	if i, ok := r.search(pair); ok {
		return &r.stragglers[i].state
	}
	return nil
}

func (r *roster) search(pair world.Pair) (int, bool) {
	return slices.BinarySearchFunc(r.stragglers, pair, func(s straggler, p world.Pair) int { return s.pair.Compare(p) })
}

// each visits every followed pair that is not skipped, and returns how many players have a row.
func (r *roster) each(skip func(player world.Slot, row []state, from int) (next int), visit func(world.Pair, *state)) int {
	for observer, row := range r.rows {
		for subject := 0; subject < len(row); subject++ {
			subject = skip(world.Slot(observer), row, subject)
			if subject < len(row) {
				visit(world.Pair{Observer: world.Slot(observer), Subject: world.Slot(subject)}, &row[subject])
			}
		}
	}
	for i := range r.stragglers {
		visit(r.stragglers[i].pair, &r.stragglers[i].state)
	}
	return r.followed
}

// rotate ends a tick: it drops the players that are gone or have had their
// turn, and takes up others while there is room.
func (r *roster) rotate(takeUp func(world.Slot, []state)) {
	r.stragglers = slices.DeleteFunc(r.stragglers, func(s straggler) bool { return !s.state.has(anyWrong) })

	players := 0
	for _, is := range r.observing {
		if is {
			players++
		}
	}
	r.served++
	othersWait := r.sampled && players > SamplePlayers
	turnOver := othersWait && (r.served >= sampleTicks || r.followed > SamplePlayers)
	for i, row := range r.rows {
		if row != nil && (turnOver || !r.observing[i]) {
			r.retire(world.Slot(i))
		}
	}
	if turnOver {
		r.served = 0
	} else if r.sampled && r.followed > 0 {
		return // one taken up now would get less than a whole turn
	}

	for n, first := 0, int(r.last)+1; n < len(r.rows) && r.followed < players && r.hasRoom(); n++ {
		if player := world.Slot((first + n) % len(r.rows)); r.observing[player] && r.rows[player] == nil {
			takeUp(player, r.follow(player))
			r.reclaim(player)
			r.served = 0
		}
	}
}

func (r *roster) retire(player world.Slot) {
	for subject, s := range r.rows[player] {
		if s.has(anyWrong) {
			pair := world.Pair{Observer: player, Subject: world.Slot(subject)}
			i, _ := r.search(pair)
			r.stragglers = slices.Insert(r.stragglers, i, straggler{pair, s})
		}
	}
	r.rows[player] = nil
	r.followed--
}

// reclaim moves a player's stragglers back into its row.
func (r *roster) reclaim(player world.Slot) {
	from, _ := r.search(world.Pair{Observer: player})
	to, _ := r.search(world.Pair{Observer: player + 1})
	for _, s := range r.stragglers[from:to] {
		r.rows[player][s.pair.Subject] = s.state
	}
	r.stragglers = slices.Delete(r.stragglers, from, to)
}

func (r *roster) clone() roster {
	c := *r
	c.rows = slices.Clone(r.rows)
	c.observing = slices.Clone(r.observing)
	c.stragglers = slices.Clone(r.stragglers)
	for i := range c.rows {
		c.rows[i] = slices.Clone(c.rows[i])
	}
	return c
}

func (r *roster) bytes() int {
	return len(r.rows)*(r.followed+int(unsafe.Sizeof([]state{}))) + len(r.stragglers)*int(unsafe.Sizeof(straggler{}))
}
