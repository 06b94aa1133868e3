package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// race is two one-cell moves on a line. The subject starts k+gap cells ahead.
type race struct {
	name              string
	gap               int32
	observer, subject int32 // cells moved
	kind              oracle.Kind
}

var races = []race{
	{"k+1 towards", +1, +1, -1, oracle.DuplicateEnter},
	{"k+1 same way", +1, +1, +1, oracle.Ghost},
	{"k apart", 0, -1, +1, oracle.DuplicateLeave},
	{"k-1 apart", -1, -1, +1, oracle.Ghost},
	{"k+2 towards", +2, +1, -1, oracle.Missed},
	{"k same way", 0, +1, +1, oracle.Missed},
}

// forEachRace runs each race on tick 1 in lockstep, on every heading, on both
// sides of zero and across it.
func forEachRace(t *testing.T, config engine.Config, check func(*testing.T, race, *run)) {
	t.Helper()
	config.Ranges.Schedule = ranges.Lockstep
	k, size := int32(config.Rule().Cells(0)), config.Ranges.CellCm
	for _, c := range races {
		for _, heading := range headings {
			for _, origin := range []int32{40, -2, -40} {
				cell := func(n int32) geom.Point {
					return geom.Point{X: (origin+n*heading[0])*size + size/2, Y: (origin+n*heading[1])*size + size/2}
				}
				t.Run(fmt.Sprint(c.name, heading, origin), func(t *testing.T) {
					r := start(config)
					r.step(engine.Spawn("hero", cell(0), player), engine.Spawn("wolf", cell(k+c.gap), npc))
					r.step(engine.Place("hero", cell(c.observer)), engine.Place("wolf", cell(k+c.gap+c.subject)))
					r.idle(2 * config.Ranges.ScanEveryTicks)
					check(t, c, r)
				})
			}
		}
	}
}

func TestNaiveFailsOnEveryRace(t *testing.T) {
	forEachRace(t, configFor(ranges.Naive), func(t *testing.T, c race, r *run) {
		found := r.findingsOn(world.LayerRange)
		if len(found) != 1 {
			t.Fatalf("findings = %+v, want one %v", found, c.kind)
		}
		f := found[0]
		if f.Kind != c.kind || f.From != 1 || f.Tolerated || f.Healed == c.kind.Lasting() {
			t.Errorf("finding = %+v, want a %v from tick 1 that nothing repairs", f, c.kind)
		}
		if !f.Race.Happened() || f.Race.Late.Synced >= f.Race.Stale.Index {
			t.Errorf("cause %q does not name a stale read", f.Cause)
		}
	})
}

func TestOrderedStrategiesAreCorrectOnEveryRace(t *testing.T) {
	for _, strategy := range []ranges.Strategy{ranges.A1, ranges.A2} {
		t.Run(strategy.String(), func(t *testing.T) {
			forEachRace(t, configFor(strategy), func(t *testing.T, _ race, r *run) {
				if found := r.findings(); len(found) > 0 {
					t.Errorf("findings = %+v, want none", found)
				}
			})
		})
	}
}

func TestScanHealsWithinOnePeriod(t *testing.T) {
	for _, strategy := range []ranges.Strategy{ranges.B, ranges.Mixed} {
		for _, scan := range ranges.Scans() {
			config := configFor(strategy)
			config.Ranges.Scan = scan
			t.Run(fmt.Sprint(strategy, " ", scan), func(t *testing.T) {
				forEachRace(t, config, func(t *testing.T, c race, r *run) {
					found := r.findingsOn(world.LayerRange)
					if !c.kind.Lasting() {
						if len(found) > 0 {
							t.Errorf("findings = %+v, want the duplicate event dropped", found)
						}
						return
					}
					if len(found) != 1 || found[0].Kind != c.kind || found[0].Channel != ranges.Visual {
						t.Fatalf("findings = %+v, want one visual %v", found, c.kind)
					}
					f, heals := found[0], scan == ranges.ScanBoth || c.kind == oracle.Ghost
					if f.Healed != heals || f.Tolerated != heals || heals && f.Ticks > config.Ranges.ScanEveryTicks {
						t.Errorf("finding = %+v, want healed and tolerated: %v", f, heals)
					}
				})
			})
		}
	}
}

func TestAnExactOrderAvoidsOrCausesTheRace(t *testing.T) {
	for order, wantFindings := range map[[6]int]int{
		{0, 0, 0, 1, 1, 1}: 0,
		{0, 0, 1, 0, 1, 1}: 1,
	} {
		config := configFor(ranges.Naive)
		config.Ranges.Schedule, config.Ranges.Order = ranges.Lockstep, order[:]
		r := start(config)
		r.step(engine.Spawn("hero", at(10, 0), player), engine.Spawn("wolf", at(110, 0), npc))
		r.step(engine.Place("hero", at(30, 0)), engine.Place("wolf", at(90, 0)))
		if found := r.findings(); len(found) != wantFindings {
			t.Errorf("order %v: findings = %+v, want %d", order, found, wantFindings)
		}
	}
}

func TestOnlyAnOrderedCombatChannelDecidesEveryHitCorrectly(t *testing.T) {
	for _, strategy := range ranges.Strategies() {
		for _, c := range races {
			config := configFor(strategy)
			config.Ranges.Schedule = ranges.Lockstep
			cell := func(n int32) geom.Point { return geom.Point{X: n * config.Ranges.CellCm} }
			r := start(config)
			r.step(engine.Spawn("hero", cell(0), player), engine.Spawn("wolf", cell(3+c.gap), npc))
			r.step(engine.Attack("hero", "wolf"), engine.Attack("wolf", "hero"),
				engine.Place("hero", cell(c.observer)), engine.Place("wolf", cell(3+c.gap+c.subject)))

			near := c.gap+c.subject-c.observer <= 0
			wrong := c.kind.Lasting() && (strategy == ranges.Naive || strategy == ranges.B)
			for _, a := range r.Frame().World.Attacks {
				if a.Landed != (near != wrong) {
					t.Errorf("%v, %s: %+v", strategy, c.name, a)
				}
			}
			hits := slices.DeleteFunc(r.findings(), func(f oracle.Finding) bool { return f.Kind != oracle.WrongHit })
			if wrong != (len(hits) == 2) || len(hits) > 0 && hits[0].Tolerated != (strategy == ranges.B) {
				t.Errorf("%v, %s: wrong hits = %+v", strategy, c.name, hits)
			}
		}
	}
}

func TestARaceOnEnteringARegionIsAttributedToThePushes(t *testing.T) {
	config := configFor(ranges.Naive)
	config.Ranges.Schedule = ranges.Lockstep
	r := start(config)
	r.step(engine.Spawn("hero", at(0, 0), player), engine.Spawn("wolf", at(9, 0), engine.Traits{Region: "den"}))
	r.step(engine.Set("hero", engine.Traits{Player: true, Region: "cellar"}), engine.Set("wolf", engine.Traits{Region: "cellar"}))
	found := r.findingsOn(world.LayerRange)
	if len(found) != 1 || !found[0].Race.Late.To.Present || !found[0].Race.Stale.To.Present {
		t.Errorf("findings = %+v, want a miss between the two Pushes", found)
	}
}
