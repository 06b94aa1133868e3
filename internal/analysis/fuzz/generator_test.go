package fuzz

import (
	"reflect"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
)

var testArea = geom.Rect{Min: geom.Point{X: -10_000, Y: -5000}, Max: geom.Point{X: 20_001, Y: 5000}}

func TestAPairIsOnARadiusOnlyWhereAFloatIsExact(t *testing.T) {
	for _, c := range []struct {
		a, b             geom.Point
		learned, allowed bool
	}{
		{geom.Point{X: 25}, geom.Point{X: 3025, Y: 4000}, false, true},
		{geom.Point{X: 25}, geom.Point{X: 3025, Y: 4000}, true, false},
		{geom.Point{X: 3013}, geom.Point{X: 8013}, false, false},
		{geom.Point{X: 3013}, geom.Point{X: 8014}, true, true},
		{geom.Point{}, geom.Point{Y: 5001}, false, false}, // outside the area
	} {
		filter := newPositionFilter(testArea, settings.Default(), c.learned)
		if got := filter.allows([]state{{generation: 1, at: c.a}, {}}, 1, c.b); got != c.allowed {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

// targetsOf names the situations that one tick has.
func targetsOf(states []state, changes []engine.Change) map[string]bool {
	found, despawned := map[string]bool{"crowd": len(states) >= 40}, map[string]bool{}
	note := func(name string, holds bool) { found[name] = found[name] || holds }
	for i, a := range states {
		note("area corner", a.alive() && a.at == testArea.Max)
		note("cell corner", a.alive() && a.at != geom.Point{} && a.at == roundPoint(a.at, 2500))
		for _, b := range states[:i] {
			distanceCm := a.at.Vec().Sub(b.at.Vec()).Len()
			note("exact radius", a.alive() && b.alive() && distanceCm == 5000)
			note("coincident", a.alive() && b.alive() && distanceCm == 0)
		}
	}
	for _, c := range changes {
		note("teleport", c.Verb == engine.VerbTeleport)
		note("id reused on one tick", c.Verb == engine.VerbSpawn && despawned[c.ID])
		despawned[c.ID] = c.Verb == engine.VerbDespawn
	}
	return found
}

func TestScenesAreSeededAndReachTheirTargets(t *testing.T) {
	s := settings.Default()
	filter, found := newPositionFilter(testArea, s, false), map[string]bool{}
	for run := 1; run <= 9; run++ {
		generated := generate(&s, &filter, run)
		if !reflect.DeepEqual(generated, generate(&s, &filter, run)) || !filter.allowsScene(generated) {
			t.Fatalf("run %d is not repeatable, or has a position that the filter refuses", run)
		}
		for tick, changes := range generated.changes() {
			for name, holds := range targetsOf(generated.ticks[tick], changes) {
				found[name] = found[name] || holds
			}
		}
	}
	for name, holds := range found {
		if !holds {
			t.Errorf("no scene has this: %s", name)
		}
	}
}
