package replays

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"sync/atomic"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/replays/poslog"
	"aoiviz/replays/recording"
	"aoiviz/replays/scenario"
)

// Source gives a run its commands. A step counts the ticks that are run, from
// 0; a log's own tick numbers may start anywhere and skip.
type Source interface {
	Tick(step int) world.Tick
	// Commands returns a slice that the caller must not change.
	Commands(step int) []engine.Command
}

// Document is an opened file. It is safe to share, and does not change, except
// that a live log gains steps.
type Document struct {
	Name           string // as it was opened
	Title, About   string
	Settings       settings.Settings
	Expectations   []scenario.Expectation // by tick
	Cues           []scenario.Cue         // likewise
	Map            *Backdrop
	Text           string    // of a scenario
	Path           string    // of the file that holds that Text, if any
	Action         geom.Rect // what a first look should show
	OpensAtFinding bool
	Notes          []string // how the file was read, and what was odd in it

	Source
	Log         *poslog.Log // the Source, if it is one of these
	Recording   *recording.Recording
	Provisional bool // only the start of a log that is still being read
	Endless     bool // a scenario: Source has steps past those, and the window plays on

	bundled   bool
	halted    *atomic.Pointer[error]
	levelPath string // "" if it is bundled
}

func newDocument(name string) *Document {
	return &Document{Name: name, Title: filepath.Base(name), halted: &atomic.Pointer[error]{}}
}

// Steps returns how many a whole run has, or has so far; at least 1.
func (d *Document) Steps() int {
	steps := cmp.Or(d.Settings.Ticks, settings.MaxTicks)
	switch {
	case d.Log != nil:
		return min(steps, d.Log.Len())
	case d.Recording != nil:
		return min(steps, d.Recording.Len())
	}
	return cmp.Or(d.Settings.Ticks, scenario.DefaultTicks)
}

// Expected returns the expectations of a tick. Those past the end of the run are skipped.
func (d *Document) Expected(tick world.Tick) []scenario.Expectation {
	from := func(tick world.Tick) int {
		return sort.Search(len(d.Expectations), func(i int) bool { return d.Expectations[i].Tick >= min(tick, world.Tick(d.Steps())) })
	}
	return d.Expectations[from(tick):from(tick+1)]
}

// Names reports whether any command up to a step is for an id.
func (d *Document) Names(id string, last int) bool {
	for step := range last + 1 {
		if slices.ContainsFunc(d.Commands(step), func(c engine.Command) bool { return c.Entity() == id }) {
			return true
		}
	}
	return false
}

// Live reports whether more steps may come.
func (d *Document) Live() bool { return d.Log != nil && d.Log.Summary().Open }

// Await waits until a live log has a step. It reports false if the run or ctx ends first.
func (d *Document) Await(ctx context.Context, step int) bool {
	if d.Log == nil {
		return step < d.Steps()
	}
	return step < cmp.Or(d.Settings.Ticks, settings.MaxTicks) && d.Log.Await(ctx, step)
}

// Halt notes that a run has stopped making sense, as an [engine.Frame] says.
func (d *Document) Halt(cause error) {
	advice := "spread the crowd out, have fewer players, or lower aoi.leave"
	if d.Log != nil {
		advice = "check log.scale and aoi.leave, or give the log a player column"
	}
	d.halted.CompareAndSwap(nil, new(fmt.Errorf("%s: %w; %s", d.Name, cause, advice)))
}

// Err returns what has gone wrong with the file since it was opened.
func (d *Document) Err() error {
	switch halted := d.halted.Load(); {
	case halted != nil:
		return *halted
	case d.Log != nil:
		return d.Log.Summary().Err
	case d.Recording != nil:
		return d.Recording.Err()
	}
	return nil
}

// StepOf is StepAt for a tick that the user asked for, which must be in the run.
func (d *Document) StepOf(tick world.Tick) (int, error) {
	if first, last := d.Tick(0), d.Tick(d.Steps()-1); tick < first || tick > last {
		return 0, fmt.Errorf("--tick: %s runs from tick %d to %d, and has no tick %d", d.Name, first, last, tick)
	}
	return d.StepAt(tick), nil
}

// StepAt returns the last step whose tick is at most tick, or else the first.
func (d *Document) StepAt(tick world.Tick) int {
	if d.Endless {
		return int(min(max(tick, 0), settings.MaxTicks))
	}
	lo, hi := 0, d.Steps()-1
	for lo < hi {
		if mid := (lo + hi + 1) / 2; d.Tick(mid) <= tick {
			lo = mid
		} else {
			hi = mid - 1
		}
	}
	return lo
}
