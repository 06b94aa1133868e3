package render

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/render/internal/gif"
)

// Film is a history, ready to be made into a GIF as often as it takes to fit.
type Film struct {
	*studio
	first, last int
	focus       Focus
	camera      *Camera
}

// NewFilm takes the steps from first to last.
func NewFilm(h *history.History, shot Shot, first, last int, progress Progress) (*Film, error) {
	s, err := newStudio(h, shot, last, progress)
	if err != nil {
		return nil, err
	}
	doc := h.Document()
	s.Span = Whole(doc.Tick(first), doc.Tick(last))
	f := &Film{studio: s, first: first, last: last, camera: shot.Camera}
	for _, finding := range s.Findings {
		if finding.To >= doc.Tick(first) && finding.Observer != finding.Subject {
			f.focus = Focus{Observer: finding.Observer, Subject: finding.Subject}
			break
		}
	}
	for _, id := range []string{shot.Observer, shot.Subject} {
		if id != "" && !doc.Mentions(id, last) {
			return nil, fmt.Errorf("%s has no entity %q by tick %d", doc.Name, id, doc.Tick(last))
		}
	}
	return f, nil
}

// Rate returns the most frames a second that are any use.
func (f *Film) Rate() float64 { return min(f.run.Config().Rate, float64(time.Second/gif.Shortest)) }

// HasRoomForPanels reports whether a film of a size has a timeline unasked.
func HasRoomForPanels(size image.Point) bool { return size.X >= 400 && size.Y >= 360 }

func (f *Film) panels() Panels {
	cued := func(views ...document.CueView) bool {
		return slices.ContainsFunc(f.run.Document().Cues, func(c document.Cue) bool { return slices.Contains(views, c.View) })
	}
	roomy := HasRoomForPanels(f.Size)
	return *cmp.Or(f.Panels, &Panels{
		Legend: true, Timeline: roomy, Compact: !f.Shot.Client, Inside: roomy && (f.Solve || f.Shot.Client || cued(document.InsideView, document.ClientView, document.SolverView)),
	})
}

// Write draws the film at a size and a rate. Frames that the rate leaves out give
// their time to the one before, so it always lasts as long.
func (f *Film) Write(out io.Writer, size image.Point, rate float64, progress Progress) error {
	f.Size, f.opening = size, f.camera
	var l display.List
	panels, doc := f.panels(), f.run.Document()
	draw := func(d Direction) *display.List {
		f.compose(&l, panels, d)
		return l.Snapshot()
	}
	reel := NewReel(out, draw(f.look(f.first, f.focus)), draw(f.look((f.first+f.last)/2, f.focus)))

	var elapsed, due time.Duration
	var err error
	for step := f.first; step <= f.last && err == nil; step++ {
		pause := Pause(doc, step, f.run.Config().Rate)
		d := Direct(doc, doc.Tick(step))
		if elapsed >= due-time.Millisecond || d.Hold > 0 || d.Inside {
			f.look(step, f.focus)
			for f.Inside = 1; d.Inside && f.Inside <= min(f.Moment.Steps(), mostWorkerSteps); f.Inside++ {
				reel.Add(draw(d), elapsed)
				elapsed += workerStep
			}
			f.Inside = 0
			reel.Add(draw(d), elapsed)
			period := time.Duration(float64(time.Second) / rate)
			due = max(due+period, elapsed+gif.Shortest, elapsed+period/2)
		}
		elapsed += pause
		err = cmp.Or(reel.Err(), progress(step-f.first+1, f.last-f.first+1))
	}
	return cmp.Or(err, reel.Close(elapsed), doc.Err())
}

// How a tick's inside is played.
const (
	workerStep      = 900 * time.Millisecond
	mostWorkerSteps = 24
)
