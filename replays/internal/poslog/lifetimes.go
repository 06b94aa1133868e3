package poslog

import (
	"cmp"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/replays/internal/varint"
)

// entity is what the rows so far say of an id.
type entity struct {
	pos    geom.Point
	traits traits
	alive  bool
	seen   int // the step of its latest row, counted from 1
	news   news
}

// news is what one id's rows of one tick come to.
type news struct {
	pos                geom.Point
	traits             traits
	said               int32 // the last of rows.traits to be laid over those
	spawns, despawns   int32
	placed, teleported bool
	placedLast         bool // a position follows the last despawn
}

// lifetimes turns rows into commands, a tick at a time.
type lifetimes struct {
	log       *Log
	rows      *rows
	vanish    int
	remaining []int64 // by id: how many of its rows are still to come; nil in a stream

	entities []entity
	living   []int32
	traits   interned[engine.Traits]
	steps    int   // that are closed
	tick     int64 // the one that is open, or else the last

	open              bool
	reported          int
	touched, changing []int32
	commands, reports varint.Buffer
}

func newLifetimes(r *rows, vanish int) *lifetimes {
	return &lifetimes{log: &Log{}, rows: r, vanish: vanish}
}

// take adds a row. Their ticks must not fall.
func (l *lifetimes) take(r *row) error {
	if r.when != l.tick {
		if err := l.close(); err != nil {
			return err
		}
	}
	if l.tick, l.open = r.when, true; r.event.reported() {
		if l.reported++; l.reported > maxReports {
			return fmt.Errorf("tick %d is %w", l.tick, errTooBusy)
		}
		l.report(r)
	}
	if !r.event.ofEntity() {
		return nil
	}
	if missing := int(r.id) + 1 - len(l.entities); missing > 0 {
		l.entities = append(l.entities, make([]entity, missing)...)
	}
	e := &l.entities[r.id]
	if e.seen != l.steps+1 {
		e.seen, e.news, l.touched = l.steps+1, news{}, append(l.touched, r.id)
	}
	if l.remaining != nil {
		l.remaining[r.id]--
	}
	n := &e.news
	switch r.event {
	case Spawn:
		n.spawns++
	case Despawn:
		n.despawns, n.placedLast = n.despawns+1, false
		return nil
	default:
		n.teleported = n.teleported || r.event == eventTeleport
	}
	if r.placed {
		n.pos, n.placed, n.placedLast = r.pos, true, true
	}
	if r.detail != n.said {
		n.traits, n.said = l.rows.traits.values[r.detail].over(n.traits), r.detail
	}
	return nil
}

func (l *lifetimes) report(r *row) {
	l.reports.Uint(int(r.event))
	l.reports.Uint(int(r.id))
	if l.reports.Uint(r.line); r.event.ofPair() {
		l.reports.Uint(int(r.detail))
		l.reports.Uint(int(r.layer))
	}
}

// close ends the tick that is open. Moves can go in any order. All else goes in
// order of id, so that nothing depends on the order of the file.
func (l *lifetimes) close() error {
	if !l.open {
		return nil
	}
	for _, id := range l.touched {
		if e, n := &l.entities[id], &l.entities[id].news; !e.alive || n.spawns+n.despawns > 0 || n.said != 0 && n.traits.over(e.traits) != e.traits {
			l.changing = append(l.changing, id)
		} else {
			l.move(id)
		}
	}
	l.inOrder(l.apply)
	l.living = slices.DeleteFunc(l.living, func(id int32) bool {
		if l.silent(id) {
			l.changing = append(l.changing, id)
			return true
		}
		return !l.entities[id].alive
	})
	l.inOrder(l.despawn)
	if len(l.living) > engine.MaxEntities {
		return fmt.Errorf("tick %d is %w", l.tick, errTooMany)
	}
	return l.commit()
}

