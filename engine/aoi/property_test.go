package aoi_test

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"aoiviz/engine/aoi"
)

// model computes who sees whom by brute force, from the documented rules. Its entities are
// points on whole metres, and its only wall is the endless line x = wallX.
type model struct {
	config   aoi.Config
	entities map[string]*modelEntity
	wall     bool
	seen     map[[2]*modelEntity]bool
}

const wallX = 3.5

type modelEntity struct {
	aoi.Entity[string]
	id            string
	at            aoi.Point
	teleported    bool
	owner, parent *modelEntity
	eyes          []*modelEntity
}

func (m *model) alive(e *modelEntity) bool { return e != nil && m.entities[e.id] == e }

func same(a, b string) bool { return a != "" && a == b }

func permitted(o, s *modelEntity) bool {
	return o != s && o.Instance == s.Instance && (!s.Hidden || same(o.Team, s.Team) || same(o.Party, s.Party))
}

func always(o, s *modelEntity) bool {
	return [...]bool{aoi.AlwaysAll: true, aoi.AlwaysTeam: same(o.Team, s.Team), aoi.AlwaysParty: same(o.Party, s.Party), aoi.AlwaysOwner: s.owner == o}[s.Always]
}

func (m *model) isViewpoint(o, v *modelEntity) bool {
	shares := m.config.Shared == aoi.ShareTeam && same(o.Team, v.Team) || m.config.Shared == aoi.ShareParty && same(o.Party, v.Party)
	return v.Instance == o.Instance && (v == o || slices.Contains(o.eyes, v) || v.Player && shares)
}

// rank returns the distance that a cap sorts by, or infinity if no viewpoint passes.
func (m *model) rank(o, s *modelEntity) float64 {
	best := math.Inf(1)
	for _, v := range m.entities {
		enter, leave := cmp.Or(v.Enter, m.config.Enter), cmp.Or(v.Leave, m.config.Leave)
		band := 0.0
		if m.seen[[2]*modelEntity{o, s}] && !v.teleported && !s.teleported {
			band = leave - enter
		}
		dx, dy, dz := math.Abs(v.at.X-s.at.X), math.Abs(v.at.Y-s.at.Y), math.Abs(v.at.Z-s.at.Z)
		distance := [...]float64{aoi.Circle: math.Sqrt(dx*dx + dy*dy), aoi.Square: max(dx, dy), aoi.Sphere: math.Sqrt(dx*dx + dy*dy + dz*dz)}[m.config.Shape]
		near := distance <= cmp.Or(s.SeenWithin, enter)+band && (m.config.Vertical == 0 || dz <= m.config.Vertical+band)
		blocked := m.wall && !o.XRay && (v.at.X < wallX) != (s.at.X < wallX)
		if m.isViewpoint(o, v) && near && !blocked {
			best = min(best, distance-band)
		}
	}
	return best
}

func (m *model) visible(o *modelEntity) (subjects []*modelEntity) {
	var ranked []*modelEntity
	for _, s := range m.entities {
		switch {
		case !permitted(o, s) || m.alive(s.parent):
		case always(o, s):
			subjects = append(subjects, s)
		case !math.IsInf(m.rank(o, s), 1):
			ranked = append(ranked, s)
		}
	}
	slices.SortFunc(ranked, func(a, b *modelEntity) int {
		return cmp.Or(cmp.Compare(m.rank(o, a), m.rank(o, b)), cmp.Compare(a.id, b.id))
	})
	subjects = append(subjects, ranked[:min(len(ranked), cmp.Or(o.Cap, m.config.Cap, len(ranked)))]...)
	for count := -1; count != len(subjects); {
		count = len(subjects)
		for _, s := range m.entities {
			if permitted(o, s) && (s.parent == o || slices.Contains(subjects, s.parent)) && !slices.Contains(subjects, s) {
				subjects = append(subjects, s)
			}
		}
	}
	return subjects
}

// tick returns the events of a tick, in no particular order.
func (m *model) tick() (events []string) {
	now := map[[2]*modelEntity]bool{}
	for _, o := range m.entities {
		for _, s := range m.visible(o) {
			if o.Player {
				now[[2]*modelEntity{o, s}] = true
			}
		}
	}
	for i, sets := range [][2]map[[2]*modelEntity]bool{{m.seen, now}, {now, m.seen}} {
		for pair := range sets[0] {
			if !sets[1][pair] {
				events = append(events, aoi.Event[string]{Enter: i == 1, Observer: pair[0].id, Subject: pair[1].id}.String())
			}
		}
	}
	for _, e := range m.entities {
		e.teleported = false
	}
	m.seen = now
	return events
}

