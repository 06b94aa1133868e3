package tool

import (
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/playback"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// pan drags the ground.
type pan struct {
	w    *workspace.Workspace
	last display.Vec
}

func (g *pan) drag(in input.State) {
	g.w.Viewport().Camera().Pan(in.Pointer.Sub(g.last))
	g.last = in.Pointer
}

func (g *pan) end(_ input.State, clicked bool) {
	if clicked {
		g.w.Selection().ClearSubject()
	}
}

// scrub drags the playhead.
type scrub struct {
	w     *workspace.Workspace
	track display.Rect
}

func startScrub(w *workspace.Workspace, intent view.Scrub, in input.State, toast *widget.Toast) gesture {
	g := scrub{w, intent.Track}
	if in.Shift {
		w.Playback().SetLoop(nil)
		return rangeDrag{g, g.stepAt(in.Pointer), toast}
	}
	w.Scroll().Reset()
	if intent.Jump != nil {
		w.JumpTo(*intent.Jump)
	} else {
		g.drag(in)
	}
	return g
}

func (g scrub) stepAt(pointer display.Vec) int {
	p := g.w.Playback()
	return min(g.w.Editor().Document().StepAt(p.Span().TickAt(g.track.Clamp(pointer).X, g.track)), p.End())
}

func (g scrub) drag(in input.State) { g.w.Playback().Scrub(g.stepAt(in.Pointer)) }

func (scrub) end(input.State, bool) {}

// rangeDrag selects a range of the timeline.
type rangeDrag struct {
	timeline scrub
	from     int
	toast    *widget.Toast
}

func (g rangeDrag) drag(in input.State) {
	to := g.timeline.stepAt(in.Pointer)
	g.timeline.w.Playback().SetLoop(&playback.Range{First: min(g.from, to), Last: max(g.from, to)})
}

func (g rangeDrag) end(_ input.State, clicked bool) {
	if !clicked {
		g.toast.Show("Playback now repeats this range. Press G to save it as a GIF, R to save it as a recording, or Esc to clear it.")
	}
}

// sliceDrag drags the height gauge.
type sliceDrag struct {
	w     *workspace.Workspace
	gauge view.DragSlice
}

func (g sliceDrag) drag(in input.State) { g.w.Viewport().SetSlice(g.gauge.HeightCm(in.Pointer)) }

func (sliceDrag) end(input.State, bool) {}
