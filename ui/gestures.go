package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// panning drags the ground.
type panning struct{ last display.Vec }

func (g *panning) drag(a *app) {
	a.camera.Pan(a.pointer.at.Sub(g.last))
	g.last = a.pointer.at
}

func (g *panning) end(a *app, clicked bool) {
	if clicked {
		a.focus.Subject, a.focus.Selected = "", a.focus.Observer
	}
}

// scrubbing drags the playhead.
type scrubbing struct{ track display.Rect }

func (a *app) scrub(intent view.Scrub) gesture {
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		a.interval = nil
		return spanning{intent.Track, a.pointedStep(intent.Track)}
	}
	a.scroll = nil
	if intent.Jump != nil {
		a.follow(*intent.Jump)
	} else {
		scrubbing{intent.Track}.drag(a)
	}
	return scrubbing{intent.Track}
}

func (g scrubbing) drag(a *app) {
	a.step, a.inside = a.pointedStep(g.track), 0 // not seek, which would turn the page under the pointer
}

func (a *app) pointedStep(track display.Rect) int {
	return min(a.doc.StepAt(a.span().TickAt(track.Clamp(a.pointer.at).X, track)), a.end())
}

// spanning picks a range of the timeline.
type spanning struct {
	track display.Rect
	from  int
}

func (g spanning) drag(a *app) {
	to := a.pointedStep(g.track)
	a.interval = &interval{min(g.from, to), max(g.from, to)}
}

func (spanning) end(a *app, clicked bool) {
	if !clicked {
		a.overlay.say("G saves this range as a GIF, and R as a recording. Play goes round it; Esc drops it.")
	}
}

func (scrubbing) end(*app, bool) {}

func (p *pointer) scrubbing() bool {
	_, is := p.gesture.(scrubbing)
	return is
}
