// Package ui is the window: input, panels and playback.
//
// Input changes a [workspace], which is what the user has asked for. A
// [session] runs the history on another goroutine and answers with views, and
// package render draws the latest.
package ui

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/files"
	"aoiviz/internal/render"
	"aoiviz/internal/render/display"
	"aoiviz/internal/render/screen"
	"aoiviz/internal/replays"
)

// ErrNoDisplay is what Run's error wraps if the window cannot be opened.
var ErrNoDisplay = errors.New("no display for the window")

// Run opens a file, and shows it until the window is closed. One that is plainly
// bad is an error; one that takes a while is read with the window open. Warn is
// told what belongs on standard error too.
func Run(name string, options replays.Options, warn func(string)) error {
	const patience = 400 * time.Millisecond
	l := startLoad(name, options)
	defer l.cancel()
	if l.finished(patience) && l.err != nil {
		if _, needsChoices := l.choices(); !needsChoices {
			return l.err
		}
	}
	a := &app{session: newSession(), layers: render.AllLayers(), panels: allPanels, magnify: 1, warn: warn, loading: l}
	go a.session.run()
	defer a.session.close()
	defer files.Abandon()
	a.shelve(standIn(name))
	a.standIn, a.playing, l.into = true, false, a.workspace
	a.watchLoad()
	if len(a.stashes()) > 0 {
		a.overlay.say("There is unsaved work from an earlier run. Press M to recover it.")
	}

	ebiten.SetWindowTitle("aoiviz")
	ebiten.SetWindowSize(1280, 800)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGameWithOptions(a, &ebiten.RunGameOptions{X11ClassName: "aoiviz", X11InstanceName: "aoiviz"}); err != nil {
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	return nil
}

const leastWidth, leastHeight = 860, 520

var allPanels = render.Panels{Left: true, Inspector: true, Timeline: true, Inside: true, Legend: true}

// app implements ebiten.Game. Only Ebitengine's goroutine touches it.
type app struct {
	*workspace // the one on show
	shelf      []*workspace

	session *session
	asked   request
	changes []change // to go with the next request
	view    *view    // nil until the first tick has run

	layers                 render.Layers
	panels                 render.Panels
	panel                  panel
	overlay                overlay
	pointer                pointer
	title                  string
	hunt                   *hunt // nil unless exploring
	loading                *load // or reading a file
	filming                *filming
	closing, warnedOfStash bool
	magnify                float64 // the user's scale for the whole window
	chores                 []*chore
	warn                   func(string)

	// The last picture, and what the pointer was on in it.
	size     display.Vec
	scale    float64
	list     display.List
	overlaid int // the first of list.Ops that goes over the debugui panel
	layout   render.Layout
	hot      render.Hot
	button   *action
	relief   render.Relief
	painter  screen.Painter

	restless int // updates left before a window with no input stops drawing
	stirred  time.Time
	stale    bool // list has not been painted
}

// Layout implements ebiten.Game. The scale is whole because debugui's must be.
func (a *app) Layout(width, height int) (pixelsWide, pixelsHigh int) {
	magnify := min(a.magnify, max(min(float64(width)/leastWidth, float64(height)/leastHeight), 1))
	size := display.V(math.Round(float64(width)/magnify), math.Round(float64(height)/magnify))
	scale := max(math.Ceil(ebiten.Monitor().DeviceScaleFactor()*magnify), 1)
	if size != a.size || scale != a.scale {
		a.size, a.scale = size, scale
		a.stir()
	}
	return int(size.X * scale), int(size.Y * scale)
}

func (a *app) magnifyBy(step float64) {
	a.magnify = min(max(a.magnify+step, 0.75), 3)
	a.overlay.say(fmt.Sprintf("Scale %.0f%%, as far as the window has room.", 100*a.magnify))
}

// stir keeps the picture fresh for long enough that delayed effects show.
func (a *app) stir() { a.restless, a.stirred = 2*tipDelay, time.Now() }

// Update implements ebiten.Game.
func (a *app) Update() error {
	a.receive()
	if a.view != nil && a.view.owner == a.workspace {
		if a.pointer.read(a.scale) {
			a.stir()
			a.compose() // so that a click acts on what is under it now
		}
		if err := a.updatePanel(); err != nil {
			return err
		}
		a.usePointer()
		a.useKeys()
		a.play()
		a.runErrand()
		a.watchHunt()
		a.watchChores()
		a.watchLoad()
		a.takeDrops()
		a.watchFile()
		a.joined = a.joined && (a.pointer.gesture != nil || a.errand != nil)
		if a.mayClose() {
			return ebiten.Termination
		}
	}
	a.send()

	if a.restless > 0 && a.view != nil {
		a.restless--
		a.compose()
		a.retitle()
		a.film()
	}
	a.doze()
	return nil
}

// doze makes an untouched window poll less often, since polling is then all that it costs.
func (a *app) doze() {
	const after, nap = 3 * time.Second, 80 * time.Millisecond
	if time.Since(a.stirred) < after {
		ebiten.SetTPS(ebiten.DefaultTPS)
		return
	}
	ebiten.SetTPS(ebiten.SyncWithFPS) // or it would hurry to make up for the naps
	time.Sleep(nap)
}

// Draw implements ebiten.Game. An unchanged picture is not painted again, so an
// idle window costs next to nothing.
func (a *app) Draw(dst *ebiten.Image) {
	if !a.stale {
		return
	}
	a.stale = false
	a.painter.Paint(dst, a.list.Ops[:a.overlaid])
	a.panel.draw(dst, a.layout.Left, a.scale)
	a.painter.Paint(dst, a.list.Ops[a.overlaid:])
}
