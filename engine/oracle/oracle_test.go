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

// fixture gives the oracle made-up events, and empty Entered and Visible sets.
type fixture struct {
	*oracle.Oracle
	world world.World
	tick  world.Tick
}

func newFixture(config oracle.Config, bodies ...world.Body) *fixture {
	b := &fixture{Oracle: oracle.New(config, ranges.DefaultConfig(), interest.DefaultConfig())}
	for i, body := range bodies {
		body.Alive = true
		b.world.Bodies = append(b.world.Bodies, body)
		b.world.Entities = append(b.world.Entities, world.Entity{ID: fmt.Sprint("e", i)})
	}
	return b
}

func (b *fixture) check(rangeEvents, aoi []world.Transition) oracle.Report {
	pair := world.Pair{Observer: 0, Subject: 1}
	e := oracle.Evidence{
		Tick: b.tick, World: &b.world, Range: &ranges.Outcome{},
		Entered: func(ranges.Channel, world.Slot) []world.Slot { return nil },
		Visible: func(world.Slot) []world.Slot { return nil },
	}
	for _, t := range rangeEvents {
		e.Range.Events = append(e.Range.Events, ranges.Event{Event: world.Event{Pair: pair, Transition: t}})
	}
	for _, t := range aoi {
		e.AOI = append(e.AOI, world.Event{Pair: pair, Transition: t})
	}
	b.tick++
	return b.Check(e)
}

func TestWrongEventsAreFound(t *testing.T) {
	type events = []world.Transition
	const enter, leave = world.Enter, world.Leave
	for _, c := range []struct {
		xCm         int32
		ranges, aoi events
		want        []string
	}{
		{4000, events{enter}, events{enter}, nil},
		{4000, events{enter, leave, enter}, events{enter}, nil},
		{4000, events{enter}, nil, []string{"aoi missed"}},
		{4000, nil, nil, []string{"range missed", "aoi missed"}},
		{4000, events{enter, enter}, events{enter}, []string{"range duplicate-enter"}},
		{5200, events{enter}, events{enter}, []string{"aoi ghost"}},
		{10000, events{enter}, nil, []string{"range ghost"}},
		{10000, events{leave}, nil, []string{"range duplicate-leave"}},
	} {
		b := newFixture(oracle.DefaultConfig(), world.Body{Player: true}, world.Body{Pos: geom.Point{X: c.xCm}})
		report := b.check(c.ranges, c.aoi)
		var got []string
		for _, f := range slices.Concat(report.Open, report.Ended) {
			got = append(got, fmt.Sprint(f.Layer, " ", f.Kind))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: findings = %q", c, got)
		}
	}
}

func TestSamplingReachesEveryPlayerAndKeepsItsFindings(t *testing.T) {
	// The players stand in couples that are far from each other, and no event is ever fired.
	var bodies []world.Body
	for i := range int32(3 * oracle.SamplePlayers) {
		bodies = append(bodies, world.Body{Player: true, Pos: geom.Point{X: i / 2 * 100_000}})
	}
	b := newFixture(oracle.Config{Enabled: true, Full: 10}, bodies...)
	for turn := 1; turn <= 3; turn++ {
		for range oracle.SampleTicks {
			report := b.check(nil, nil)
			if !report.Sampled || report.Followed != oracle.SamplePlayers || len(report.Open) != 2*turn*oracle.SamplePlayers {
				t.Fatalf("tick %d: followed %d with %d findings", b.tick-1, report.Followed, len(report.Open))
			}
		}
	}
}

func TestPairFirstSeenInHysteresisBandIsNotChecked(t *testing.T) {
	// The last player is outside the first sample, and is 52 m from the only non-player.
	var bodies []world.Body
	for i := range int32(oracle.SamplePlayers + 1) {
		bodies = append(bodies, world.Body{Player: true, Pos: geom.Point{Y: (oracle.SamplePlayers - i) * 100_000}})
	}
	b := newFixture(oracle.Config{Enabled: true}, append(bodies, world.Body{Pos: geom.Point{X: 5200}})...)
	wrongAOI := func() bool {
		return slices.ContainsFunc(b.check(nil, nil).Open, func(f oracle.Finding) bool { return f.Layer == world.LayerAOI })
	}
	for range oracle.SampleTicks + 5 {
		if wrongAOI() {
			t.Fatalf("tick %d: reported inside the hysteresis band", b.tick-1)
		}
	}
	b.world.Bodies[len(bodies)].Pos.X = 5000
	if !wrongAOI() {
		t.Error("not reported after it left the hysteresis band")
	}
}

func TestACapIsCheckedAsFarAsTheBandIsKnown(t *testing.T) {
	// The last player is outside the first sample, and has a cap of 1. No event is ever fired.
	var bodies []world.Body
	for i := range int32(oracle.SamplePlayers + 1) {
		bodies = append(bodies, world.Body{Player: true, Pos: geom.Point{Y: (oracle.SamplePlayers - i) * 100_000}})
	}
	b := newFixture(oracle.Config{Enabled: true}, append(bodies, world.Body{Pos: geom.Point{X: 2000}}, world.Body{Pos: geom.Point{X: 2300}})...)
	b.world.Entities[oracle.SamplePlayers].Cap = 1
	missed := func() (subjects []string) {
		for _, f := range b.check(nil, nil).Open {
			if f.Layer == world.LayerAOI {
				subjects = append(subjects, f.Subject)
			}
		}
		return subjects
	}
	for range oracle.SampleTicks + 5 {
		if got := missed(); got != nil {
			t.Fatalf("tick %d: %q is missed, although either subject may hold the place", b.tick-1, got)
		}
	}
	b.world.Bodies[len(bodies)+1].Pos.X = 2600
	if got, nearest := missed(), b.world.Entities[len(bodies)].ID; !slices.Equal(got, []string{nearest}) {
		t.Errorf("missed = %q, want only %s, which is nearer by more than the band", got, nearest)
	}
}
