package render

import (
	"cmp"
	"math"
	"time"

	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
)

// Direction is what a scenario's cues have said by some tick.
type Direction struct {
	Caption string
	Select  []string
	View    document.CueView // "" if none has
	Slow    float64
	Hold    time.Duration // on this very tick
	Inside  bool          // likewise: its worker steps are played

	Selecting, Viewing, Moving bool // a cue of that kind is at work on this tick

	shots []document.Cue
	tick  world.Tick
}

// Direct goes through the cues up to a tick.
func Direct(doc *document.Document, tick world.Tick) Direction {
	d := Direction{Slow: 1, tick: tick}
	for _, c := range doc.Cues {
		now := c.Tick == tick
		switch {
		case c.Tick > tick:
			return d
		case c.Caption != nil:
			d.Caption = *c.Caption
		case c.Select != nil:
			d.Select, d.Selecting = c.Select, now
		case c.Camera != nil:
			d.shots = append(d.shots, c)
			d.Moving = tick-c.Tick <= world.Tick(c.Camera.Over) || c.Camera.Follow != ""
		case c.View == document.InsideView:
			d.Inside = now
		case c.View != "":
			d.View, d.Viewing = c.View, now
		case c.Slow > 0:
			d.Slow = c.Slow
		case now:
			d.Hold += c.Hold
		}
	}
	return d
}

// Cued reports whether the tick changes the selection or the view.
func (d Direction) Cued() bool { return d.Selecting || d.Viewing }

// Pause returns how long a step is on show in play. A log's silences are cut short.
func Pause(doc *document.Document, step int, rate float64) time.Duration {
	const longestSeconds = 2
	ticks := world.Tick(1)
	if doc.Unbounded() || step+1 < doc.Steps() {
		ticks = doc.Tick(step+1) - doc.Tick(step)
	}
	d := Direct(doc, doc.Tick(step))
	return time.Duration(min(float64(ticks)/rate, longestSeconds)*d.Slow*float64(time.Second)) + d.Hold
}

// Focus returns f with whom the cues have selected. IsPlayer says who can observe.
func (d Direction) Focus(f Focus, isPlayer func(id string) bool) Focus {
	switch {
	case len(d.Select) == 2:
		f.Observer = d.Select[0]
		f.Subject = d.Select[1]
		f.Selected = d.Select[1]
		f.Chosen = true
	case len(d.Select) == 1 && isPlayer(d.Select[0]):
		f.Observer = d.Select[0]
		f.Subject = ""
		f.Selected = d.Select[0]
		f.Chosen = true
	case len(d.Select) == 1:
		f.Subject, f.Selected = d.Select[0], d.Select[0]
	}
	return f
}

// Camera returns where the cues have moved one that began at opening.
func (d Direction) Camera(opening Camera, m *Moment, view display.Rect) Camera {
	camera := opening
	for _, cue := range d.shots {
		shot, to := cue.Camera, camera
		if b, alive := m.Body(shot.Follow); alive {
			to.Centre(b.Pos)
		}
		switch {
		case shot.At != nil:
			to.Centre(*shot.At)
		case shot.Follow == "" && shot.WidthCm == 0:
			to = opening
		}
		if shot.WidthCm > 0 {
			to.perCm = min(view.Width()/float64(shot.WidthCm), maxPerCm)
		}
		t := min(float64(d.tick-cue.Tick+1)/float64(cmp.Or(shot.Over, 1)), 1)
		t = t * t * (3 - 2*t) // so that it starts and stops gently
		camera = Camera{
			xCm: camera.xCm + (to.xCm-camera.xCm)*t, yCm: camera.yCm + (to.yCm-camera.yCm)*t, perCm: camera.perCm * math.Pow(to.perCm/camera.perCm, t),
		}
	}
	return camera
}
