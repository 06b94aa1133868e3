package ui

import (
	"math"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/task"
	"aoiviz/ui/internal/widget"
)

// tooltipDelay is how many updates the pointer must rest before a tooltip appears.
const tooltipDelay = 12

// requestRedraw keeps the window drawing for long enough that delayed effects, such as a tooltip, appear.
func (a *app) requestRedraw() { a.redrawFrames, a.lastActive = 2*tooltipDelay, a.in.Now }

// needsRedraw reports whether the picture may have changed. Most scenes start at
// once, so the empty world before the first tick is drawn only after a delay.
func (a *app) needsRedraw() bool {
	w := a.current()
	return a.redrawFrames > 0 && (!w.Session().Starting() || w.Playback().Stalled())
}

// redraw draws one of the frames that requestRedraw asked for.
func (a *app) redraw() {
	a.redrawFrames--
	a.draw()
	a.captureFrame()
}

func (a *app) resize(size display.Vec, scale float64) {
	if size != a.size || scale != a.scale {
		a.size, a.scale = size, scale
		a.requestRedraw()
	}
}

// layOut divides the window. It leaves the display list alone, since that may not have been painted yet.
func (a *app) layOut() {
	const settingsWidth = 184
	w := a.current()
	a.ruler.Reset(a.size, a.scale)
	a.layout = render.NewLayout(&a.ruler, render.Panels{Legend: true, Split: w.Session().Result().Comparison != nil})
	if a.settingsArea = (display.Rect{}); a.settingsOpen {
		a.settingsArea = a.layout.Canvas.CutLeft(settingsWidth)
	}
	a.layout.Canvas = a.docks().Arrange(a.layout.Canvas, w)
	w.Viewport().SetArea(a.layout.Viewports()[0], a.size)
}

// picturePanels returns the panels of a saved picture or a captured GIF: those of the window that have something to show.
func (a *app) picturePanels() render.Panels {
	w, docks := a.current(), a.docks()
	panels := render.Panels{Right: !docks.Right.Folded, Bottom: !docks.Bottom.Folded, Legend: true, Split: w.Session().Result().Comparison != nil}
	if !looksInsideTick(w) {
		panels.Only = []string{"inspector", "timeline"}
	}
	return panels
}

// banner returns the text of the About panel.
func (a *app) banner() string {
	if _, loading := a.files.Loading(); !a.current().IsBlank() || loading {
		return panel.Banner(a.current())
	}
	text := "Nothing is open. Press Ctrl-O to open a file, or M to list the bundled scenarios."
	if err := a.files.LoadError(); err != nil {
		text = err.Error() + "\n" + text
	}
	return text
}

func (a *app) scene() *view.Scene {
	s := a.current().Scene()
	s.Layers = a.sidebar.Layers()
	s.Interactive, s.Pointer = !a.dialogs.IsOpen() && !a.controls.MenuIsOpen(), a.in.Pointer
	a.pointer.Annotate(s)
	return s
}

// draw rebuilds the display list, from back to front, and notes what is under the pointer.
func (a *app) draw() {
	a.layOut()
	w, l, scene, layout := a.current(), &a.list, a.scene(), a.layout
	l.Reset(a.size, a.scale)
	l.Fill(a.settingsArea, assets.Panel)
	a.hit = a.renderer.Draw(l, scene, layout)
	a.hit.Tip += a.sidebarView.Tip(a.in.Pointer)
	a.sidebarDepth = len(l.Ops)
	l.Clip(l.Bounds)

	c := a.controls.Begin(l, a.in.Pointer, a.pointer.Dragging())
	if a.designing() {
		a.drawDesigning(c)
	}
	a.sidebarView.DrawFields(c)
	frame := dock.Frame{Context: c, Workspace: w, Scene: scene, Hit: a.hit}
	a.docks().Draw(&frame)
	a.hit = frame.Hit
	a.toolbar().Draw(c, layout.Bar, w)
	a.drawNotices(c, scene.Caption != "")
	a.dialogs.Draw(c)
	a.controls.End()
	if control := a.controls.Hovered(); control != nil {
		a.hit.Tip, a.hit.Click = control.Tip(), nil
	} else if a.dialogs.IsOpen() {
		a.hit = view.Hit{}
	}
	if a.hit.Tip != "" && !a.pointer.Dragging() && a.in.IdleUpdates >= tooltipDelay && !a.in.Typing {
		c.Tooltip(a.hit.Tip, a.docks().Bottom.Area().Contains(a.in.Pointer))
	}
	if warning := l.TakeGlyphWarning(); warning != "" {
		a.toast.Show(strings.TrimSpace(a.toast.Message() + "\n" + warning))
		a.requestRedraw()
	}
	a.unpainted = true
}

