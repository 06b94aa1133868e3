package poslog

import (
	"cmp"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/replays/settings"
)

// entity is what the rows so far say of an id.
type entity struct {
	id      string
	traits  engine.Traits
	pos     geom.Point
	alive   bool
	seen    int   // the step of its latest row
	lastRow int64 // the tick of its last row in the file
}

// forget drops what the next generation must not inherit. Whether an id is a
// player is often said only once, so that stays until a row says otherwise.
func (e *entity) forget() { e.traits = engine.Traits{Player: e.traits.Player} }

// lifetimes turns rows into commands, a tick at a time.
type lifetimes struct {
	log      *Log
	rows     *rows
	entities []entity
	alive    int
}

func replay(r *rows, vanish int) (*Log, error) {
	l := lifetimes{log: &Log{starts: []int{0}}, rows: r, entities: make([]entity, len(r.ids.values))}
	allObserve := !slices.ContainsFunc(r.traits.values, func(t traits) bool { return t.hasPlayer })
	for i, id := range r.ids.values {
		l.entities[i] = entity{id: id, traits: engine.Traits{Player: allObserve}}
	}
	l.sort()
	if vanish == settings.VanishAuto && slices.ContainsFunc(r.all, func(r row) bool { return r.event == eventDespawn }) {
		vanish = settings.VanishNever
	}

	var byStep [][]row
	for tick := range runs(r.all, func(a, b row) bool { return a.when == b.when }) {
		step := len(byStep)
		l.log.ticks = append(l.log.ticks, world.Tick(tick[0].when))
		for len(tick) > 0 && tick[0].event == eventNone {
			tick = tick[1:]
		}
		byStep = append(byStep, tick)
		for own := range runs(tick, func(a, b row) bool { return a.id == b.id }) {
			l.apply(step, own)
		}
		if since := step - 1 - max(vanish, 0); vanish != settings.VanishNever && since >= 0 {
			l.vanish(byStep[since], since, vanish == settings.VanishAuto)
		}
		if l.alive > engine.MaxEntities {
			return nil, fmt.Errorf("tick %d is past the limit of 1,000,000 entities alive", l.log.ticks[step])
		}
		l.log.starts = append(l.log.starts, len(l.log.commands))
	}
	return l.log, nil
}

// sort orders the rows by tick and then by id, so that nothing depends on the
// order of the file but which of an id's rows is the later.
func (l *lifetimes) sort() {
	byID := make([]int32, len(l.entities))
	for i := range byID {
		byID[i] = int32(i)
	}
	slices.SortFunc(byID, func(a, b int32) int {
		x, y := l.entities[a].id, l.entities[b].id
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	})
	ranks := make([]int32, len(byID))
	for rank, id := range byID {
		ranks[id] = int32(rank)
	}
	rank := func(r row) int32 {
		if r.event == eventNone {
			return -1
		}
		return ranks[r.id]
	}
	slices.SortStableFunc(l.rows.all, func(a, b row) int { return cmp.Or(byWhen(a, b), cmp.Compare(rank(a), rank(b))) })
	for _, r := range l.rows.all {
		if r.event != eventNone {
			l.entities[r.id].lastRow = r.when
		}
	}
}

// runs yields the stretches of rows that are the same in some way.
func runs(rows []row, same func(a, b row) bool) func(func([]row) bool) {
	return func(yield func([]row) bool) {
		for len(rows) > 0 {
			n := 1
			for n < len(rows) && same(rows[0], rows[n]) {
				n++
			}
			if !yield(rows[:n]) {
				return
			}
			rows = rows[n:]
		}
	}
}

// news is what one id's rows of one tick come to.
type news struct {
	spawns, despawns   int
	placed, teleported bool
	placedLast         bool // a position follows the last despawn
}

func (l *lifetimes) apply(step int, rows []row) {
	e := &l.entities[rows[0].id]
	before := *e
	var n news
	if slices.ContainsFunc(rows, func(r row) bool { return r.event == eventDespawn }) {
		e.forget()
	}
	for _, r := range rows {
		switch r.event {
		case eventSpawn:
			n.spawns++
		case eventDespawn:
			n.despawns, n.placedLast = n.despawns+1, false
			continue
		case eventTeleport:
			n.teleported = true
		case eventMove, eventNone:
		}
		if r.placed {
			e.pos, n.placed, n.placedLast = r.pos, true, true
		}
		e.traits = l.rows.traits.values[r.traits].over(e.traits)
	}
	e.seen = step

	stays := n.stays(before.alive, rows[0].when < e.lastRow)
	if before.alive && (n.despawns > 0 || n.spawns > 0) {
		l.despawn(e)
	}
	switch {
	case !stays:
		e.forget()
	case !e.alive && (n.placed || before.alive): // otherwise it waits for a position
		l.emit(engine.Spawn(e.id, e.pos, e.traits))
		e.alive = true
		l.alive++
	case e.alive:
		l.update(e, &before, n.teleported)
	}
}

// stays reports whether the id is alive after the tick. Servers write a tick's
// rows in any order, so they are counted, and a last position that follows a
// despawn revives nothing unless the id has rows on later ticks.
func (n news) stays(wasAlive, hasLaterRows bool) bool {
	lives := n.spawns
	if wasAlive {
		lives++
	}
	return n.despawns == 0 || lives > n.despawns || n.placedLast && hasLaterRows
}

func (l *lifetimes) update(e, before *entity, teleported bool) {
	if e.traits != before.traits {
		l.emit(engine.Set(e.id, e.traits))
	}
	if teleported {
		l.emit(engine.Teleport(e.id, e.pos))
	} else if e.pos != before.pos {
		l.emit(engine.Place(e.id, e.pos))
	}
}

// vanish despawns those of an earlier step's entities that have had no row since.
func (l *lifetimes) vanish(rows []row, step int, onlyAfterLastRow bool) {
	for _, r := range rows {
		if e := &l.entities[r.id]; e.alive && e.seen == step && (!onlyAfterLastRow || e.lastRow == r.when) {
			l.despawn(e)
		}
	}
}

func (l *lifetimes) despawn(e *entity) {
	l.emit(engine.Despawn(e.id))
	e.alive = false
	l.alive--
}

func (l *lifetimes) emit(c engine.Command) { l.log.commands = append(l.log.commands, c) }
