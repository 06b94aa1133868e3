// Package ui is the window: input, panels and playback.
//
// Input changes a [workspace], which is what the user has asked for. A
// [session] runs the history on another goroutine and answers with views, and
// package render draws the latest.
package ui

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine/world"
	"aoiviz/internal/assets"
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

func (a *app) receive() {
	if v := a.session.view.Load(); v != a.view {
		a.view = v
		a.stir()
		if v.owner == a.workspace {
			a.dock()
			a.adopt(v, a.layout.Views()[0], a.pointer.gesture != nil)
		}
	}
}

func (a *app) send() {
	r := request{owner: a.workspace, step: a.step, focus: a.focus, scout: a.pointer.carried() == nil && a.errand == nil, changes: a.asked.changes + len(a.changes)}
	if hovered := a.hot.Entity; hovered != "" && hovered != r.focus.Observer && a.pointer.gesture == nil && !a.pointer.parked {
		r.focus.Subject = hovered
	}
	r.split = a.split
	r.rival = a.rival
	r.focus.Solve = a.solving
	r.focus.Reveal = a.revealing
	r.steps = a.doc.Steps()
	r.focus.Recompute = a.doc.Recording != nil && (a.recompute || a.client || a.worker != nil)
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
	a.layout = render.Dock(&a.list, a.shownPanels(), a.about())
}

func (a *app) shownPanels() render.Panels {
	p := a.panels
	p.Split = a.view.split
	p.Inside = p.Timeline
	p.Legend = true
	p.Tools = a.building
	return p
}

func (a *app) scene() *render.Scene {
	s := &render.Scene{
		Side: a.view.Side, Rival: a.view.rivalSide, About: a.about(), Map: a.view.doc.Map, Heat: a.heat,
		Caption: a.subtitle(),
		Camera:  a.camera, Span: a.span(), Layers: a.layers, SliceCm: a.sliceCm, Relief: &a.relief,
		Inside: a.shownInside(), Worker: a.worker, Client: a.client, Job: a.job, Playing: a.playing,
		Interactive: !a.overlay.modal(), Pointer: a.pointer.at, Scroll: a.scroll, MailScroll: a.mailScroll,
		Destination: a.pointer.destination(), Walking: a.errand != nil,
	}
	if g := a.pointer.carried(); g != nil {
		s.Snapped = g.snapped
	}
	if steps := a.interval; steps != nil {
		s.Picked = &[2]world.Tick{a.doc.Tick(min(steps[0], a.lastStep())), a.doc.Tick(min(steps[1], a.lastStep()))}
	}
	return s
}

func (a *app) subtitle() string {
	return cmp.Or(a.reading, render.Direct(a.view.doc, a.view.Moment.Tick).Caption)
}

// compose rebuilds the display list.
func (a *app) compose() {
	a.dock()
	a.list.Fill(a.layout.Left, assets.Panel)
	layout := a.layout
	if a.building {
		layout.Inspector = display.Rect{}
	}
	a.hot, a.button = a.scene().Draw(&a.list, layout), nil
	a.hot.Tip += a.panel.tip(a.pointer.at)
	a.overlaid = len(a.list.Ops)
	a.list.Clip(a.list.Bounds)
	if a.building {
		a.drawWorkbench()
		a.drawTools(a.layout.Tools)
		a.drawProperties(a.layout.Inspector)
	}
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
