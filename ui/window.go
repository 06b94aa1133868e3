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

	"aoiviz/assets"
	"aoiviz/internal/files"
	"aoiviz/render"
	"aoiviz/render/display"
	"aoiviz/render/screen"
	"aoiviz/replays"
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
	a := &app{session: newSession(), layers: render.AllLayers(), panels: allPanels, warn: warn, loading: l}
	go a.session.run()
	defer a.session.close()
	defer files.Abandon()
	a.shelve(standIn(name))
	a.standIn, a.playing, l.into = true, false, a.workspace
	a.watchLoad()

	ebiten.SetWindowTitle("aoiviz")
	ebiten.SetWindowSize(1280, 800)
	ebiten.SetWindowSizeLimits(800, 520, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGameWithOptions(a, &ebiten.RunGameOptions{X11ClassName: "aoiviz", X11InstanceName: "aoiviz"}); err != nil {
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	return nil
}

var allPanels = render.Panels{Left: true, Inspector: true, Timeline: true, Inside: true, Legend: true}

// app implements ebiten.Game. Only Ebitengine's goroutine touches it.
type app struct {
	*workspace // the one on show
	shelf      []*workspace

	session *session
	asked   request
	changes []change // to go with the next request
	view    *view    // nil until the first tick has run

	layers  render.Layers
	panels  render.Panels
	panel   panel
	overlay overlay
	pointer pointer
	title   string
	hunt    *hunt // nil unless exploring
	loading *load // or reading a file
	chores  []*chore
	warn    func(string)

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

	restless int  // updates left before a window with no input stops drawing
	stale    bool // list has not been painted
}

// Layout implements ebiten.Game. The scale is whole because debugui's must be.
func (a *app) Layout(width, height int) (pixelsWide, pixelsHigh int) {
	size, scale := display.V(float64(width), float64(height)), max(math.Ceil(ebiten.Monitor().DeviceScaleFactor()), 1)
	if size != a.size || scale != a.scale {
		a.size, a.scale = size, scale
		a.stir()
	}
	return width * int(scale), height * int(scale)
}

// stir keeps the picture fresh for long enough that delayed effects show.
func (a *app) stir() { a.restless = 2 * tipDelay }

// Update implements ebiten.Game.
func (a *app) Update() error {
	a.receive()
	if a.view != nil && a.view.doc == a.doc {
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
	}
	a.send()

	if a.restless > 0 && a.view != nil {
		a.restless--
		a.compose()
		a.retitle()
	}
	return nil
}

func (a *app) receive() {
	if v := a.session.view.Load(); v != a.view {
		a.view = v
		a.stir()
		if v.doc == a.doc {
			a.dock()
			a.adopt(v, a.layout.Views()[0])
		}
	}
}

func (a *app) send() {
	r := request{step: a.step, focus: a.focus, scout: a.pointer.carried() == nil && a.errand == nil, changes: a.asked.changes + len(a.changes)}
	if hovered := a.hot.Entity; hovered != "" && hovered != r.focus.Observer && a.pointer.gesture == nil && !a.pointer.parked {
		r.focus.Subject = hovered
	}
	r.split, r.rival, r.focus.Solve = a.split, a.rival, a.solving
	r.steps, r.focus.Recompute = a.doc.Steps(), a.doc.Recording != nil && (a.recompute || a.client || a.worker != nil)
	if a.filtered {
		r.only = a.focus.Selected
	}
	if r != a.asked {
		a.session.ask(r, a.changes)
		a.asked, a.changes = r, nil
	}
}

// caughtUp reports whether the view shows the tick that was last asked for.
func (a *app) caughtUp() bool {
	return a.view.step == a.step && a.view.changes == a.asked.changes && len(a.changes) == 0
}

func (a *app) dock() {
	a.list.Reset(a.size, a.scale)
	panels := a.panels
	panels.Split, panels.Inside, panels.Legend = a.view.split, panels.Timeline, true
	a.layout = render.Dock(&a.list, panels, about(a.view, a.settings))
}

func (a *app) scene() *render.Scene {
	return &render.Scene{
		Side: a.view.Side, Rival: a.view.rivalSide, About: about(a.view, a.settings),
		Camera: a.camera, Span: a.span(), Layers: a.layers, Inside: a.shownInside(), Worker: a.worker, Client: a.client, Playing: a.playing,
		Walking: a.errand != nil, Job: a.job, SliceCm: a.sliceCm, Relief: &a.relief,
		Interactive: !a.overlay.modal(), Pointer: a.pointer.at, Scroll: a.scroll, MailScroll: a.mailScroll, Destination: a.pointer.destination(),
	}
}

// compose rebuilds the display list.
func (a *app) compose() {
	a.dock()
	a.list.Fill(a.layout.Left, assets.Panel)
	a.hot, a.button = a.scene().Draw(&a.list, a.layout), nil
	a.hot.Tip += a.panel.tip(a.pointer.at)
	a.overlaid = len(a.list.Ops)
	a.list.Clip(a.list.Bounds)
	a.drawBar()
	a.drawOverlay()
	a.stale = true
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
