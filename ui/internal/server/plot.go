package server

import (
	"math"
	"sort"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view/plot"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// drawPlot draws a pair's distance against time. A drag on the plot moves the playhead.
func (s *logState) drawPlot(f *dock.Frame, r display.Rect, h *pairhistory.History) {
	l, snap := f.List(), f.Scene.Snapshot
	p := plot.DrawPair(l, r, h, snap.TimeOf)
	if h.From <= snap.Tick && snap.Tick <= h.To {
		l.Fill(display.R(p.At(float64(snap.Tick), 0).X-0.5, p.Area.Min.Y, 1, p.Area.Height()), assets.Text)
	}

	tickAt := func(at display.Vec) world.Tick {
		tick, _ := p.Values(p.Area.Clamp(at))
		return world.Tick(math.Round(tick))
	}
	f.Hotspot(p.Area, widget.Action{Help: s.describeSample(h, tickAt(f.Scene.Pointer)), Drag: func(in input.State) {
		s.w.Playback().PauseAt(s.log.StepAt(tickAt(in.Pointer)))
	}})
}

// describeSample gives the numbers of the last sample at or before a tick.
func (s *logState) describeSample(h *pairhistory.History, tick world.Tick) string {
	i := sort.Search(len(h.Samples), func(i int) bool { return h.Samples[i].Tick > tick }) - 1
	if i < 0 {
		return ""
	}
	sample := h.Samples[i]
	if !sample.Present {
		return s.log.When(sample.Tick) + ": one of the two is not in the world."
	}
	text := s.log.When(sample.Tick) + ": " + textfmt.Distance(sample.DistanceCm) + " apart."
	if sample.EnterCm != audit.NoLimit {
		text += " In this direction, the pair must be in within " + plot.FormatMetres(sample.EnterCm/100) + "."
	}
	if sample.LeaveCm != audit.NoLimit {
		text += " It must be out past " + plot.FormatMetres(sample.LeaveCm/100) + "."
	}
	return text
}