func (a *app) drawNotices(c *widget.Context, hasCaption bool) {
	toastArea := a.layout.Canvas
	if hasCaption {
		toastArea.CutBottom(48)
	}
	a.toast.Draw(c, toastArea)

	var bars []widget.Progress
	if bar := a.current().Waiting(); bar.Text != "" {
		bars = append(bars, bar)
	}
	if bar, loading := a.files.Loading(); loading {
		bars = append(bars, bar)
	}
	c.ProgressBars(a.current().Viewport().Area(), slices.Concat(bars, a.logs.Progress(), a.tasks.Progress()))
	a.tasks.DrawCaptureIndicator(c, a.layout.Canvas, a.bind(toggleGIF))
}

func (a *app) toolbar() panel.Toolbar {
	docks := a.docks()
	t := panel.Toolbar{
		Settings: a.bind(toggleSettings), SettingsOpen: a.settingsOpen, Layouts: a.bindAll(showLayout),
		Menu: a.bind(menu), Help: a.bind(help), Build: a.bind(toggleBuild), Export: a.bind(export), NextFinding: a.bind(nextFinding),
		ToStart: a.bind(toStart), StepBack: a.bind(stepBack), PlayPause: a.bind(playPause), StepForward: a.bind(stepForward), ToEnd: a.bind(toEnd),
		Slower: a.bind(slower), Faster: a.bind(faster),
	}
	for i, layout := range a.layouts {
		t.Layouts[i].Label, t.Layouts[i].Help = layout.Name, layout.Help
	}
	if docks.Strategies {
		t.Strategies = a.bindAll(strategies)
	}
	addSwitch := func(where string, side *dock.Side, cut func(*display.Rect, float64) display.Rect) {
		if side.HasContent(a.current()) {
			fold := widget.Action{Help: "hide or show the panels " + where, Do: func() { docks.Toggle(side) }}
			t.Switches = append(t.Switches, panel.Switch{Toggle: fold, On: !side.Area().Empty(), Side: cut})
		}
	}
	addSwitch("on the right", &docks.Right, (*display.Rect).CutRight)
	addSwitch("below", &docks.Bottom, (*display.Rect).CutBottom)
	addSwitch("on the left", &docks.Left, (*display.Rect).CutLeft)
	return t
}

func (a *app) sidebarButtons() []widget.Action {
	buttons := a.bindAll([]*action{explore, record})
	buttons[0].Label, buttons[1].Label = textfmt.Either(a.tasks.Exploring(), "Cancel", "Explore"), "Record"
	return buttons
}

// gifFormat describes the window without the parts that hold only controls.
func (a *app) gifFormat() task.GIFFormat {
	size := display.V(math.Round(a.size.X-a.layout.Canvas.Min.X), math.Round(a.size.Y))
	return task.GIFFormat{Size: size, Panels: a.picturePanels(), Layers: a.sidebar.Layers()}
}

func (a *app) captureFrame() {
	if a.tasks.Capturing() {
		a.tasks.CaptureFrame(*a.scene(), a.picturePanels(), a.layout.Canvas, a.in)
	}
}
