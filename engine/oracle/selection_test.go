package oracle_test

import (
	"fmt"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// settledPair is a hero that sees a wolf at 40 m. A rat is nearer, but is in another instance.
type settledPair struct {
	world.World
	events []world.Event
	ranges ranges.Outcome
	fields world.FieldSet // that the hero is told of the wolf
}

const hero, wolf, rat world.Slot = 0, 1, 2

func event(t world.Transition) world.Event {
	return world.Event{Pair: world.Pair{Observer: hero, Subject: wolf}, Transition: t}
}

// findingsAfter lets the pair enter, makes one change on each later tick, and returns the open findings about the wolf.
func findingsAfter(t *testing.T, r ranges.Config, rules interest.Config, changes ...func(*settledPair)) (found []string) {
	t.Helper()
	p := settledPair{events: []world.Event{event(world.Enter)}, fields: 0b11}
	p.Spawn(hero, world.Body{Player: true}, world.Entity{ID: "hero"})
	p.Spawn(wolf, world.Body{Pos: geom.Point{X: 4000}}, world.Entity{ID: "wolf"})
	p.Spawn(rat, world.Body{Pos: geom.Point{X: 100}}, world.Entity{ID: "rat", Standing: world.Standing{Instance: "cellar"}})
	for c := range r.Strategy.Channels() {
		p.ranges.Events = append(p.ranges.Events, ranges.Event{Event: event(world.Enter), Channel: ranges.Channel(c)})
	}
	o := oracle.New(oracle.DefaultConfig(), r, rules)
	check := func(tick world.Tick) []oracle.Finding {
		return o.Check(oracle.Evidence{
			Tick: tick, World: &p.World, Range: &p.ranges, AOI: p.events,
			Visible: func(world.Slot) []world.Slot { return []world.Slot{wolf} },
			Fields:  func(world.Slot) []world.FieldSet { return []world.FieldSet{p.fields} },
		}).Open
	}
	open := check(0)
	if len(open) > 0 {
		t.Fatalf("the pair is wrong before the change: %+v", open)
	}
	for i, change := range changes {
		p.events, p.ranges.Events = nil, nil
		change(&p)
		open = check(world.Tick(1 + i))
	}
	for _, f := range open {
		if f.Pair.Subject == wolf {
			found = append(found, fmt.Sprint(f.Layer, " ", f.Kind))
		}
	}
	return found
}

// The oracle skips the full check of a pair that was right and is still near. Each case is a reason not to skip it.
func TestANearPairThatGoesWrongIsFound(t *testing.T) {
	const aoiGhost, rangeGhost, inBandCm = "aoi ghost", "range ghost", 5200
	for name, c := range map[string]struct {
		rangeCells, verticalCm int32
		change                 func(*settledPair)
		want                   []string
	}{
		"the wolf walks into the band": {change: func(p *settledPair) { p.Bodies[wolf].Pos.X = inBandCm }},

		"the hero stops being a player": {change: func(p *settledPair) { p.Bodies[hero].Player = false }, want: []string{rangeGhost, aoiGhost}},
		"the hero's radius shrinks":     {change: func(p *settledPair) { p.Entities[hero].LeaveCm = 2000 }, want: []string{aoiGhost}},
		"the hero teleports": {
			change: func(p *settledPair) { p.Bodies[hero].Pos.X, p.Bodies[hero].Teleported = 4000-inBandCm, true }, want: []string{aoiGhost},
		},
		"the rat takes the only place": {
			change: func(p *settledPair) { p.Entities[hero].Cap, p.Entities[rat].Instance = 1, "" }, want: []string{aoiGhost},
		},
		"a wall is built": {
			change: func(p *settledPair) {
				p.Obstacles = []world.Obstacle{{From: geom.Point{X: 2000, Y: -900}, To: geom.Point{X: 2000, Y: 900}}}
			},
			want: []string{aoiGhost},
		},

		"the wolf despawns":         {change: func(p *settledPair) { p.Bodies[wolf].Alive = false }, want: []string{rangeGhost, aoiGhost}},
		"the wolf changes instance": {change: func(p *settledPair) { p.Entities[wolf].Instance = "den" }, want: []string{rangeGhost, aoiGhost}},
		"the wolf hides":            {change: func(p *settledPair) { p.Entities[wolf].Hidden = true }, want: []string{aoiGhost}},
		"the wolf joins the rat":    {change: func(p *settledPair) { p.Entities[wolf].Parent = "rat" }, want: []string{aoiGhost}},
		"the wolf's range shrinks":  {change: func(p *settledPair) { p.Entities[wolf].SeenWithinCm = 1000 }, want: []string{aoiGhost}},
		"the wolf teleports": {
			change: func(p *settledPair) { p.Bodies[wolf].Pos.X, p.Bodies[wolf].Teleported = inBandCm, true }, want: []string{aoiGhost},
		},
		"the wolf goes 1 cm too far east": {change: func(p *settledPair) { p.Bodies[wolf].Pos.X = 5501 }, want: []string{aoiGhost}},
		"the wolf goes too far north":     {change: func(p *settledPair) { p.Bodies[wolf].Pos.Y = 4000 }, want: []string{aoiGhost}},
		"the wolf goes too far up":        {change: func(p *settledPair) { p.Bodies[wolf].Pos.Z = 4000 }, want: []string{aoiGhost}},
		"the wolf passes the height limit": {
			verticalCm: 300, change: func(p *settledPair) { p.Bodies[wolf].Pos.Z = 1000 }, want: []string{aoiGhost},
		},
		"the wolf leaves a short range": {
			rangeCells: 1, change: func(p *settledPair) { p.Bodies[wolf].Pos.X = inBandCm }, want: []string{rangeGhost},
		},

		"a field leaks":      {change: func(p *settledPair) { p.fields = 0b111 }, want: []string{aoiGhost}},
		"a field is missing": {change: func(p *settledPair) { p.fields = 0b01 }, want: []string{"aoi missed"}},
		"a wrong aoi Leave":  {change: func(p *settledPair) { p.events = []world.Event{event(world.Leave)} }, want: []string{"aoi missed"}},
		"a wrong range Leave": {
			change: func(p *settledPair) { p.ranges.Events = []ranges.Event{{Event: event(world.Leave)}} }, want: []string{"range missed"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, rules := ranges.DefaultConfig(), interest.DefaultConfig()
			if c.rangeCells > 0 {
				r.RangeCells = c.rangeCells
			}
			rules.Shape, rules.VerticalCm = interest.Sphere, c.verticalCm
			if got := findingsAfter(t, r, rules, c.change); !slices.Equal(got, c.want) {
				t.Errorf("findings = %q, want %q", got, c.want)
			}
		})
	}
}

func TestAWrongLeaveIsFoundOnEachChannel(t *testing.T) {
	r := ranges.DefaultConfig()
	r.Strategy = ranges.Mixed
	for c := range r.Strategy.Channels() {
		got := findingsAfter(t, r, interest.DefaultConfig(), func(p *settledPair) {
			p.ranges.Events = []ranges.Event{{Event: event(world.Leave), Channel: ranges.Channel(c)}}
		})
		if !slices.Equal(got, []string{"range missed"}) {
			t.Errorf("channel %d: findings = %q", c, got)
		}
	}
}

func TestAFindingOnANearPairHeals(t *testing.T) {
	leak, mend := func(p *settledPair) { p.fields = 0b111 }, func(p *settledPair) { p.fields = 0b11 }
	if got := findingsAfter(t, ranges.DefaultConfig(), interest.DefaultConfig(), leak, mend); got != nil {
		t.Errorf("%q is still open", got)
	}
}
