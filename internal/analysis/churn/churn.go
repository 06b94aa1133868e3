// Package churn answers what dragging cannot, by running a history again.
package churn

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/history"
)

// Progress is told how far the work has got. An error ends it.
type Progress func(done, total int) error

// each visits the frames of a run under another Config. The first is left out,
// since everyone enters on it.
func each(h *history.History, config engine.Config, progress Progress, visit func(*engine.Frame)) error {
	config.Oracle.Enabled = false
	steps := h.Steps() // a live log would never end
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

// part gives one of several runs its share of a Progress.
func (p Progress) part(i, of int) Progress {
	return func(done, total int) error { return p(i*total+done, of*total) }
}

// Churn counts one entity's aoi events from one tick to another: with the band
// as it is, and with none.
func CountEvents(h *history.History, id string, from, to world.Tick, progress Progress) (with, without int, err error) {
	config := h.Config()
	config.Net.Enabled = false
	for i, count := range []*int{&with, &without} {
		config.Interest.Mistakes.NoBand = i == 1
		err = each(h, config, progress.part(i, 2), func(f *engine.Frame) {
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

// Heat is where subjects were as they entered and left.
type Heat struct {
	CellCm int32
	Counts map[ranges.Cell]int
	Events int
}

// Hotspots finds where a run's churn is, on a grid that is fine beside its radii.
func Hotspots(h *history.History, progress Progress) (*Heat, error) {
	config := h.Config()
	config.Net.Enabled = false
	heat := &Heat{CellCm: max(config.Interest.EnterCm/50, 1), Counts: map[ranges.Cell]int{}}
	return heat, each(h, config, progress, func(f *engine.Frame) {
		for _, e := range f.AOI {
			heat.Counts[ranges.Rule{CellCm: heat.CellCm}.CellOf(f.World.Bodies[e.Subject].Pos)]++
		}
		heat.Events += len(f.AOI)
	})
}

// Trial is a run under one leave radius.
type Trial struct {
	LeaveCm      int32
	Churn, Bytes int
}

// Sweep tries leave radii from no band to one of two fifths, and the one in use.
func Sweep(h *history.History, progress Progress) ([]Trial, error) {
	config := h.Config()
	config.Net.Enabled, config.Ranges.RangeCells = true, ranges.AutoRange
	radii := []int32{config.Interest.LeaveCm}
	for _, percent := range []int64{0, 2, 5, 10, 15, 20, 30, 40} {
		radii = append(radii, int32(min(int64(config.Interest.EnterCm)*(100+percent)/100, geom.LimitCm)))
	}
	slices.Sort(radii)
	radii = slices.Compact(radii)

	trials := make([]Trial, len(radii))
	for i, leaveCm := range radii {
		t := &trials[i]
		t.LeaveCm, config.Interest.LeaveCm = leaveCm, leaveCm
		err := each(h, config, progress.part(i, len(radii)), func(f *engine.Frame) {
			t.Churn += len(f.AOI)
			for _, sent := range f.Net.Sent {
				t.Bytes += len(sent.Bytes)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return trials, nil
}
