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
		{legendMark(display.Diamond, relationStyles[view.Seen].fill), relationStyles[view.Seen].colour, "seen", "The observer (the blue player) sees this entity."},
		{legendMark(display.Diamond, relationStyles[view.HeldByBand].fill), relationStyles[view.HeldByBand].colour, "held by band", "This entity stays visible only because it was visible on the previous tick (hysteresis). It is past the enter radius, or a nearer entity is waiting for its place under the cap."},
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
		if item.name == "held by band" && snap.Server != nil && !snap.Server.HasBand {
			continue
		}
		if other, ok := serverLegend[item.name]; ok && snap.Server != nil {
			item.name, item.tip = other.name, other.tip
		}
		items = append(items, item)
	}
	return items
}

// legend is one row of entries, aligned to the right.
type legend struct {
	items []legendItem
	row   display.Rect // just wide enough for the items
}

const legendMarkWidth, legendGap = 16, 14

// layOutLegend leaves out the first items if they do not all fit in r.
func layOutLegend(dc *widget.Context, r display.Rect, items []legendItem) legend {
	r.Max.X -= widget.Margin
	left := r.Max.X + legendGap
	for i, item := range slices.Backward(items) {
		width := legendMarkWidth + dc.TextWidth(item.name, display.Small) + legendGap
		if left-width < r.Min.X {
			items = items[i+1:]
			break
		}
		left -= width
	}
	r.Min.X = left
	return legend{items, r}
}

// layOutSceneLegend lays out the entries for the scene's teams and relevancy rules. They go at the
// bottom of the canvas, between the scale bar and the gauge.
func layOutSceneLegend(dc *widget.Context, canvas display.Rect) legend {
	var items []legendItem
	if dc.Layers[view.LayerTeams] {
		items = teamLegend(dc.Snapshot)
	}
	if dc.Layers[view.LayerRules] {
		items = append(items, relevancyLegend(dc.Snapshot)...)
	}
	canvas.CutLeft(140)
	if dc.Snapshot.World.Level != nil {
		canvas.CutRight(24)
	}
	return layOutLegend(dc, canvas.CutBottom(LegendHeight), items)
}

func (l legend) draw(dc *widget.Context) {
	if len(l.items) == 0 {
		return
	}
	dc.FillRounded(display.R(l.row.Min.X-6, l.row.Min.Y, l.row.Width()+12, l.row.Height()), 4, assets.Background)
	for _, item := range l.items {
		area := l.row.CutLeft(legendMarkWidth + dc.TextWidth(item.name, display.Small))
		l.row.CutLeft(legendGap)
		dc.Mark(item.mark, display.V(area.Min.X+6, area.Centre().Y), item.colour)
		dc.Text(item.name, display.V(area.Min.X+legendMarkWidth, area.Centre().Y), display.Small, assets.Muted)
		dc.Tooltip(area, item.tip)
	}
}
