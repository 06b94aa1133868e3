package render

import (
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/panel"
	"aoiviz/render/internal/timeline"
	"aoiviz/render/internal/widget"
)

// Panel is a panel that the window places by itself.
type Panel struct {
	draw   func(*widget.Context, display.Rect)
	length func(*view.Scene, display.Rect) float64 // or nil
}

// The panels.
var (
	PairPanel     = Panel{draw: panel.DrawPair, length: panel.PairHeight}
	FindingsPanel = Panel{draw: panel.DrawFindings}
	TimelinePanel = Panel{draw: timeline.Draw}
	InsidePanel   = Panel{draw: panel.DrawInside}
)

// Draw draws the Panel in r, and returns what is under the pointer.
func (p Panel) Draw(l *display.List, s *view.Scene, r display.Rect) view.Hit {
	dc := &widget.Context{List: l, Scene: s}
	p.draw(dc, r)
	return dc.Hit
}

// Length returns how much of a side of the window the Panel needs, or 0 if it can use any amount.
func (p Panel) Length(s *view.Scene, side display.Rect) float64 {
	if p.length == nil {
		return 0
	}
	return p.length(s, side)
}

// TimelineTrack returns the part of a timeline in r that the ticks run along, so that another panel can line up with it.
func TimelineTrack(r display.Rect) display.Rect { return timeline.TrackRect(r) }
