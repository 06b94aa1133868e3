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
		{legendMark(display.Round, display.Filled), assets.Muted, "player", "A player has a client, and only players observe. Click a player to make it the observer."},
		{legendMark(display.Diamond, display.Filled), assets.Muted, "other", "An entity that has no client. Point at an entity to learn why the observer sees it or not."},
		{legendMark(display.Diamond, relationStyles[view.Seen].fill), relationStyles[view.Seen].colour, "seen", "The observer (the blue player) sees this entity, which is within the enter radius."},
		{legendMark(display.Diamond, relationStyles[view.HeldByBand].fill), relationStyles[view.HeldByBand].colour, "held by band", "This entity is between the enter and leave radii. It stays visible only because it was visible on the previous tick (hysteresis)."},
		{legendMark(display.Diamond, relationStyles[view.Unseen].fill), relationStyles[view.Unseen].colour, "not seen", "The observer's client would not be told about this entity."},
		{legendMark(display.Round, display.Hollow), assets.Finding, "finding", "The events disagree with a brute-force check. A ghost is a pair that is entered but should not be. A miss is a pair that should be entered but is not."},
	}
	// serverLegend replaces the names and tips of entityLegend, where the picture shows a server's own events.
	serverLegend = map[string]legendItem{
		"seen":     {name: "seen, says the server", tip: "The server's last event for the observer (the blue player) and this entity was an Enter."},
		"not seen": {name: "not seen", tip: "The server has sent the observer no Enter for this entity, or has sent a Leave since."},
		"finding":  {name: "finding", tip: "The server's events disagree with the rule. A ghost is a pair that is entered but should not be. A miss is a pair that should be entered but is not."},
	}
	extentLegend = legendItem{legendMark(display.Square, display.Hollow), assets.Extent, "extent", "An entity's shape, seen from above. Distance is measured to the edge of the shape, so a large entity is in range from farther away."}
	wallLegend   = legendItem{legendMark(display.Bar, display.Filled), assets.Wall, "wall or block", "A wall or block stops pawns. It also blocks sight, unless it is dashed. The dark area behind it is hidden from the observer."}
	doorLegend   = legendItem{legendMark(display.Bar, display.Filled), assets.Door, "door", "A shut door is solid, and an open door is dotted. Click a door to open or shut it."}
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
	for _, item := range entityLegend {
		if other, ok := serverLegend[item.name]; ok && snap.Server != nil {
			item.name, item.tip = other.name, other.tip
		}
		items = append(items, item)
	}
	return items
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