func (l *lifetimes) inOrder(do func(id int32)) {
	ids := l.rows.ids.values
	slices.SortFunc(l.changing, func(a, b int32) int {
		return cmp.Or(cmp.Compare(len(ids[a]), len(ids[b])), cmp.Compare(ids[a], ids[b]))
	})
	for _, id := range l.changing {
		do(id)
	}
	l.changing = l.changing[:0]
}

// silent reports whether an entity has had no row for long enough to go.
func (l *lifetimes) silent(id int32) bool {
	switch e := &l.entities[id]; {
	case !e.alive || l.vanish == settings.VanishNever:
		return false
	case l.vanish == settings.VanishAuto:
		return e.seen <= l.steps && l.remaining[id] == 0
	default:
		return l.steps-e.seen >= l.vanish
	}
}

// empty runs a tick on which everyone goes.
func (l *lifetimes) empty(tick int64) error {
	l.tick, l.changing, l.living = tick, append(l.changing, l.living...), l.living[:0]
	l.inOrder(l.despawn)
	return l.commit()
}

func (l *lifetimes) commit() error {
	log := l.log
	s := step{tick: world.Tick(l.tick), reports: log.packed.Len() + int64(len(l.commands))}
	s.end = s.reports + int64(len(l.reports))
	l.commands = append(l.commands, l.reports...)
	if _, err := log.packed.Write(l.commands); err != nil {
		return err
	}
	l.commands, l.reports, l.touched = l.commands[:0], l.reports[:0], l.touched[:0]
	l.open, l.reported, l.steps = false, 0, l.steps+1

	log.mu.Lock()
	defer log.mu.Unlock()
	log.steps, log.ids, log.traits = append(log.steps, s), l.rows.ids.values, l.traits.values
	log.wake()
	return nil
}

func (l *lifetimes) apply(id int32) {
	e := &l.entities[id]
	n, was, before := &e.news, e.alive, e.traits
	if n.despawns > 0 {
		e.traits = e.traits.inherited()
	}
	e.traits = n.traits.over(e.traits)
	if was && n.spawns+n.despawns > 0 {
		l.despawn(id)
	}
	switch {
	case !n.stays(was, l.remaining != nil && l.remaining[id] > 0):
		e.traits = e.traits.inherited()
	case e.alive:
		if e.traits != before {
			l.emit(opSet, id)
			l.emitTraits(e)
		}
		l.move(id)
	case n.placed || was: // otherwise it waits for a position
		if n.placed {
			e.pos = n.pos
		}
		l.emit(opSpawn, id)
		writePoint(&l.commands, e.pos)
		l.emitTraits(e)
		if e.alive = true; !was {
			l.living = append(l.living, id)
		}
	}
}

// stays reports whether the id is alive after the tick. Servers write a tick's
// rows in any order, so they are counted, and a last position that follows a
// despawn revives nothing unless the id has rows on later ticks.
func (n *news) stays(wasAlive, hasLaterRows bool) bool {
	lives := n.spawns
	if wasAlive {
		lives++
	}
	return n.despawns == 0 || lives > n.despawns || n.placedLast && hasLaterRows
}

func (l *lifetimes) move(id int32) {
	e := &l.entities[id]
	moved := e.news.placed && e.news.pos != e.pos
	if moved {
		e.pos = e.news.pos
	}
	switch {
	case e.news.teleported:
		l.emit(opTeleport, id)
	case moved:
		l.emit(opPlace, id)
	default:
		return
	}
	writePoint(&l.commands, e.pos)
}

func (l *lifetimes) despawn(id int32) {
	l.emit(opDespawn, id)
	l.entities[id].alive = false
}

func (l *lifetimes) emit(o op, id int32) {
	l.commands.Uint(int(o))
	l.commands.Uint(int(id))
}

func (l *lifetimes) emitTraits(e *entity) {
	l.commands.Uint(int(l.traits.of(e.traits.engine(!l.rows.has.Players), func(t engine.Traits) engine.Traits { return t })))
}
