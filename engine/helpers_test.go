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

var (
	player = engine.Traits{Player: true}
	npc    = engine.Traits{}

	headings = [][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}
)

// at returns a point given in metres.
func at(x, y float64) geom.Point {
	xCm, _ := geom.Cm(x)
	yCm, _ := geom.Cm(y)
	return geom.Point{X: xCm, Y: yCm}
}

func configFor(strategy ranges.Strategy) engine.Config {
	config := engine.DefaultConfig()
	config.Ranges.Strategy = strategy
	return config
}

// run drives an Engine and keeps the ended findings, which a Frame holds for only one tick.
type run struct {
	*engine.Engine
	next  world.Tick
	ended []oracle.Finding
}

func start(config engine.Config) *run { return &run{Engine: engine.New(config)} }

// step runs one tick and returns its aoi events.
func (r *run) step(commands ...engine.Command) []string {
	frame := r.Step(r.next, commands)
	r.next++
	r.ended = append(r.ended, frame.Oracle.Ended...)
	var events []string
	for _, e := range frame.AOI {
		events = append(events, describe(frame, e))
	}
	return events
}

func (r *run) idle(ticks int) {
	for range ticks {
		r.step()
	}
}

// findings returns all findings so far, healed or not, in the order that they began.
func (r *run) findings() []oracle.Finding {
	all := slices.Concat(r.ended, r.Frame().Oracle.Open)
	slices.SortFunc(all, func(a, b oracle.Finding) int { return a.Serial - b.Serial })
	return all
}

func (r *run) findingsOn(layer world.Layer) []oracle.Finding {
	return slices.DeleteFunc(r.findings(), func(f oracle.Finding) bool { return f.Layer != layer })
}

func describe(frame *engine.Frame, e world.Event) string {
	return fmt.Sprint(e.Transition, " ", frame.ID(e.Observer), " ", frame.ID(e.Subject))
}

func wantEvents(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("events = %q, want %q", got, want)
	}
}
