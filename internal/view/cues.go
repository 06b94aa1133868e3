package view

import (
	"cmp"
	"math"
	"time"

	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
)

// Direction is what a scenario's cues have said by some tick.
type CueState struct {
	Caption         string
	Select          []string
	View            document.CueView // "" if none has
	Slow            float64
	Hold            time.Duration // on this very tick
	PlayWorkerSteps bool          // likewise: its worker steps are played

	SelectChanged, ViewChanged, CameraMoving bool // a cue of that kind is at work on this tick

	cameraCues []document.Cue
	tick       world.Tick
}

// CuesAt goes through the cues up to a tick.
func CuesAt(doc *document.Document, tick world.Tick) CueState {
	d := CueState{Slow: 1, tick: tick}
	for _, c := range doc.Cues {
		now := c.Tick == tick
		switch {
		case c.Tick > tick:
			return d
		case c.Caption != nil:
			d.Caption = *c.Caption
		case c.Select != nil:
			d.Select, d.SelectChanged = c.Select, now
		case c.Camera != nil:
			d.cameraCues = append(d.cameraCues, c)
			d.CameraMoving = tick-c.Tick <= world.Tick(c.Camera.Over) || c.Camera.Follow != ""
		case c.View == document.InsideView:
			d.PlayWorkerSteps = now
		case c.View != "":
			d.View, d.ViewChanged = c.View, now
		case c.Slow > 0:
			d.Slow = c.Slow
		case now:
			d.Hold += c.Hold
		}
	}
	return d
}

// SelectsOrSwitches reports whether the tick changes the selection or the view.
func (d CueState) SelectsOrSwitches() bool { return d.SelectChanged || d.ViewChanged }

// TickDuration returns how long a step is on show in play. A log's silences are cut short.
func TickDuration(doc *document.Document, step int, rate float64) time.Duration {
	const longestSeconds = 2
	ticks := world.Tick(1)
	if doc.Unbounded() || step+1 < doc.Steps() {
		ticks = doc.Tick(step+1) - doc.Tick(step)
	}
	d := CuesAt(doc, doc.Tick(step))
	return time.Duration(min(float64(ticks)/rate, longestSeconds)*d.Slow*float64(time.Second)) + d.Hold
}

// Focus returns f with whom the cues have selected. IsPlayer says who can observe.
func (d CueState) Focus(f Focus, isPlayer func(id string) bool) Focus {
	switch {
	case len(d.Select) == 2:
		f.Observer = d.Select[0]
		f.Subject = d.Select[1]
		f.Selected = d.Select[1]
		f.ObserverFixed = true
	case len(d.Select) == 1 && isPlayer(d.Select[0]):
		f.Observer = d.Select[0]
		f.Subject = ""
		f.Selected = d.Select[0]
		f.ObserverFixed = true
	case len(d.Select) == 1:
		f.Subject, f.Selected = d.Select[0], d.Select[0]
	}
	return f
}

// Camera returns where the cues have moved one that began at opening.
func (d CueState) Camera(initial Camera, snap *Snapshot, viewport display.Rect) Camera {
	camera := initial
	for _, cue := range d.cameraCues {
		move, to := cue.Camera, camera
		if b, alive := snap.Body(move.Follow); alive {
			to.CentreOn(b.Pos)
		}
		switch {
		case move.At != nil:
			to.CentreOn(*move.At)
		case move.Follow == "" && move.WidthCm == 0:
			to = initial
		}
		if move.WidthCm > 0 {
			to.PointsPerCm = min(viewport.Width()/float64(move.WidthCm), maxPerCm)
		}
		t := min(float64(d.tick-cue.Tick+1)/float64(cmp.Or(move.Over, 1)), 1)
		t = t * t * (3 - 2*t) // so that it starts and stops gently
		camera = Camera{
			XCm: camera.XCm + (to.XCm-camera.XCm)*t, YCm: camera.YCm + (to.YCm-camera.YCm)*t, PointsPerCm: camera.PointsPerCm * math.Pow(to.PointsPerCm/camera.PointsPerCm, t),
		}
	}
	return camera
}

// Mode returns the Mode that the cues have switched to.
func (d CueState) Mode() Mode {
	switch d.View {
	case document.ClientView:
		return ModeClient
	case document.SolverView:
		return ModeSolver
	default:
		return ModeTruth
	}
}
