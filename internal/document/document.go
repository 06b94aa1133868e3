// Package document is the model of an opened file, whatever its format.
//
// A [Document] holds what every file has, and takes its commands from a
// [Source]. A Source that can do more says so by implementing an optional
// interface, as an io.Reader may be an io.Seeker: [Editable], [Live], [EventLog],
// [Recorded] or [Served]. Packages replays and serverproc implement them.
package document

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"sort"
	"sync/atomic"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// Source gives a run its commands. A step counts the ticks that are run, from 0.
// It differs from a tick, because a log's tick numbers may start anywhere and skip.
type Source interface {
	// Len returns how many steps there are so far, or [Unbounded].
	Len() int
	// Tick returns the tick number of a step.
	Tick(step int) world.Tick
	// Commands returns a slice that the caller must not change.
	Commands(step int) []engine.Command
	// Err returns what has gone wrong with the file since it was opened.
	Err() error
}

// Live is a Source that may still be growing, such as a log on standard input.
type Live interface {
	// Growing reports whether more steps may come.
	Growing() bool
	// Await waits for a step. It reports false if the Source or ctx ends first.
	Await(ctx context.Context, step int) bool
}

// Unbounded is the Len of a Source that can give any step, as a scenario can.
// Its tick numbers equal its steps.
const Unbounded = math.MaxInt

// DefaultSteps is the length of an unbounded run whose settings do not give a length.
const DefaultSteps = 200

// Document is an opened file. It is safe to share. It does not change, except that
// a [Live] Source gains steps.
type Document struct {
	Name           string // as it was opened
	Title, About   string
	Settings       settings.Settings
	Expectations   []Expectation // sorted by tick
	Cues           []Cue         // sorted by tick
	Clock          *Clock        // nil unless the run is a log that has times, or a recording of such a log
	Map            *Map          // or nil
	Tiles          *Tiles        // nil unless the level is a tile map that has its pictures
	InitialBounds  geom.Rect     // the area that the first view should show
	OpensAtFinding bool          // the window starts paused, at the cause of the first finding
	Partial        bool          // it is only the start of a file that is still being read
	Notes          []string      // how the file was read, and what was odd in it
	Inputs         []string      // every file that the run reads, which [Document.CheckOutput] protects
	InputFolders   []string      // the followed folders, whose later files are inputs too
	Source         Source

	halted *atomic.Pointer[error]
}

// New returns a Document that has only a name. A format fills in the rest.
func New(name string) *Document {
	return &Document{Name: name, Title: filepath.Base(name), halted: &atomic.Pointer[error]{}}
}

// Tick returns the tick number of a step.
func (d *Document) Tick(step int) world.Tick { return d.Source.Tick(step) }

// Commands returns a step's commands, which the caller must not change.
func (d *Document) Commands(step int) []engine.Command { return d.Source.Commands(step) }

// Unbounded reports whether the run can be played on past [Document.Steps].
func (d *Document) Unbounded() bool { return d.Source.Len() == Unbounded }

// Steps returns how many steps a whole run has, or has so far. It is at least 1.
func (d *Document) Steps() int {
	if d.Unbounded() {
		return cmp.Or(d.Settings.Ticks, DefaultSteps)
	}
	return min(d.stepLimit(), d.Source.Len())
}

func (d *Document) stepLimit() int { return cmp.Or(d.Settings.Ticks, settings.MaxTicks) }

// StepAt returns the last step whose tick is at most tick, or else the first step.
func (d *Document) StepAt(tick world.Tick) int {
	if d.Unbounded() {
		return int(min(max(tick, 0), settings.MaxTicks))
	}
	return max(sort.Search(d.Steps(), func(step int) bool { return d.Tick(step) > tick })-1, 0)
}

// StepOf is StepAt for a tick that the user asked for, which must be in the run.
func (d *Document) StepOf(tick world.Tick) (int, error) {
	if first, last := d.Tick(0), d.Tick(d.Steps()-1); tick < first || tick > last {
		return 0, fmt.Errorf("--tick: %s runs from %s, and has no tick %d", d.Name, d.DescribeSpan(), tick)
	}
	return d.StepAt(tick), nil
}

// Expected returns the expectations that begin on a tick. A tick past the end of the run has none.
func (d *Document) Expected(tick world.Tick) []Expectation {
	if len(d.Expectations) == 0 {
		return nil
	}
	end := d.Tick(d.Steps()-1) + 1
	from := func(tick world.Tick) int {
		return sort.Search(len(d.Expectations), func(i int) bool { return d.Expectations[i].Tick >= min(tick, end) })
	}
	return d.Expectations[from(tick):from(tick+1)]
}

// Mentions reports whether any command, up to and including the step last, is for an id.
func (d *Document) Mentions(id string, last int) bool {
	for step := range last + 1 {
		if slices.ContainsFunc(d.Commands(step), func(c engine.Command) bool { return c.Entity() == id }) {
			return true
		}
	}
	return false
}

// SameStep reports whether two Documents have the same commands and expectations on a step.
func (d *Document) SameStep(other *Document, step int) bool {
	same := func(x, y Expectation) bool { x.Line = y.Line; return x == y }
	return slices.EqualFunc(d.Expected(d.Tick(step)), other.Expected(d.Tick(step)), same) && reflect.DeepEqual(d.Commands(step), other.Commands(step))
}

// Growing reports whether more steps may come.
func (d *Document) Growing() bool {
	live, ok := d.Source.(Live)
	return ok && live.Growing()
}

// Await waits until the run has a step. It reports false if the run or ctx ends first.
func (d *Document) Await(ctx context.Context, step int) bool {
	if live, ok := d.Source.(Live); ok {
		return step < d.stepLimit() && live.Await(ctx, step)
	}
	return step < d.Steps()
}

// Halt records that the engine could not go on with the run. The cause is the
// Err of an [engine.Frame], and [Document.Err] returns it with advice.
func (d *Document) Halt(cause error) {
	advice := "spread the crowd out, have fewer players, or lower aoi.leave"
	if d.IsTextLog() {
		advice = "check log.scale and aoi.leave, or give the log a player column"
	}
	d.halted.CompareAndSwap(nil, new(fmt.Errorf("%s: %w; %s", d.Name, cause, advice)))
}

// ForTrial returns a copy of the Document for trying other settings. If a run of the copy halts, the original has no error.
func (d *Document) ForTrial() *Document {
	trial := *d
	trial.halted = &atomic.Pointer[error]{}
	return &trial
}

// Err returns what has gone wrong with the file, or with its run, since it was opened.
func (d *Document) Err() error {
	if halted := d.halted.Load(); halted != nil {
		return *halted
	}
	return d.Source.Err()
}
