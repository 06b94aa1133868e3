// Package panel draws the controls that are docked around the canvas: the toolbar,
// the settings drawer, Build mode's tools, and the panels that package dock arranges.
//
// The panels that only show a run, such as the inspector and the timeline, belong
// to package render, because exported pictures have them too.
package panel

import (
	"fmt"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/tool"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// In a narrow window, some buttons are left out. Their keys still work.
const (
	mediumWidth = 1020 // has room for the count of findings and the panel switches
	fullWidth   = 1260 // also has room for the speed, the Export button and a log's time
)

// Toolbar is the strip along the top of the window. Its fields are what its buttons do.
type Toolbar struct {
	Menu, Help, Settings, Build, Export, NextFinding widget.Action
	ToStart, StepBack, PlayPause, StepForward, ToEnd widget.Action
	Slower, Faster                                   widget.Action
	Strategies                                       []widget.Action // in the order of [ranges.Strategies]; nil leaves them out
	Layouts                                          []widget.Action // in the order of [workspace.Layout]
	SettingsOpen                                     bool
	Switches                                         []Switch // from right to left
}

// Switch is a button that hides or shows the panels on one side of the window.
type Switch struct {
	Toggle widget.Action
	On     bool
	Side   func(*display.Rect, float64) display.Rect // cuts that side from the button's icon
}

// Draw draws the Toolbar in bar.
func (t Toolbar) Draw(c *widget.Context, bar display.Rect, w *workspace.Workspace) {
	l, windowWidth := c.List(), bar.Width()
	bar = drawStrip(l, bar)

	button := c.FlatButton(bar.CutLeft(min(windowWidth/8-8, 200)), t.Menu)
	title := textfmt.Either(w.Editor().Dirty(), "• ", "") + w.Session().Result().Document.Title
	end := l.Text(l.Truncate(title, display.Heading, button.Width()-26), display.V(button.Min.X+6, button.Centre().Y), display.Heading, assets.Text)
	l.Mark(display.Mark{Shape: display.Down, Radius: 3.5}, display.V(end+10, button.Centre().Y+1), assets.Muted)
	bar.CutLeft(6)
	t.drawTabs(c, &bar, w.Layout())
	t.drawTransport(c, &bar, w.Playback().Playing())

	l.TextCentred("?", c.FlatButton(bar.CutRight(24), t.Help).Centre(), display.Heading, assets.Text)
	t.drawGear(c, bar.CutRight(26))
	if windowWidth >= mediumWidth {
		t.drawSwitches(c, &bar)
	}
	if windowWidth >= fullWidth {
		t.drawSpeed(c, &bar, w.Playback().Speed())
	}
	if windowWidth >= fullWidth || t.Strategies == nil {
		l.TextCentred("Export", c.FlatButton(bar.CutRight(56), t.Export).Centre(), display.Body, assets.Text)
	}
	if windowWidth >= mediumWidth {
		summary, ink := w.Session().Result().Run.FindingSummary()
		l.TextCentred(summary, c.FlatButton(bar.CutRight(96), t.NextFinding).Centre(), display.Body, ink)
	}

	const width = 46
	for i, action := range slices.Backward(t.Strategies) {
		s := ranges.Strategies()[i]
		c.Button(bar.CutRight(width), s.Title(), s == w.Editor().Settings().Engine.Ranges.Strategy, action)
		bar.CutRight(2)
	}
	if w.Layout() == workspace.DesignLayout && w.Editor().Editable() {
		bar.CutRight(8)
		c.Button(bar.CutRight(width), "Build", w.Building(), t.Build)
	}
	bar.CutLeft(6)
	c.Cell(bar, status(w, windowWidth >= fullWidth), assets.Text)
}

func (t Toolbar) drawTabs(c *widget.Context, bar *display.Rect, current workspace.Layout) {
	l := c.List()
	for i, tab := range t.Layouts {
		r, ink := c.FlatButton(bar.CutLeft(math.Round(l.TextWidth(tab.Label, display.Body))+14), tab), assets.Muted
		if workspace.Layout(i) == current {
			ink = assets.Text
			l.Fill(display.R(r.Min.X+3, r.Max.Y+3, r.Width()-6, 3), assets.Player)
		}
		l.TextCentred(tab.Label, r.Centre(), display.Body, ink)
	}
	bar.CutLeft(8)
}

func (t Toolbar) drawGear(c *widget.Context, r display.Rect) {
	const teeth = 8
	centre, ink := c.FlatButton(r, t.Settings).Centre(), assets.Muted
	if t.SettingsOpen {
		ink = assets.Player
	}
	c.List().Annulus(centre, 2.5, 5.5, ink)
	for i := range teeth {
		out := display.V(math.Sincos(2 * math.Pi * float64(i) / teeth))
		c.List().Line(centre.Add(out.Mul(4.5)), centre.Add(out.Mul(7.5)), display.Pen{Color: ink, Width: 2.6})
	}
}

// drawStrip draws a toolbar's background, and returns the space for its buttons.
func drawStrip(l *display.List, r display.Rect) display.Rect {
	l.Fill(r, assets.Panel)
	l.Fill(r.CutBottom(1), assets.Raised)
	return r.Inset(6)
}

func (t Toolbar) drawTransport(c *widget.Context, bar *display.Rect, playing bool) {
	var centre display.Vec // of the button that is being drawn
	button := func(action widget.Action) { centre = c.FlatButton(bar.CutLeft(24), action).Centre() }
	arrow := func(shape display.Shape, dx, radius float64) {
		c.List().Mark(display.Mark{Shape: shape, Radius: radius}, centre.Add(display.V(dx, 0)), assets.Text)
	}
	line := func(dx, width float64) {
		c.List().Fill(display.R(centre.X+dx-width/2, centre.Y-5.5, width, 11), assets.Text)
	}

	button(t.ToStart)
	line(-7, 2)
	arrow(display.Left, -2, 4)
	arrow(display.Left, 5, 4)
	button(t.StepBack)
	arrow(display.Left, -2, 4)
	line(4, 2)
	button(t.PlayPause)
	if playing {
		line(-3, 4)
		line(3, 4)
	} else {
		arrow(display.Right, 1, 7)
	}
	button(t.StepForward)
	line(-4, 2)
	arrow(display.Right, 2, 4)
	button(t.ToEnd)
	arrow(display.Right, -5, 4)
	arrow(display.Right, 2, 4)
	line(7, 2)
}

func (t Toolbar) drawSpeed(c *widget.Context, bar *display.Rect, speed float64) {
	l, text := c.List(), fmt.Sprint(speed, "×")
	if speed < 1 {
		text = fmt.Sprint("1/", 1/speed, "×")
	}
	bar.CutLeft(6)
	l.TextCentred("−", c.FlatButton(bar.CutLeft(20), t.Slower).Centre(), display.Body, assets.Muted)
	l.TextCentred(text, bar.CutLeft(38).Centre(), display.Body, assets.Text)
	l.TextCentred("+", c.FlatButton(bar.CutLeft(20), t.Faster).Centre(), display.Body, assets.Muted)
}

func (t Toolbar) drawSwitches(c *widget.Context, bar *display.Rect) {
	for _, s := range t.Switches {
		centre := c.FlatButton(bar.CutRight(26), s.Toggle).Centre()
		icon := display.R(centre.X-8, centre.Y-6.5, 16, 13)
		c.List().Fill(icon, assets.Muted)
		c.List().Fill(icon.Inset(1), assets.Panel)
		if s.On {
			c.List().Fill(s.Side(&icon, 5), assets.Muted)
		}
	}
}

// status says which tick is shown and whether playback is behind real time, or how far a long seek has got.
func status(w *workspace.Workspace, withTime bool) string {
	p, doc, tick := w.Playback(), w.Session().Result().Document, w.Snapshot().Tick
	text := fmt.Sprint("tick ", tick)
	if w.Snapshot().HasClock() {
		text = textfmt.Either(w.Layout() == workspace.ServerLayout, w.Snapshot().When(tick), w.Snapshot().TimeOf(tick))
	}
	if doc.Growing() {
		text += textfmt.Either(p.Following(), ", live", " of "+w.Snapshot().TimeOf(doc.Tick(doc.Steps()-1)))
	} else if withTime && !w.Editor().Editable() && !w.Snapshot().HasClock() {
		seconds := float64(tick-doc.Tick(0)) / doc.Settings.Engine.Rate
		text += fmt.Sprintf(" (%.0f:%04.1f in)", math.Floor(seconds/60), math.Mod(seconds, 60))
	}
	switch speed, behind := p.AchievedSpeed(); {
	case behind && w.Session().UpToDate():
		return fmt.Sprintf("%s, behind at %.2f×", text, max(speed, 0.01))
	case !p.Stalled() || p.Playing() && w.Session().UpToDate():
		return text
	default:
		return fmt.Sprintf("running, %d%%", w.Waiting().Percent)
	}
}

// DrawBuildToolbar draws Build mode's tools over the top left of the canvas, and more buttons from its top right.
func DrawBuildToolbar(c *widget.Context, canvas display.Rect, b *tool.Builder, buttons ...widget.Action) {
	bar := canvas.CutTop(widget.RowHeight + 12).Inset(6)
	toolButton := func(t *tool.Tool, name, help string) {
		c.ButtonLeft(&bar, name, b.Tool() == t, widget.Action{Help: help, Do: func() { b.SetTool(t) }})
	}
	toolButton(nil, "pick", "Select items, move them, and drag their handles.")
	for _, t := range tool.All() {
		toolButton(t, t.Name, t.Help)
	}
	spacingsCm, names := []int32{0, 50, 100, 200, 500, 1000}, []string{"no grid"}
	for _, cm := range spacingsCm[1:] {
		names = append(names, "grid "+textfmt.Metres(cm))
	}
	const choiceWidth, buttonWidth = 92, 56
	if bar.Width() >= choiceWidth {
		widget.Choice{
			Help: "Snap what is drawn and dragged to a grid.", Options: names, Current: slices.Index(spacingsCm, b.GridCm()),
			Choose: func(i int) { b.SetGrid(spacingsCm[i]) },
		}.Draw(c, bar.CutLeft(choiceWidth))
	}
	for _, action := range buttons {
		if bar.Width() >= buttonWidth {
			c.ButtonRight(&bar, action.Label, false, action)
		}
	}
}
