package canvas

import (
	"slices"

	"aoiviz/engine/world"
	"aoiviz/internal/view"
)

// layer is one pass over a viewport.
type layer struct {
	draw func(*canvas)
	when []condition // the layer is drawn only if all of these are true
}

type condition func(*canvas) bool

// layers is in drawing order: a later layer covers an earlier one. To add a layer, write
// its function and add a row. To let the user switch it off, add a [view.Layer] as well.
var layers = []layer{
	{drawMap, nil},
	{drawTerrain, nil},
	{drawCells, []condition{on(view.LayerCells)}},
	{drawRange, []condition{on(view.LayerRange), observing, simulated}},
	{drawShadows, []condition{on(view.LayerSight), observing}},
	{drawOverlays, nil},
	{drawRings, []condition{on(view.LayerRings), observing, simulated}},
	{drawRule, []condition{on(view.LayerRings), observing, reported}},
	{drawOwnRanges, []condition{on(view.LayerRules), observing, simulated}},
	{drawRuleOwnRanges, []condition{on(view.LayerRules), observing, reported}},
	{drawCap, []condition{on(view.LayerRules), observing}},
	{drawObstacles, nil},
	{drawBlockingPart, []condition{on(view.LayerSight), observing}},
	{drawExtents, []condition{on(view.LayerExtents)}},
	{drawLinks, []condition{on(view.LayerLinks), observing}},
	{drawParents, []condition{on(view.LayerRules), observing, usesProperties}},
	{drawViewpoints, []condition{on(view.LayerRules), observing}},
	{drawAlways, []condition{on(view.LayerRules), observing}},
	{drawMode, nil},
	{drawFindings, []condition{on(view.LayerFindings)}},
	{drawDespawned, []condition{on(view.LayerFindings), observing, reported}},
	{drawPairLine, []condition{observing}},
	{drawObserverPointer, []condition{observing}},
	{drawAttacks, nil},
	{drawRoutes, nil},
	{drawEntities, nil},
	{drawDestination, nil},
	{drawScaleBar, nil},
	{drawGauge, nil},
	{drawHeading, nil},
	{drawCaption, nil},
	{drawLabels, []condition{on(view.LayerLabels)}},
}

// on returns the condition that the user has not switched a layer off.
func on(l view.Layer) condition { return func(c *canvas) bool { return c.Layers[l] } }

// observing reports whether the viewport shows what an observer sees.
func observing(c *canvas) bool {
	return c.snap.Observer != world.Nobody && !c.snap.Focus.TraceSolver && c.snap.Shows(&c.snap.World.Bodies[c.snap.Observer])
}

// reported reports whether the viewport shows what a log's own server did.
func reported(c *canvas) bool { return c.snap.Server != nil }

// simulated reports whether the viewport shows what aoiviz's own stages did.
func simulated(c *canvas) bool { return !reported(c) }

func usesProperties(c *canvas) bool { return c.snap.UsesProperties() }

func (c *canvas) drawLayers() {
	if c.viewport.Empty() {
		return
	}
	c.Clip(c.viewport)
	for _, l := range layers {
		if !slices.ContainsFunc(l.when, func(holds condition) bool { return !holds(c) }) {
			l.draw(c)
		}
	}
}

// drawMode draws what the [view.Mode] puts over the true state, and sets its caption.
func drawMode(c *canvas) {
	_, showsWorker := c.Mode.Worker()
	switch {
	case c.snap.Focus.TraceSolver:
		c.caption = drawPawn(c)
	case c.run != c.Comparison && (c.stepsTaken > 0 || showsWorker):
		c.caption = drawReplica(c)
	case reported(c) && c.snap.Server.Pair != nil:
		c.caption = c.snap.Server.Pair.ServerSays() + " " + c.snap.Server.Pair.RuleSays()
	case c.Mode == view.ModeClient:
		c.caption = drawClient(c)
	}
}
