package panel

import (
	"math"

	"aoiviz/assets"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

const heightViewHeight = 100

// drawHeightView draws the focused pair from the side: the viewpoint on the left, the limits of
// the distance stage around it, and the nearest point of the subject. Both axes have one scale.
func drawHeightView(dc *widget.Context, r display.Rect) {
	snap := dc.Snapshot
	pair := world.Pair{Observer: snap.Relevancy.Viewpoint, Subject: snap.Subject}
	dx, dy := snap.World.Bodies[pair.Subject].Pos.To(snap.World.Bodies[pair.Observer].Pos)
	groundCm, riseCm := snap.GroundDistanceCm(pair.Subject, dx, dy), snap.RiseCm(pair)
	limits := snap.Limits(pair)
	enter := limitOutline(snap.Config.Interest, float64(limits.EnterCm), 0)
	leave := limitOutline(snap.Config.Interest, float64(limits.LeaveCm), float64(limits.LeaveCm-limits.EnterCm))

	dc.FillRounded(r, 4, assets.Background)
	dc.Tooltip(r, "The pair from the side. The subject appears inside the blue outline, and disappears outside the dashed outline.")
	r = r.Inset(8)
	notes := r.CutRight(r.Width() * 0.45)
	subject := display.V(groundCm, -riseCm)
	bounds := display.Bounds(append([]display.Vec{subject}, leave...))
	perCm := min((r.Width()-12)/max(bounds.Width(), 1), r.Height()/max(bounds.Height(), 1))
	project := func(v display.Vec) display.Vec { return r.Centre().Add(v.Sub(bounds.Centre()).Mul(perCm)) }
	for i := range enter {
		enter[i], leave[i] = project(enter[i]), project(leave[i])
	}
	dc.Polygon(enter, assets.Fade(assets.Player, 0.1))
	dc.Outline(leave, display.Pen{Color: assets.Band, Width: 1, Dash: 4, Gap: 3})
	dc.Outline(enter, display.Pen{Color: assets.Player, Width: 1.2})

	from, to := project(display.Vec{}), project(subject)
	mark, colour := display.Mark{Shape: display.Diamond, Radius: 4}, assets.Seen
	if snap.Relations[pair.Subject] == view.Unseen {
		mark.Style, colour = display.Hollow, assets.Text
	}
	dc.Line(from, to, display.Pen{Color: assets.Muted, Width: 1, Dash: 2, Gap: 3})
	dc.Mark(display.Mark{Shape: display.Round, Radius: 4}, from, assets.Player)
	dc.Mark(mark, to, colour)

	dc.Row(&notes, "from the side", display.Small, assets.Muted)
	dc.Row(&notes, snap.ID(pair.Subject)+" is", display.Small, colour)
	dc.Row(&notes, textfmt.Distance(math.Abs(riseCm))+textfmt.Either(riseCm < 0, " below", " above"), display.Small, colour)
	dc.Row(&notes, textfmt.Distance(groundCm)+" across", display.Small, colour)
}

// limitOutline returns a convex polygon of the places that pass the distance stage, as seen from
// the side, in centimetres from the viewpoint. The radius already includes the band.
func limitOutline(config interest.Config, radiusCm, bandCm float64) []display.Vec {
	heightCm := float64(config.VerticalCm) + bandCm
	if config.Shape != interest.Sphere {
		return display.R(-radiusCm, -heightCm, 2*radiusCm, 2*heightCm).Corners()
	}
	// The outline is two arcs. A vertical limit shortens them, which cuts off the sphere's top and bottom.
	const perArc = 20
	sweep := math.Pi
	if config.VerticalCm > 0 && heightCm < radiusCm {
		sweep = 2 * math.Asin(heightCm/radiusCm)
	}
	var outline []display.Vec
	for _, middle := range []float64{0, math.Pi} {
		for i := range perArc + 1 {
			sin, cos := math.Sincos(middle + sweep*(float64(i)/perArc-0.5))
			outline = append(outline, display.V(cos, sin).Mul(radiusCm))
		}
	}
	return outline
}
