package canvas

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// The frames that a relevancy rule puts around an entity's marker, with their legend entries.
var (
	viewpointLegend = legendItem{display.Mark{Shape: display.Square, Style: display.Hollow, Radius: 10}, assets.Player, "viewpoint",
		"The observer also sees from this entity, which is one of its eyes or an ally that shares its vision. A dotted line joins the two."}
	alwaysLegend = legendItem{display.Mark{Shape: display.Diamond, Style: display.Hollow, Radius: 10}, assets.Seen, "always seen",
		"The observer sees this entity at any distance and through walls. The line to it is dashed."}
	overCapLegend = legendItem{display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 9}, assets.Door, "over the cap",
		"This entity passes every other stage, but nearer entities have taken all the places. The dotted ring goes through the farthest entity that has a place."}
)

var (
	ownRangeLegend = legendItem{legendMark(display.Round, display.Hollow), assets.Extent, "own range",
		"An entity with seen_within appears when the observer comes inside its dashed ring. The observer's enter ring does not apply to it."}
	parentLegend = legendItem{legendMark(display.Square, display.Filled), assets.Fade(assets.Text, 0.35), "child and parent",
		"A child is joined to its parent. The child is seen when its parent is seen, at any distance."}
	xrayLegend = legendItem{legendMark(display.Bar, display.Hollow), assets.Player, "xray, so no shadows",
		"The observer sees through walls, doors, blocks and the level."}
)

// relevancyLegend has an entry for each rule that applies to the observer.
func relevancyLegend(snap *view.Snapshot) (items []legendItem) {
	if snap.Observer == world.Nobody {
		return nil
	}
	add := func(applies bool, item legendItem) {
		if applies {
			item.mark.Radius = 5
			items = append(items, item)
		}
	}
	r := &snap.Relevancy
	add(len(r.Viewpoints) > 1, viewpointLegend)
	add(len(r.OwnRanges) > 0 && snap.Server == nil, ownRangeLegend)
	add(len(r.OwnRanges) > 0 && snap.Server != nil, ruleOwnRangeLegend)
	add(len(r.Always) > 0, alwaysLegend)
	add(r.Cap > 0, overCapLegend)
	add(snap.UsesProperties() && len(snap.World.Children()) > 0, parentLegend)
	add(snap.UsesProperties() && snap.World.Entities[snap.Observer].XRay, xrayLegend)
	return items
}

// frame draws the mark of a legend entry around an entity's marker.
func (c *canvas) frame(s world.Slot, item legendItem) { c.Mark(item.mark, c.position(s), item.colour) }

// drawViewpoints joins the observer to each other entity that it sees from.
func drawViewpoints(c *canvas) {
	const maxLines = 16
	others := c.snap.Relevancy.Viewpoints[1:]
	for _, v := range others {
		if len(others) <= maxLines {
			c.Line(c.position(c.snap.Observer), c.position(v), display.Pen{Color: assets.Player, Width: 1.6, Dash: 2, Gap: 5})
		}
		c.frame(v, viewpointLegend)
	}
}

func drawAlways(c *canvas) {
	for _, s := range c.snap.Relevancy.Always {
		c.frame(s, alwaysLegend)
	}
}

// maxOverCap is how many of the subjects that the cap hides are marked, starting with the next in line.
const maxOverCap = 5

// drawCap draws the cut-off around each viewpoint, and marks the subjects that just missed a place.
func drawCap(c *canvas) {
	r := &c.snap.Relevancy
	if len(r.OverCap) == 0 {
		return
	}
	radius := r.CutOffCm * c.Camera.PointsPerCm
	for _, v := range r.Viewpoints {
		if v == c.snap.Observer || r.CutOffCm <= float64(c.snap.Limits(world.Pair{Observer: v, Subject: world.Nobody}).LeaveCm) {
			c.ring(c.position(v), radius, display.Pen{Color: assets.Fade(overCapLegend.colour, 0.8), Width: 1.4, Dash: 2, Gap: 4})
		}
	}
	c.labelRing(c.position(c.snap.Observer), radius, outside, label{owner: "cap ring", leader: true, colour: overCapLegend.colour,
		text: fmt.Sprintf("cap of %d, cut off at %s", r.Cap, textfmt.Distance(r.CutOffCm))})
	for _, s := range r.OverCap[:min(len(r.OverCap), maxOverCap)] {
		c.frame(s, overCapLegend)
	}
}

// fewOwnRanges picks the own ranges to draw: that of the focused subject, and those of the few other
// subjects that are nearest to their limits.
func (c *canvas) fewOwnRanges(rangeCm func(world.Slot) int32) []world.Slot {
	const few = 4
	gapCm := func(s world.Slot) float64 {
		if s == c.snap.Subject || s == c.snap.Selected {
			return -1
		}
		return math.Abs(c.snap.DistanceCm(world.Pair{Observer: c.snap.Observer, Subject: s}) - float64(rangeCm(s)))
	}
	subjects := slices.SortedStableFunc(slices.Values(c.snap.Relevancy.OwnRanges), func(a, b world.Slot) int { return cmp.Compare(gapCm(a), gapCm(b)) })
	return subjects[:min(len(subjects), few)]
}

