// Package dock arranges panels on the left of the canvas, on its right and below it.
//
// A [Layout] lists the panels on each side. The user can resize a side by dragging its edge, and
// can fold it away. A panel that has nothing to show gives its room to the others, and a side
// that has no panel to show gives its room to the canvas. If the left and the right side together
// would leave the canvas too small, one of them may give way to the other.
package dock

import (
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Panel is something that can be docked. It may keep state, such as a [widget.Table].
type Panel interface {
	// Shown reports whether the Panel has anything to show.
	Shown(w *workspace.Workspace) bool
	// Draw draws the Panel in r, which has been filled with the panels' colour.
	Draw(f *Frame, r display.Rect)
}

// FixedPanel is a Panel that may know how much of its side it needs.
type FixedPanel interface {
	Panel
	// Length returns the Panel's height on the left or the right, or its width at the
	// bottom. Side is the area of the whole side. With 0, the Panel takes a share as usual.
	Length(f *Frame, side display.Rect) float64
}

// Frame is what a Panel draws with, and what it draws from.
type Frame struct {
	*widget.Context
	Workspace *workspace.Workspace
	Scene     *view.Scene
	Hit       view.Hit // what is under the pointer, for a Panel that package render draws
}

// Slot is a Panel's place on a side.
type Slot struct {
	Panel Panel
	Share float64                         // of the room that the fixed panels leave, relative to the other shares
	When  func(*workspace.Workspace) bool // if not nil, a further condition for showing the Panel here
}

// Side is the panels on one side of the canvas, from top to bottom or from left to right.
type Side struct {
	Slots    []Slot
	Size     float64 // its width, or its height at the bottom, in points
	Folded   bool
	Optional bool // showing all the panels leaves it folded; only its own switch unfolds it
	// GivesWay, if not nil, says whether the Side is the one to hide when the left and the right side do not both fit.
	GivesWay func(*workspace.Workspace) bool

	area    display.Rect // empty if the Side is not shown
	gaveWay bool
}

// Layout is one arrangement of the window.
type Layout struct {
	Name, Help          string
	Strategies          bool // the toolbar has the strategy buttons
	Left, Right, Bottom Side

	keepsBoth bool // see Toggle
}

// minCanvasArea is 60% of a 1280×800 window, in square points.
const minCanvasArea = 0.6 * 1280 * 800

// Toggle hides a side that is shown, and shows a side that is hidden. Once the user has asked for
// the left or the right side, neither gives way until the user hides one of them.
func (l *Layout) Toggle(s *Side) {
	if s != &l.Bottom {
		l.keepsBoth = s.gaveWay || s.Folded
	}
	s.Folded = !s.Folded && !s.gaveWay
}

// GaveWay reports whether the latest Arrange hid the Side to make room for the opposite side.
func (s *Side) GaveWay() bool { return s.gaveWay }

// Sides returns the left, the right and the bottom side.
func (l *Layout) Sides() []*Side { return []*Side{&l.Left, &l.Right, &l.Bottom} }

// Area returns where the latest Arrange put the Side. It is empty if the Side is not shown.
func (s *Side) Area() display.Rect { return s.area }

// HasContent reports whether the Side would show anything if it were not folded.
func (s *Side) HasContent(w *workspace.Workspace) bool { return len(s.shown(w)) > 0 }

func (s *Side) shown(w *workspace.Workspace) (slots []Slot) {
	for _, slot := range s.Slots {
		if slot.Panel.Shown(w) && (slot.When == nil || slot.When(w)) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// Arrange cuts the sides from an area, and returns what is left for the canvas.
func (l *Layout) Arrange(area display.Rect, w *workspace.Workspace) display.Rect {
	size := func(s *Side, limit float64) float64 {
		if s.Folded || !s.HasContent(w) {
			return 0
		}
		return math.Round(min(s.Size, limit))
	}
	left, right, bottom := size(&l.Left, 0.35*area.Width()), size(&l.Right, 0.45*area.Width()), size(&l.Bottom, 0.7*area.Height())
	crowded := left > 0 && right > 0 && !l.keepsBoth && (area.Width()-left-right)*(area.Height()-bottom) < minCanvasArea
	width := func(s *Side, wanted float64) float64 {
		if s.gaveWay = crowded && s.GivesWay != nil && s.GivesWay(w); s.gaveWay {
			return 0
		}
		return wanted
	}
	l.Right.area = area.CutRight(width(&l.Right, right))
	l.Bottom.area = area.CutBottom(bottom)
	l.Left.area = area.CutLeft(width(&l.Left, left))
	return area
}

// Draw draws the sides where Arrange put them.
func (l *Layout) Draw(f *Frame) {
	l.Left.drawPanels(f, (*display.Rect).CutTop, l.Left.area.Height())
	l.Right.drawPanels(f, (*display.Rect).CutTop, l.Right.area.Height())
	l.Bottom.drawPanels(f, (*display.Rect).CutLeft, l.Bottom.area.Width())

	const minWidth, minHeight = 160, 100
	left, right, bottom := l.Left.area, l.Right.area, l.Bottom.area
	l.Left.drawEdge(f, (*display.Rect).CutRight, widget.ResizeWidth, minWidth, func(at display.Vec) float64 { return at.X - left.Min.X })
	l.Right.drawEdge(f, (*display.Rect).CutLeft, widget.ResizeWidth, minWidth, func(at display.Vec) float64 { return right.Max.X - at.X })
	l.Bottom.drawEdge(f, (*display.Rect).CutTop, widget.ResizeHeight, minHeight, func(at display.Vec) float64 { return bottom.Max.Y - at.Y })
}

// cutter is one of the Cut methods of [display.Rect].
type cutter func(*display.Rect, float64) display.Rect

func (s *Side) drawPanels(f *Frame, cut cutter, length float64) {
	if s.area.Empty() {
		return
	}
	l, slots := f.List(), s.shown(f.Workspace)
	fixed, shares := make([]float64, len(slots)), 0.0
	for i, slot := range slots {
		if p, ok := slot.Panel.(FixedPanel); ok {
			fixed[i] = p.Length(f, s.area)
		}
		if length -= fixed[i]; fixed[i] == 0 {
			shares += slot.Share
		}
	}
	rest := s.area
	l.Fill(rest, assets.Panel)
	for i, slot := range slots {
		if fixed[i] == 0 {
			fixed[i] = math.Round(max(length, 0) * slot.Share / shares)
		}
		area := cut(&rest, fixed[i]).Intersect(s.area)
		if area.Empty() {
			continue
		}
		l.Clip(area)
		slot.Panel.Draw(f, area)
		l.Clip(l.Bounds)
		l.Fill(cut(&area, min(float64(i), 1)), assets.Raised)
	}
}

// drawEdge draws the edge that faces the canvas. Dragging it to half of minSize folds the Side.
func (s *Side) drawEdge(f *Frame, cut cutter, cursor widget.Cursor, minSize float64, sizeAt func(display.Vec) float64) {
	const gripWidth = 5
	if s.area.Empty() {
		return
	}
	width, ink, before := 1.0, assets.Raised, s.Size
	if f.Hotspot(cut(new(s.area), gripWidth), widget.Action{Cursor: cursor, Drag: func(in input.State) {
		if size := sizeAt(in.Pointer); in.Moved && !in.Pressed {
			if s.Size, s.Folded = max(size, minSize), size < minSize/2; s.Folded {
				s.Size = before
			}
		}
	}}) {
		width, ink = 2, assets.Player
	}
	f.List().Fill(cut(new(s.area), width), ink)
}
