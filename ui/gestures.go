package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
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
type scrubbing struct{}

func (a *app) scrub() gesture {
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		a.interval = nil
		return spanning{a.pointedStep()}
	}
	a.scroll = nil
	if a.hot.Jump != nil {
		a.follow(*a.hot.Jump)
	} else {
		scrubbing{}.drag(a)
	}
	return scrubbing{}
}

func (scrubbing) drag(a *app) {
	a.step, a.inside = a.pointedStep(), 0 // not seek, which would turn the page under the pointer
}

func (a *app) pointedStep() int {
	track := a.layout.Track()
	return min(a.doc.StepAt(a.span().Tick(track.Clamp(a.pointer.at).X, track)), a.end())
}

// spanning picks a range of the timeline.
type spanning struct{ from int }

func (g spanning) drag(a *app) {
	to := a.pointedStep()
	a.interval = &interval{min(g.from, to), max(g.from, to)}
}

func (spanning) end(a *app, clicked bool) {
	if !clicked {
		a.overlay.say("G saves this range as a GIF, and R as a recording. Play goes round it; Esc drops it.")
	}
}

func (scrubbing) end(*app, bool) {}

func (p *pointer) scrubbing() bool { return p.gesture == scrubbing{} }
