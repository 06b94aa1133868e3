package render

import (
	"image/color"
	"slices"

	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
)

const legendHeight = 24

var legendItems = []struct {
	form      display.Form
	body      display.Body
	ink       color.NRGBA
	name, tip string
}{
	{display.Round, display.Filled, assets.Muted, "player", "A player has a client, and only players observe. Click one to look through its eyes."},
	{display.Diamond, display.Filled, assets.Muted, "other", "An entity with no client. Point at one to learn why it is seen or not."},
	{display.Diamond, look[seen].body, look[seen].ink, "seen", "Within the enter radius of the blue player."},
	{display.Diamond, look[held].body, look[held].ink, "held by band", "Past enter but not past leave. It stays seen only because it was on the tick before."},
	{display.Diamond, look[unseen].body, look[unseen].ink, "not seen", "The blue player's client would not be told of it."},
	{display.Round, display.Hollow, assets.Finding, "finding", "The events and brute force disagree. A ghost is entered and should not be; a miss is the reverse."},
}

func (d *drawing) legend(r display.Rect) {
	x := r.Max.X - margin
	for _, item := range slices.Backward(legendItems) {
		end := x
		if x-d.Width(item.name, Small)-14 < r.Min.X {
			return
		}
		x = d.Ending(item.name, display.V(x, r.Centre().Y), Small, assets.Muted) - 10
		d.Mark(display.Mark{Form: item.form, Body: item.body, Radius: 5}, display.V(x, r.Centre().Y), item.ink)
		d.explain(display.R(x-6, r.Min.Y, end-x+6, r.Height()), item.tip)
		x -= 20
	}
}
