// Package ui is the window: input, panels and playback.
//
// Input changes a [workspace], which is what the user has asked for. Its
// [session] runs the history on another goroutine and answers with views, and
// package render draws the latest.
package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/render/screen"
	"aoiviz/replays"
)

// ErrNoDisplay is what Run's error wraps if the window cannot be opened.
var ErrNoDisplay = errors.New("no display for the window")

// Run opens a file, and shows it until the window is closed or ctx
// ends. One that is plainly bad is an error; one that takes a while is read with
// the window open. Warn is told what belongs on standard error too.
func Run(ctx context.Context, name string, options replays.Options, warn func(string)) error {
	const patience = 400 * time.Millisecond
	l := startLoad(name, options)
	defer l.cancel()
	select {
	case <-l.done:
		if _, needsChoices := l.choices(); l.err != nil && !needsChoices {
			return l.err
		}
	case <-time.After(patience):
	}
	defer atomicfile.Abandon()
	a := newApp(l, warn)
	defer a.close()
	a.signalled = ctx.Done()

	ebiten.SetWindowTitle("aoiviz")
	ebiten.SetWindowIcon([]image.Image{render.Icon(16), render.Icon(32), render.Icon(48), render.Icon(128)})
	ebiten.SetWindowSize(usualWidth, usualHeight)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGameWithOptions(a, &ebiten.RunGameOptions{X11ClassName: "aoiviz", X11InstanceName: "aoiviz"}); err != nil {
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	return nil
}

const (
	usualWidth, usualHeight = 1280, 800
	leastWidth, leastHeight = 860, 520
)

var allPanels = render.Panels{Left: true, Right: true, Bottom: true, Legend: true}

// app implements ebiten.Game. Only Ebitengine's goroutine touches it.
type app struct {
	*workspace // the one on show
	shelf      []*workspace

	layers  view.Layers
	panels  render.Panels
	magnify float64 // the user's scale for the whole window
	panel   panel
	overlay overlay
	pointer pointer
	title   string

	// What goes on in the background.
	loading *load    // nil unless a file is being read
	filming *filming // or a GIF made
	chores  []*chore
	keeper  keeper

	warn          func(string)
	signalled     <-chan struct{} // closed when the program is told to end
	closing       bool            // the user has asked to
	checked       time.Time       // when the files were last looked after
	warnedOfStash bool

	// The last picture, and what the pointer was on in it.
	size     display.Vec
	scale    float64
	list     display.List
	overlaid int // the first of list.Ops that goes over the debugui panel
	layout   render.Layout
	ruler    display.List // measures text for layout
	hit      view.Hit
	button   *action
	renderer render.Renderer
	painter  screen.Painter

	restless  int // updates left before a window with no input stops drawing
	stirred   time.Time
	stale     bool // list has not been painted
	refreshed bool // since the last Draw
}

// newApp shows an empty scene until the load has something better.
func newApp(l *load, warn func(string)) *app {
	a := &app{layers: view.AllLayers(), panels: allPanels, magnify: 1, size: display.V(usualWidth, usualHeight), scale: 1, warn: warn, loading: l}
	a.shelve(standIn(l.name))
	a.standIn, a.playing, l.into = true, false, a.workspace
	a.dock()
	a.watchLoad()
	if len(a.stashes()) > 0 {
		a.overlay.say("There is unsaved work from an earlier run. Press M to recover it.")
	}
	return a
}

// Layout implements ebiten.Game. The scale is whole because debugui's must be. A tiling
// window manager may give less than the least size, and then the picture shrinks.
func (a *app) Layout(width, height int) (pixelsWide, pixelsHigh int) {
	const smallest = 0.25
	magnify := max(min(a.magnify, float64(width)/leastWidth, float64(height)/leastHeight), smallest)
	size := display.V(max(math.Round(float64(width)/magnify), leastWidth), max(math.Round(float64(height)/magnify), leastHeight))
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
	if err := a.listen(); err != nil {
		return err
	}
	a.advance()
	if a.mayClose() {
		return ebiten.Termination
	}
	a.refresh()
	a.doze()
	return nil
}

// listen acts on this update's input.
func (a *app) listen() error {
	if a.pointer.read(a.scale) {
		a.stir()
		a.compose() // so that a click acts on what is under it now
	}
	if err := a.updatePanel(); err != nil {
		return err
	}
	a.usePointer()
	ebiten.SetCursorShape(a.cursor())
	a.useKeys()
	if dropped := ebiten.DroppedFiles(); dropped != nil {
		a.openDropped(dropped)
	}
	a.closing = a.closing || ebiten.IsWindowBeingClosed()
	return nil
}

// advance does what needs no input, and tells the session what is now wanted.
func (a *app) advance() {
	a.play()
	a.runErrand()
	a.watchChores()
	a.watchLoad()
	a.watchFiles()
	a.joined = a.joined && a.midEdit()
	a.send()
}

// refresh makes a new picture, if anything may have changed.
func (a *app) refresh() {
	if a.restless == 0 || a.starting() && a.behind < noticeable {
		return // most scenes start at once, and a blank one would only flash
	}
	a.retitle()
	// Ebitengine makes up for a slow frame with more updates, which must not slow it further.
	if !a.refreshed {
		a.refreshed = true
		a.restless--
		a.compose()
		a.film()
	}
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
	a.refreshed = false
	if !a.stale {
		return
	}
	a.stale = false
	a.painter.Paint(dst, a.list.Ops[:a.overlaid])
	a.panel.draw(dst, a.layout.Left, a.scale)
	a.painter.Paint(dst, a.list.Ops[a.overlaid:])
}
