// Package widget holds what the canvas and the panels share: the drawing context, hit
// testing, and rows of text.
//
// Drawing is in immediate mode. A control keeps no state: it draws itself from the Scene,
// and if the pointer is on it, it writes its tooltip and intent to the Context's Hit.
package widget

import (
	"fmt"

	"aoiviz/engine/oracle"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// Margin is the usual space around the contents of a panel, in points.
const Margin = 12

// Context is one Scene that is being drawn into one List.
type Context struct {
	*display.List
	*view.Scene
	Hit view.Hit // a control that is drawn later overwrites what an earlier one wrote
}

// Hovers reports whether the pointer is in r. It is always false in an exported picture.
func (dc *Context) Hovers(r display.Rect) bool { return dc.Interactive && r.Contains(dc.Pointer) }

// Tooltip gives r a tooltip.
func (dc *Context) Tooltip(r display.Rect, tip string) {
	if dc.Hovers(r) {
		dc.Hit.Tip = tip
	}
}

// OnScroll says what the wheel does over r.
func (dc *Context) OnScroll(r display.Rect, intent view.ScrollIntent) {
	if dc.Hovers(r) {
		dc.Hit.Scroll = intent
	}
}

// PointAtFinding reports that the pointer is on a finding.
func (dc *Context) PointAtFinding(f *oracle.Finding) {
	when := dc.Snapshot.When(f.From)
	switch {
	case !f.Healed:
		when += ", still wrong"
	case f.Kind.Lasting():
		when += ", " + dc.Snapshot.FindingDuration(f)
	}
	dc.Hit.Tip = fmt.Sprintf("%s: %s\n%s\n%s", dc.Snapshot.FindingName(f), f.Who(), when, f.Cause)
	dc.Hit.Click = view.JumpToFinding(f)
}

// Arrow draws an arrow whose tip is at to.
func (dc *Context) Arrow(from, to display.Vec, pen display.Pen) {
	head, along := min(to.Sub(from).Len(), 9), to.Sub(from).Unit()
	if head < 2 {
		return
	}
	base, wing := to.Sub(along.Mul(head)), along.Perpendicular().Mul(head/2)
	dc.Line(from, base, pen)
	dc.Polygon([]display.Vec{to, base.Add(wing), base.Sub(wing)}, pen.Color)
}