// drawOwnRanges draws the seen_within of a few subjects, round those subjects.
func drawOwnRanges(c *canvas) {
	for _, s := range c.fewOwnRanges(func(s world.Slot) int32 { return c.snap.World.Entities[s].SeenWithinCm }) {
		e := &c.snap.World.Entities[s]
		radiusCm := c.snap.GroundRadiusCm(world.Pair{Observer: c.snap.Observer, Subject: s}, e.SeenWithinCm)
		if radiusCm < 0 {
			continue
		}
		pen := display.Pen{Color: ownRangeLegend.colour, Width: 1.4, Dash: 10, Gap: 4}
		radius := (radiusCm + float64(e.Footprint.ExtentCm())) * c.Camera.PointsPerCm
		if e.Footprint.ExtentCm() == 0 || e.Footprint.Round() && !c.squareRule() {
			c.ring(c.position(s), radius, pen)
		} else {
			// A dash pattern starts again on each short edge, so leave out every fourth edge instead.
			for dash := range slices.Chunk(c.rangeOutline(s, radiusCm), 4) {
				for i := range dash[1:] {
					c.Line(dash[i], dash[i+1], display.Pen{Color: pen.Color, Width: pen.Width})
				}
			}
		}
		c.labelRing(c.position(s), radius, outside, label{owner: "own range of " + e.ID, colour: pen.Color,
			text: c.Truncate(e.ID, display.Small, maxNameWidth) + " is seen within " + textfmt.Metres(e.SeenWithinCm)})
	}
}

// rangeOutline returns a polygon of the points that are at one distance from a subject's
// footprint. It finds each point by bisection, so it works for any footprint and any shape of rule.
func (c *canvas) rangeOutline(s world.Slot, radiusCm float64) []display.Vec {
	points := make([]display.Vec, 128)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		low, high := 0.0, 2*(radiusCm+float64(c.snap.World.Bodies[s].ExtentCm))
		for high-low > 1 {
			if middle := (low + high) / 2; c.snap.GroundDistanceCm(s, int64(cos*middle), int64(sin*middle)) <= radiusCm {
				low = middle
			} else {
				high = middle
			}
		}
		points[i] = c.offset(c.position(s), cos*low, sin*low)
	}
	return points
}

// drawParents draws a rounded outline that holds a child and its parent. Where there are many
// children, it draws only those that the observer sees or that are in focus.
func drawParents(c *canvas) {
	const few, radius, perEnd = 24, 10, 8
	children, budget := c.snap.World.Children(), c.newOverdrawBudget()
	for _, child := range children {
		parent := c.snap.World.Parent(child)
		inFocus := child == c.snap.Subject || parent == c.snap.Subject || child == c.snap.Observer
		if !c.snap.Shows(&c.snap.World.Bodies[child]) || !c.snap.Shows(&c.snap.World.Bodies[parent]) ||
			len(children) > few && c.snap.Relations[child] == view.Unseen && !inFocus {
			continue
		}
		ends := [2]display.Vec{c.position(child), c.position(parent)}
		along := ends[0].Sub(ends[1])
		var outline []display.Vec
		for end, centre := range ends {
			for i := range perEnd + 1 {
				sin, cos := math.Sincos(math.Atan2(along.Y, along.X) + math.Pi*(float64(end)+float64(i)/perEnd-0.5))
				outline = append(outline, centre.Add(display.V(cos, sin).Mul(radius)))
			}
		}
		if budget.allows(display.Bounds(outline)) {
			c.Polygon(outline, assets.Fade(assets.Text, 0.14))
			c.Outline(outline, display.Pen{Color: parentLegend.colour, Width: 1})
		}
	}
}

// relevancyNotes returns a few words for the label of each entity that a rule singles out.
func (c *canvas) relevancyNotes() map[world.Slot]string {
	notes, r := map[world.Slot]string{}, &c.snap.Relevancy
	if !observing(c) || !c.Layers[view.LayerRules] || !usesProperties(c) {
		return notes
	}
	for _, s := range r.Always {
		notes[s] = "always seen"
	}
	for _, s := range c.snap.World.Children() {
		notes[s] = "on " + c.snap.ID(c.snap.World.Parent(s))
	}
	for _, s := range r.Viewpoints[1:] {
		notes[s] = c.snap.ID(c.snap.Observer) + " sees from here"
	}
	for i, s := range r.OverCap[:min(len(r.OverCap), maxOverCap)] {
		notes[s] = fmt.Sprint("rank ", r.Cap+i+1)
	}
	if c.snap.World.Entities[c.snap.Observer].XRay {
		notes[c.snap.Observer] = "xray"
	}
	return notes
}

// heightNote says how far an entity is above or below the observer, if the rule uses that.
func (c *canvas) heightNote(s world.Slot) string {
	if !observing(c) || !c.snap.HeightMatters() {
		return ""
	}
	riseCm := c.snap.RiseCm(world.Pair{Observer: c.snap.Observer, Subject: s})
	if math.Abs(riseCm) < 100 {
		return ""
	}
	return fmt.Sprintf("%.0f m %s", math.Abs(riseCm)/100, textfmt.Either(riseCm > 0, "above", "below"))
}
