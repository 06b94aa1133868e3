package ui

import (
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/task"
	"aoiviz/ui/internal/widget"
)

// tooltipDelay is how many updates the pointer must rest before a tooltip appears.
const tooltipDelay = 12

var allPanels = render.Panels{Left: true, Right: true, Bottom: true}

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
	w, panels := a.current(), a.picturePanels()
	panels.Left, panels.Tools = a.panels.Left, w.Building()
	a.ruler.Reset(a.size, a.scale)
	a.layout = render.NewLayout(&a.ruler, panels, a.banner())
	w.Viewport().SetArea(a.layout.Viewports()[0])
}

// picturePanels returns the panels that are shown, except those that hold only controls.
func (a *app) picturePanels() render.Panels {
	return render.Panels{Right: a.panels.Right, Bottom: a.panels.Bottom, Legend: true, Split: a.current().Session().Result().Comparison != nil}
}

func (a *app) banner() string {
	_, loading := a.files.Loading()
	switch {
	case a.builder.Tool() != nil:
		return a.builder.Tool().Help + " Esc cancels."
	case a.current().Building():
		return "Choose a tool, or select an item to change it. Press B to go back to running the scene."
	case a.files.ShowsPlaceholder() && !loading:
		return "Nothing is open. Press Ctrl-O to open a file, or M to list the bundled scenarios."
	}
	return panel.Banner(a.current())
}

func (a *app) scene() *view.Scene {
	s := a.current().Scene()
	s.About, s.Layers = a.banner(), a.sidebar.Layers()
	s.Interactive, s.Pointer = !a.dialogs.IsOpen(), a.in.Pointer
	a.pointer.Annotate(s)
	return s
}

// draw rebuilds the display list, from back to front, and notes what is under the pointer.
func (a *app) draw() {
	a.layOut()
	w, l, scene, layout := a.current(), &a.list, a.scene(), a.layout
	l.Reset(a.size, a.scale)
	l.Fill(layout.Left, assets.Panel)
	if w.Session().Starting() || a.files.ShowsPlaceholder() { // these panels would only describe an empty world
		l.Fill(l.Bounds, assets.Panel)
		layout.Right, layout.Bottom = display.Rect{}, display.Rect{}
	} else if w.Building() {
		layout.Right = display.Rect{}
	}
	a.hit = a.renderer.Draw(l, scene, layout)
	a.hit.Tip += a.sidebarView.Tip(a.in.Pointer)
	a.sidebarDepth = len(l.Ops)
	l.Clip(l.Bounds)

	c := widget.NewContext(l, a.in.Pointer, a.pointer.Dragging())
	if w.Building() {
		a.drawBuildMode(c, scene)
	}
	a.toolbar().Draw(c, layout.Bar, w)
	a.drawNotices(c, scene.Caption != "")
	a.dialogs.Draw(c)
	if a.button = c.Hovered(); a.dialogs.IsOpen() {
		a.hit = view.Hit{}
	} else if a.button != nil {
		a.hit.Tip, a.hit.Click = a.button.Tip(), nil
	}
	if a.hit.Tip != "" && !a.pointer.Dragging() && a.in.IdleUpdates >= tooltipDelay {
		c.Tooltip(a.hit.Tip, a.layout.Bottom.Contains(a.in.Pointer))
	}
	a.unpainted = true
}

func (a *app) drawBuildMode(c *widget.Context, scene *view.Scene) {
	a.hit = a.builder.DrawGuides(c.List(), a.in.Pointer, a.hit)
	panel.DrawBuildToolbar(c, a.layout.Tools, a.builder, a.bind(save), a.bind(redo), a.bind(undo))
	if area := a.layout.Right; !area.Empty() {
		if scroll := a.properties.Draw(c, area, scene, a.bind(deleteItem)); area.Contains(a.in.Pointer) {
			a.hit.Scroll = scroll
		}
	}
}

func (a *app) drawNotices(c *widget.Context, hasCaption bool) {
	toastArea := a.layout.Canvas
	if hasCaption {
		toastArea.CutBottom(48)
	}
	a.toast.Draw(c, toastArea)

	var bars []widget.Progress
	if a.current().Session().Starting() {
		bars = append(bars, widget.Progress{Text: "Running the first tick. Press M to open another scene."})
	}
	if bar, loading := a.files.Loading(); loading {
		bars = append(bars, bar)
	}
	c.ProgressBars(a.current().Viewport().Area(), append(bars, a.tasks.Progress()...))
	a.tasks.DrawCaptureIndicator(c, a.layout.Canvas, a.bind(toggleGIF))
}

func (a *app) toolbar() panel.Toolbar {
	panelSwitch := func(name string, on *bool, side func(*display.Rect, float64) display.Rect) panel.Switch {
		return panel.Switch{Toggle: widget.Action{Help: "hide or show the " + name, Do: func() { *on = !*on }}, On: *on, Side: side}
	}
	return panel.Toolbar{
		Menu: a.bind(menu), Help: a.bind(help), Build: a.bind(toggleBuild), GIF: a.bind(toggleGIF), NextFinding: a.bind(nextFinding),
		ToStart: a.bind(toStart), StepBack: a.bind(stepBack), PlayPause: a.bind(playPause), StepForward: a.bind(stepForward), ToEnd: a.bind(toEnd),
		Slower: a.bind(slower), Faster: a.bind(faster), Strategies: a.bindAll(strategies), Capturing: a.tasks.Capturing(),
		Switches: []panel.Switch{
			panelSwitch("inspector", &a.panels.Right, (*display.Rect).CutRight),
			panelSwitch("timeline", &a.panels.Bottom, (*display.Rect).CutBottom),
			panelSwitch("view and settings", &a.panels.Left, (*display.Rect).CutLeft),
		},
	}
}

func (a *app) sidebarButtons() []widget.Action {
	buttons := a.bindAll([]*action{explore, record})
	buttons[0].Label, buttons[1].Label = textfmt.Either(a.tasks.Exploring(), "Cancel", "Explore"), "Record"
	return buttons
}

// gifFormat describes the window without the parts that hold only controls.
func (a *app) gifFormat() task.GIFFormat {
	size := display.V(math.Round(a.size.X-a.layout.Left.Width()), math.Round(a.size.Y-a.layout.Tools.Height()-a.layout.About.Height()))
	return task.GIFFormat{Size: size, Panels: a.picturePanels(), Layers: a.sidebar.Layers()}
}

func (a *app) captureFrame() {
	if a.tasks.Capturing() {
		a.tasks.CaptureFrame(*a.scene(), a.picturePanels(), a.layout.Canvas, a.in)
	}
}
