package ui

import (
	"time"

	"aoiviz/internal/settings"
	"aoiviz/internal/view"
)

const (
	slowest, fastest = 1.0 / 16, 16

	// Play that has fallen further behind than this gives the time up.
	longestDebt = 250 * time.Millisecond

	// A wait that is longer than this is owned up to.
	noticeable = 300 * time.Millisecond
)

// interval is a stretch of steps, both ends included.
type interval struct{ first, last int }

// playback is the playhead, and how it moves.
type playback struct {
	step     int
	inside   int // worker steps taken, as view.Scene has it
	playing  bool
	tailing  bool // it plays each tick of a live log as it comes
	speed    float64
	interval *interval // picked on the timeline; play goes round it
	directed int       // the last step whose cues were followed

	clock  time.Time     // of the last update
	earned time.Duration // of the run's own time, not yet spent on a step
	behind time.Duration // how long the view has not been caught up
}

// play moves the playhead on in real time, but never ahead of the session.
func (a *app) play() {
	now := time.Now()
	elapsed := min(now.Sub(a.clock), longestDebt)
	a.clock = now
	if a.caughtUp() {
		a.behind = 0
	} else {
		a.behind += max(elapsed, 1) // even if the clock has not ticked
		a.stir()
	}
	if !a.playing || a.pointer.scrubbing() {
		a.earned, a.tailing = 0, false
		return
	}
	a.tailing = a.doc.Growing() && (a.tailing || a.step == a.lastStep())
	if a.tailing {
		if a.behind == 0 {
			a.seek(a.lastStep())
		}
		return
	}
	if a.behind < longestDebt {
		a.earned += time.Duration(float64(elapsed) * a.speed)
	}
	if a.behind == 0 {
		a.spend()
	}
}

// spend takes as many steps as the time that has been earned pays for.
func (a *app) spend() {
	a.earned = min(a.earned, a.pause()+time.Duration(float64(longestDebt)*a.speed))
	const mostSteps = 1000
	for n := 0; n < mostSteps && a.playing && a.earned >= a.pause(); n++ {
		a.earned -= a.pause()
		a.playing = a.step < a.lastStep() || a.doc.Growing()
		a.seek(a.step + 1)
		if a.interval != nil && a.step == a.interval.last+1 && a.pointer.gesture == nil {
			a.seek(a.interval.first)
		}
		a.pointer.hold(a)
		a.stir()
		if len(a.doc.Cues) > 0 && view.CuesAt(a.doc, a.doc.Tick(a.step)).SelectsOrSwitches() {
			break // so that its view is seen, and followed
		}
	}
}

// pause returns how long the tick on show lasts.
func (w *workspace) pause() time.Duration {
	return view.TickDuration(w.doc, w.step, w.settings.Engine.Rate)
}

func (w *workspace) lastStep() int {
	if w.doc.Unbounded() {
		return settings.MaxTicks - 1
	}
	return w.doc.Steps() - 1
}

func (w *workspace) seek(step int) {
	w.step = max(min(step, w.lastStep()), 0)
	w.inside = 0
	if w.zoom != nil {
		*w.zoom = w.zoom.EnsureVisible(w.doc.Tick(w.step))
	}
}

func (w *workspace) stop(step int) {
	w.playing = false
	w.seek(step)
}

func (w *workspace) togglePlay() {
	w.playing = !w.playing
	w.scroll, w.inside, w.job = nil, 0, 0
	if w.step == w.lastStep() && !w.doc.Growing() {
		w.seek(0)
	}
}

// end returns the last step of the file, or the furthest that has been played.
func (a *app) end() int { return max(a.doc.Steps(), len(a.view.Timeline.Steps), a.step+1) - 1 }

// whole returns the Span of the whole run. Past a scenario's end it grows by
// leaps, so that the timeline does not crawl.
func (a *app) whole() view.Span {
	last := a.doc.Steps() - 1
	for a.doc.Unbounded() && last < a.end() {
		last += max(last/2, 100)
	}
	return view.NewSpan(a.doc.Tick(0), a.doc.Tick(last))
}

func (a *app) span() view.Span {
	if a.zoom != nil {
		return *a.zoom
	}
	return a.whole()
}

func (a *app) setSpan(s view.Span) {
	a.zoom = nil
	if s, fits := s.Clamp(a.whole()); fits {
		a.zoom = &s
	}
}

func (a *app) goToEnd() {
	a.stop(a.end())
	a.playing = a.doc.Growing()
}
