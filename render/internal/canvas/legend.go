package canvas

import (
	"image/color"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// LegendHeight is the height of the legend at the bottom of the canvas, in points.
const LegendHeight = 24

type legendItem struct {
	mark      display.Mark
	colour    color.NRGBA
	name, tip string
}

func legendMark(shape display.Shape, fill display.FillStyle) display.Mark {
	return display.Mark{Shape: shape, Style: fill, Radius: 5}
}

var (
	entityLegend = []legendItem{
		{legendMark(display.Round, display.Filled), assets.Muted, "player", "A player has a client, and only players observe. Click one to look through its eyes."},
		{legendMark(display.Diamond, display.Filled), assets.Muted, "other", "An entity with no client. Point at one to learn why it is seen or not."},
		{legendMark(display.Diamond, relationStyles[view.Seen].fill), relationStyles[view.Seen].colour, "seen", "Within the enter radius of the blue player."},
		{legendMark(display.Diamond, relationStyles[view.HeldByBand].fill), relationStyles[view.HeldByBand].colour, "held by band", "Past enter but not past leave. It stays seen only because it was on the tick before."},
		{legendMark(display.Diamond, relationStyles[view.Unseen].fill), relationStyles[view.Unseen].colour, "not seen", "The blue player's client would not be told of it."},
		{legendMark(display.Round, display.Hollow), assets.Finding, "finding", "The events and brute force disagree. A ghost is entered and should not be; a miss is the reverse."},
	}
	extentLegend = legendItem{legendMark(display.Square, display.Hollow), assets.Extent, "extent", "An entity's shape from above. Distance runs to its edge, and it widens that entity's range."}
	wallLegend   = legendItem{legendMark(display.Bar, display.Filled), assets.Wall, "wall or block", "It stops pawns, and sight too unless it is dashed. The dark wedge behind it is what it hides."}
	doorLegend   = legendItem{legendMark(display.Bar, display.Filled), assets.Door, "door", "Solid when shut, and dotted when open. Click one to switch it."}
)

// legendItems leaves out walls, doors and extents if the world has none.
func legendItems(snap *view.Snapshot) (items []legendItem) {
	has := func(kinds ...world.ObstacleKind) bool {
		return slices.ContainsFunc(snap.World.Obstacles, func(o world.Obstacle) bool { return slices.Contains(kinds, o.Kind) })
	}
	if has(world.Wall, world.Block) {
		items = append(items, wallLegend)
	}
	if has(world.Door) {
		items = append(items, doorLegend)
	}
	if slices.ContainsFunc(snap.World.Bodies, func(b world.Body) bool { return b.ExtentCm > 0 }) {
		items = append(items, extentLegend)
	}
	return append(items, entityLegend...)
}

func drawLegend(dc *widget.Context, r display.Rect) {
	x := r.Max.X - widget.Margin
	for _, item := range slices.Backward(legendItems(dc.Snapshot)) {
		end := x
		if x-dc.TextWidth(item.name, display.Small)-14 < r.Min.X {
			return
		}
		x = dc.TextRight(item.name, display.V(x, r.Centre().Y), display.Small, assets.Muted) - 10
		dc.Mark(item.mark, display.V(x, r.Centre().Y), item.colour)
		dc.Tooltip(display.R(x-6, r.Min.Y, end-x+6, r.Height()), item.tip)
		x -= 20
	}
}
