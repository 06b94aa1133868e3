package replays

import (
	"fmt"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/replays/scenario"
	"aoiviz/replays/settings"
)

// Source gives a run its commands. A step counts the ticks that are run, from
// 0; a log's own tick numbers may start anywhere and skip.
type Source interface {
	Tick(step int) world.Tick
	// Commands returns a slice that the caller must not change.
	Commands(step int) []engine.Command
}

// Document is an opened file. It does not change, and is safe to share.
type Document struct {
	Name           string // as it was opened
	Title, About   string
	Settings       settings.Settings
	Expectations   []scenario.Expectation // by tick
	Action         geom.Rect              // what a first look should show
	OpensAtFinding bool
	Notes          []string // how the file was read, and what was odd in it

	Source
	Steps   int  // how many a whole run has; at least 1
	Endless bool // a scenario: Source has steps past those, and the window plays on

	bundled bool
}

// StepOf is StepAt for a tick that the user asked for, which must be in the run.
func (d *Document) StepOf(tick world.Tick) (int, error) {
	if first, last := d.Tick(0), d.Tick(d.Steps-1); tick < first || tick > last {
		return 0, fmt.Errorf("--tick: %s runs from tick %d to %d, and has no tick %d", d.Name, first, last, tick)
	}
	return d.StepAt(tick), nil
}

// StepAt returns the last step whose tick is at most tick, or else the first.
func (d *Document) StepAt(tick world.Tick) int {
	if d.Endless {
		return int(min(max(tick, 0), settings.MaxTicks))
	}
	lo, hi := 0, d.Steps-1
	for lo < hi {
		if mid := (lo + hi + 1) / 2; d.Tick(mid) <= tick {
			lo = mid
		} else {
			hi = mid - 1
		}
	}
	return lo
}
