// Package playback owns the playhead: where it is, whether it is playing and how
// fast, and which part of the timeline is selected or zoomed.
//
// It never reads a clock. [Playback.Update] is given the time.
package playback

import (
	"time"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
)

const (
	minSpeed, maxSpeed = 1.0 / 16, 16

	// maxCatchUp is the most lost time that playback makes up for. After a longer delay, it just runs late.
	maxCatchUp = 250 * time.Millisecond
)

// Source gives the document that is played, which changes as the user edits it.
type Source interface {
	Document() *document.Document
	Settings() settings.Settings
}

// Range is a range of steps that includes both ends.
type Range struct{ First, Last int }

// Playback is a playhead in one document.
type Playback struct {
	source Source

	step       int
	workerStep int // see view.Scene.WorkerStep
	solverJob  int // see view.Scene.SolverJob

	playing   bool
	following bool // it shows each step of a live log as soon as that step arrives
	speed     float64
	loop      *Range     // or nil
	zoom      *view.Span // nil shows the whole timeline
	simulated int        // how many steps have been run

	lastUpdate  time.Time
	accumulator time.Duration // the run's own time that has passed since the current step began
	lag         time.Duration // how long the picture has been behind the playhead
	pace        pace
}

// New returns a Playback at the first step.
func New(source Source, playing bool) *Playback {
	return &Playback{source: source, playing: playing, following: source.Document().Growing(), speed: 1}
}

// Conditions are what [Playback.Update] needs to know of the rest of the window.
type Conditions struct {
	CaughtUp  bool // the picture shows the playhead's step
	Scrubbing bool // the user is dragging the playhead
	Dragging  bool // the user is dragging anything, so playback must not loop
}

// Update moves the playhead in real time, with a fixed-timestep accumulator. It does
// not move until the picture has caught up. It calls stepped after each step that it plays.
func (p *Playback) Update(now time.Time, c Conditions, stepped func()) {
	var elapsed time.Duration
	if !p.lastUpdate.IsZero() {
		elapsed = now.Sub(p.lastUpdate)
	}
	p.lastUpdate = now
	if p.lag += min(elapsed, maxCatchUp); c.CaughtUp {
		p.lag = 0
	}
	if !p.playing || c.Scrubbing {
		p.accumulator, p.following, p.pace = 0, false, pace{}
		return
	}
	p.following = p.source.Document().Growing() && (p.following || p.step == p.lastStep())
	if p.following {
		if c.CaughtUp {
			p.Seek(p.lastStep())
		}
		return
	}
	wanted := time.Duration(float64(elapsed) * p.speed)
	catchUp := time.Duration(float64(maxCatchUp) * p.speed)
	kept := min(wanted, catchUp, p.tickDuration()+catchUp-p.accumulator)
	p.accumulator += kept
	p.pace.add(elapsed, wanted, wanted-max(kept, 0))
	if c.CaughtUp {
		p.advanceTicks(c, stepped)
	}
}

// advanceTicks takes as many steps as the accumulator has time for.
func (p *Playback) advanceTicks(c Conditions, stepped func()) {
	doc, maxSteps := p.source.Document(), 1000
	if speed, behind := p.AchievedSpeed(); behind {
		// Catching up is hopeless, so take only the steps that can be run before the next picture is due.
		const pictureInterval = 100 * time.Millisecond
		maxSteps = max(int(float64(pictureInterval)*speed/float64(max(p.tickDuration(), 1))), 1)
	}
	for n := 0; n < maxSteps && p.playing && p.accumulator >= p.tickDuration(); n++ {
		p.accumulator -= p.tickDuration()
		p.playing = p.step < p.lastStep() || doc.Growing()
		p.Seek(p.step + 1)
		if p.loop != nil && p.step == p.loop.Last+1 && !c.Dragging {
			p.Seek(p.loop.First)
		}
		stepped()
		if view.CuesAt(doc, doc.Tick(p.step)).SelectsOrSwitches() {
			break // this step must be shown, or its cue would be missed
		}
	}
}

func (p *Playback) tickDuration() time.Duration {
	return view.TickDuration(p.source.Document(), p.step, p.source.Settings().Engine.Rate)
}

// lastStep returns the last step that can be played. A scenario can be played past its nominal end.
func (p *Playback) lastStep() int {
	if doc := p.source.Document(); !doc.Unbounded() {
		return doc.Steps() - 1
	}
	return settings.MaxTicks - 1
}

// Step returns the step at the playhead.
func (p *Playback) Step() int { return p.step }

// Playing reports whether the playhead moves by itself.
func (p *Playback) Playing() bool { return p.playing }

// Following reports whether the playhead is keeping up with a live log.
func (p *Playback) Following() bool { return p.following }

// Stalled reports whether the picture has been behind the playhead for long enough to tell the user.
func (p *Playback) Stalled() bool { return p.lag >= 300*time.Millisecond }

// Speed returns the speed, as a multiple of real time.
func (p *Playback) Speed() float64 { return p.speed }

// AchievedSpeed returns how fast the run has really been playing, and whether that is behind the wanted Speed.
func (p *Playback) AchievedSpeed() (speed float64, behind bool) {
	return p.speed * (1 - p.pace.shortfall), p.playing && p.pace.behind()
}

// ScaleSpeed multiplies the speed, within its limits.
func (p *Playback) ScaleSpeed(factor float64) {
	p.speed, p.pace = min(max(p.speed*factor, minSpeed), maxSpeed), pace{}
}

// Seek moves the playhead, and scrolls a zoomed timeline to keep it in view.
func (p *Playback) Seek(step int) {
	p.Scrub(step)
	if p.zoom != nil {
		*p.zoom = p.zoom.EnsureVisible(p.source.Document().Tick(p.step))
	}
}

// Scrub is Seek without scrolling the timeline, which would move it under the pointer.
func (p *Playback) Scrub(step int) { p.step, p.workerStep = max(min(step, p.lastStep()), 0), 0 }

// Pause stops playing.
func (p *Playback) Pause() { p.playing = false }

// PauseAt stops playing, and moves to a step.
func (p *Playback) PauseAt(step int) {
	p.Pause()
	p.Seek(step)
}

// Toggle plays or pauses. At the end of the run, it goes back to the start.
func (p *Playback) Toggle() {
	p.playing = !p.playing
	p.workerStep, p.solverJob = 0, 0
	if p.step == p.lastStep() && !p.source.Document().Growing() {
		p.Seek(0)
	}
}

// GoToEnd pauses at [Playback.End]. In a live log, it follows the new steps instead.
func (p *Playback) GoToEnd() {
	p.Seek(p.End())
	p.playing = p.source.Document().Growing()
}

// WorkerStep returns how many of the tick's worker steps are shown as taken. 0 shows the whole tick.
func (p *Playback) WorkerStep() int { return p.workerStep }

// SetWorkerStep sets WorkerStep, until the playhead next moves.
func (p *Playback) SetWorkerStep(n int) { p.workerStep = n }

// SolverJob returns how many of the solver's jobs are shown as run. 0 shows them all.
func (p *Playback) SolverJob() int { return p.solverJob }

// SetSolverJob sets SolverJob.
func (p *Playback) SetSolverJob(n int) { p.solverJob = n }
