package canvas

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// A team's badge is a small mark beside an entity's marker. Each team has a different shape or
// fill, so the colour is only a help. Teams past the last shape have no badge.
var (
	badgeShapes  = []display.Shape{display.Up, display.Square, display.Down, display.Bar, display.Right, display.Left}
	badgeColours = []color.NRGBA{assets.Door, assets.Extent, assets.Text, assets.Player}

	// A team that is named after a colour gets the nearest colour of the palette.
	namedColours = map[string]color.NRGBA{"red": assets.Extent, "blue": assets.Player, "green": assets.Seen, "yellow": assets.Door}
)

// teamLegend returns the badges of the first teams in snap.Teams, in the same order.
func teamLegend(snap *view.Snapshot) (items []legendItem) {
	for i, team := range snap.Teams[:min(len(snap.Teams), 2*len(badgeShapes))] {
		fill := []display.FillStyle{display.Filled, display.Hollow}[i/len(badgeShapes)]
		items = append(items, legendItem{
			display.Mark{Shape: badgeShapes[i%len(badgeShapes)], Style: fill, Radius: 4},
			cmp.Or(namedColours[strings.ToLower(team)], badgeColours[i%len(badgeColours)]),
			"team " + team, "An entity with this badge beside its marker is in team " + team + ".",
		})
	}
	return items
}

// drawBadges draws each entity's badge at the upper right of its marker, which has the given radius.
func drawBadges(c *canvas, entities []world.Slot, radius float64) {
	badges := teamLegend(c.snap)
	for _, s := range entities {
		if i, found := slices.BinarySearch(c.snap.Teams, c.snap.World.Entities[s].Team); found && i < len(badges) {
			mark, offset := badges[i].mark, radius+3
			mark.Radius = radius * 0.7
			if s == c.snap.Observer || s == c.snap.Selected {
				offset = 12 // outside the highlight
			}
			c.Mark(mark, c.position(s).Add(display.V(offset, -offset)), badges[i].colour)
		}
	}
}
