// Package churn measures churn, which is the aoi Enters and Leaves after the first
// tick. Each function runs a History again, and leaves that History as it was.
package churn

import (
	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/history"
)

// Progress is called after each step. If it returns an error, the work stops with that error.
type Progress func(done, total int) error

// visitFrames visits the frames of a run under another Config. It skips the first
// frame, because every pair in range enters on that frame.
func visitFrames(h *history.History, config engine.Config, progress Progress, visit func(*engine.Frame)) error {
	config.Oracle.Enabled = false
	steps := h.Steps() // read once, because a live log keeps growing
	for t := range h.WithConfig(config).Play(history.PlayOptions{}) {
		if t.Step > 0 {
			visit(t.Frame())
		}
		if err := progress(t.Step+1, steps); err != nil || t.Step+1 == steps {
			return err
		}
	}
	return nil
}

// part returns the Progress of run i, out of several runs of equal length.
func (p Progress) part(i, of int) Progress {
	return func(done, total int) error { return p(i*total+done, of*total) }
}

// CountEvents counts one entity's aoi events from one tick to another, both with the
// hysteresis band and without it.
func CountEvents(h *history.History, id string, from, to world.Tick, progress Progress) (with, without int, err error) {
	config := h.Config()
	config.Net.Enabled = false
	for i, count := range []*int{&with, &without} {
		config.Interest.Mistakes.NoBand = i == 1
		err = visitFrames(h, config, progress.part(i, 2), func(f *engine.Frame) {
			for _, e := range f.AOI {
				if from <= f.Tick && f.Tick <= to && (f.ID(e.Observer) == id || f.ID(e.Subject) == id) {
					*count++
				}
			}
		})
		if err != nil {
			break
		}
	}
	return with, without, err
}

// Heat is a heat map of where subjects were when they entered or left.
type Heat struct {
	CellCm int32
	Counts map[ranges.Cell]int
	Events int
}

// Hotspots maps a run's churn, on a grid whose cells are 1/50 of the enter radius.
func Hotspots(h *history.History, progress Progress) (*Heat, error) {
	config := h.Config()
	config.Net.Enabled = false
	heat := &Heat{CellCm: max(config.Interest.EnterCm/50, 1), Counts: map[ranges.Cell]int{}}
	return heat, visitFrames(h, config, progress, func(f *engine.Frame) {
		for _, e := range f.AOI {
			heat.Counts[ranges.Rule{CellCm: heat.CellCm}.CellOf(f.World.Bodies[e.Subject].Pos)]++
		}
		heat.Events += len(f.AOI)
	})
}
