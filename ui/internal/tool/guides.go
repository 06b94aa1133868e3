package tool

import (
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// DrawGuides draws what only Build mode shows on the canvas: crowd areas, patrol routes, handles
// and the unfinished drawing. It returns hit, changed to describe what a click would do in Build mode.
func (b *Builder) DrawGuides(l *display.List, pointer display.Vec, hit view.Hit) view.Hit {
	w := b.workspaces.Current()
	text, v := w.Editor().Scenario(), w.Viewport()
	l.Clip(v.Area())
	defer l.Clip(l.Bounds)
	dashed, solid := display.Pen{Color: assets.Muted, Width: 1, Dash: 3, Gap: 4}, display.Pen{Color: assets.Text, Width: 1.5}
	polygon := func(points []geom.Point, pen display.Pen) {
		for i, p := range points {
			l.Line(v.ToScreen(p), v.ToScreen(points[(i+1)%len(points)]), pen)
		}
	}
	for _, item := range slices.Concat(text.Items(yamledit.Crowds), text.Items(yamledit.Blocks), text.Items(yamledit.Script)) {
		polygon(slices.Concat(crowdArea(item), item.Points("patrol")), dashed)
		if box := crowdArea(item); box != nil {
			l.Text(item.ID(), v.ToScreen(box[0]).Add(display.V(4, -10)), display.Small, assets.Muted)
		}
	}
	if b.tool != nil {
		points := append(slices.Clip(b.points), groundAt(w, pointer))
		if len(points) == 2 {
			p, q := points[0], points[1]
			l.Text(textfmt.Metres(int32(groundLengthCm(p, q))), pointer.Add(display.V(14, -10)), display.Small, assets.Text)
			if b.tool.stroke == boxStroke {
				points = []geom.Point{p, {X: q.X, Y: p.Y}, q, {X: p.X, Y: q.Y}}
			}
		}
		polygon(points, solid)
		if v.Area().Contains(pointer) {
			return view.Hit{Scroll: hit.Scroll}
		}
		return hit
	}
	polygon(outline(selectedItem(w)), solid)
	for _, h := range handles(w) {
		l.Mark(display.Mark{Shape: h.shape, Radius: 6.5}, v.ToScreen(h.at), assets.Background)
		l.Mark(display.Mark{Shape: h.shape, Radius: 5}, v.ToScreen(h.at), assets.Text)
	}
	if h := handleAt(w, pointer); h != nil {
		return view.Hit{Tip: h.help, Scroll: hit.Scroll}
	}
	if _, onDoor := hit.Click.(view.SetDoor); onDoor { // a click selects the door, and does not open it
		return view.Hit{Scroll: hit.Scroll}
	}
	return hit
}
