package ui

import (
	"context"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/render/screen"
	"aoiviz/ui/internal/input"
)

// game implements [ebiten.Game]. It connects an app to the real window.
type game struct {
	ctx     context.Context // ends when the program receives a signal
	app     *app
	reader  input.Reader
	painter screen.Painter
	title   string

	redrawn bool // the app has been asked for a picture since the last Draw
}

// Layout implements [ebiten.Game]. The scale is a whole number, because debugui needs that.
// A tiling window manager may give less than the minimum size, and then the picture shrinks.
func (g *game) Layout(width, height int) (pixelsWide, pixelsHigh int) {
	const minZoom = 0.25
	zoom := max(min(g.app.zoom, float64(width)/minWidth, float64(height)/minHeight), minZoom)
	size := display.V(max(math.Round(float64(width)/zoom), minWidth), max(math.Round(float64(height)/zoom), minHeight))
	scale := max(math.Ceil(ebiten.Monitor().DeviceScaleFactor()*zoom), 1)
	g.app.resize(size, scale)
	return int(size.X * scale), int(size.Y * scale)
}

// Update implements [ebiten.Game].
func (g *game) Update() error {
	a := g.app
	in, err := g.reader.Read(a.scale, a.controls.Caret())
	if err != nil {
		a.toast.Show("The input method has failed: " + err.Error())
	}
	in.Clipboard = input.SystemClipboard{Report: a.toast.Show}
	covered := a.dialogs.IsOpen() || a.controls.MenuIsOpen()
	a.handleInput(in)
	if !covered && !a.dialogs.IsOpen() && a.redrawFrames > 0 {
		collapsed, err := a.sidebarView.Update(a.in, a.settingsArea, a.scale, a.sidebarButtons()...)
		if err != nil {
			return err
		}
		a.settingsOpen = a.settingsOpen && !collapsed
	}
	a.advance()
	if g.ctx.Err() != nil || a.readyToClose() { // after a signal, nobody is there to answer a question
		return ebiten.Termination
	}
	ebiten.SetCursorShape(a.cursor())
	if a.needsRedraw() {
		if title := a.title(); title != g.title {
			g.title = title
			ebiten.SetWindowTitle(title)
		}
		// After a slow frame, Ebitengine runs extra updates. Drawing in each of them would slow it further.
		if !g.redrawn {
			g.redrawn = true
			a.redraw()
		}
	}
	g.throttleWhenIdle()
	return nil
}

// throttleWhenIdle makes an idle window poll for input less often, since polling is then its only cost.
func (g *game) throttleWhenIdle() {
	const idleAfter, pollInterval = 3 * time.Second, 80 * time.Millisecond
	if time.Since(g.app.lastActive) < idleAfter {
		ebiten.SetTPS(ebiten.DefaultTPS)
		return
	}
	ebiten.SetTPS(ebiten.SyncWithFPS) // otherwise Ebitengine would run extra updates to make up for the sleep
	time.Sleep(pollInterval)
}

// Draw implements [ebiten.Game]. It paints only a picture that has changed, so an idle window costs almost nothing.
func (g *game) Draw(dst *ebiten.Image) {
	g.redrawn = false
	a := g.app
	if !a.unpainted {
		return
	}
	a.unpainted = false
	g.painter.Paint(dst, a.list.Ops[:a.sidebarDepth])
	a.sidebarView.Draw(dst, a.settingsArea, a.scale)
	g.painter.Paint(dst, a.list.Ops[a.sidebarDepth:])
}