// driver makes the same random changes to a Space and to a model.
type driver struct {
	*rand.Rand
	t     *testing.T
	space *aoi.Space[string]
	model model
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// rarely returns one of the choices, or more often the zero value.
func rarely[T any](r *rand.Rand, choices ...T) (zero T) {
	return pick(r, zero, zero, zero, zero, pick(r, choices...))
}

func (d *driver) id() string { return string(rune('a' + d.IntN(12))) }

func (d *driver) point() aoi.Point {
	return aoi.Point{X: float64(d.IntN(61) - 30), Y: float64(d.IntN(31) - 15), Z: rarely(d.Rand, 4.0, 9)}
}

func (d *driver) set(id string) {
	r, m := d.Rand, &d.model
	e := modelEntity{id: id, at: d.point(), Entity: aoi.Entity[string]{
		Player: pick(r, true, false), Instance: rarely(r, "cave"), Team: pick(r, "", "red", "blue"), Party: rarely(r, "p"),
		Hidden: rarely(r, true), SeenWithin: rarely(r, 5.0, 50), XRay: rarely(r, true), Cap: rarely(r, 1, 3),
		Always: rarely(r, aoi.AlwaysAll, aoi.AlwaysTeam, aoi.AlwaysParty, aoi.AlwaysOwner),
	}}
	if e.Enter = rarely(r, 8.0, 40); e.Enter > 0 {
		e.Leave = e.Enter + 2
	}
	if e.owner = m.entities[d.id()]; e.owner != nil {
		e.Owner = &e.owner.id
	}
	if parent := m.entities[rarely(r, d.id())]; parent != nil && parent.id < id { // this order prevents a cycle
		e.parent, e.Parent = parent, &parent.id
	}
	if eye := m.entities[rarely(r, d.id())]; eye != nil {
		e.eyes, e.Eyes = []*modelEntity{eye}, []string{eye.id}
	}
	must(d.t, d.space.Set(id, e.at, e.Entity))
	if old := m.entities[id]; old != nil {
		e.teleported = old.teleported
		*old = e
	} else {
		m.entities[id] = &e
	}
}

func (d *driver) change() {
	id := d.id()
	switch e, kind := d.model.entities[id], d.IntN(20); {
	case e == nil || kind < 3:
		d.set(id)
	case kind < 5:
		delete(d.model.entities, id)
		must(d.t, d.space.Remove(id))
	case kind < 7:
		e.at, e.teleported = d.point(), true
		must(d.t, d.space.Teleport(id, e.at))
	case kind < 8:
		d.model.wall = !d.model.wall
		walls := map[bool][]aoi.Wall{true: {{From: aoi.Point{X: wallX, Y: -500}, To: aoi.Point{X: wallX, Y: 500}}}}
		must(d.t, d.space.SetWalls(walls[d.model.wall]))
	default:
		e.at.X += float64(d.IntN(7) - 3)
		must(d.t, d.space.Move(id, e.at))
	}
}

// checkQueries compares the answers for one entity, which may be between two ticks.
func (d *driver) checkQueries(e *modelEntity) {
	var subjects, observers []string
	for _, id := range slices.Sorted(maps.Keys(d.model.entities)) {
		want := d.model.seen[[2]*modelEntity{e, d.model.entities[id]}]
		if got, err := d.space.Sees(e.id, id); err != nil || got != want {
			d.t.Fatalf("Sees(%s, %s) is %v, %v", e.id, id, got, err)
		}
		if want {
			subjects = append(subjects, id)
		}
		if d.model.seen[[2]*modelEntity{d.model.entities[id], e}] {
			observers = append(observers, id)
		}
	}
	if got, err := d.space.Visible(e.id); err != nil || !sameItems(got, subjects) {
		d.t.Fatalf("Visible(%s) is %v, %v; want %v", e.id, got, err, subjects)
	}
	if got, err := d.space.Observers(e.id); err != nil || !sameItems(got, observers) {
		d.t.Fatalf("Observers(%s) is %v, %v; want %v", e.id, got, err, observers)
	}
}

func sameItems(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func TestASpaceAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		config := aoi.Config{
			Enter: 20, Leave: pick(r, 20.0, 25), Shape: pick(r, aoi.Circle, aoi.Square, aoi.Sphere),
			Vertical: rarely(r, 4.0), Cap: rarely(r, 2), Shared: rarely(r, aoi.ShareTeam, aoi.ShareParty),
		}
		space, err := aoi.New[string](config)
		must(t, err)
		d := driver{Rand: r, t: t, space: space, model: model{config: config, entities: map[string]*modelEntity{}}}
		for tick := range 100 {
			for range r.IntN(8) {
				d.change()
			}
			if e := d.model.entities[d.id()]; e != nil && tick > 10 {
				d.checkQueries(e)
			}
			var got []string
			for _, event := range space.Tick() {
				got = append(got, event.String())
			}
			if want := d.model.tick(); !sameItems(got, want) {
				t.Fatalf("seed %d, tick %d: the events are %v, want %v", seed, tick, got, want)
			}
		}
	}
}
