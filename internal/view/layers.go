package view

// Layer is a part of the canvas that the user can switch off.
type Layer uint8

// The layers.
const (
	LayerCells Layer = iota
	LayerRange
	LayerRings
	LayerExtents
	LayerSight
	LayerLinks
	LayerRules
	LayerTeams
	LayerFindings
	LayerLabels
	layerCount
)

var layerText = [layerCount]struct{ key, title, help string }{
	LayerCells:    {"cells", "cells", "The grid. Range events fire only when an entity crosses a grid line."},
	LayerRange:    {"range", "observable range", "The dotted square. Entities in these cells are the observer's candidates."},
	LayerRings:    {"rings", "rings and band", "A subject appears when it comes inside the blue ring, and disappears when it goes outside the amber ring."},
	LayerExtents:  {"extents", "extents", "The shapes of entities, in pink. Distance is measured to the edge of a shape."},
	LayerSight:    {"sight", "sight and shadows", "The areas that walls, shut doors, blocks and the level hide from the observer, and the rays that they stop."},
	LayerLinks:    {"links", "links", "A line to each entity that the observer sees, from the viewpoint that sees it."},
	LayerRules:    {"rules", "relevancy rules", "Viewpoints, the own ranges of subjects, subjects that are always seen, the cap's cut-off, and children with their parents."},
	LayerTeams:    {"teams", "teams", "A badge beside each entity that is in a team."},
	LayerFindings: {"findings", "ghosts and misses", "The findings that are open on this tick, in orange."},
	LayerLabels:   {"labels", "labels", "Names and numbers on the canvas."},
}

// String returns the Layer's name in the window.
func (l Layer) String() string { return layerText[l].title }

// Key returns the Layer's name on the command line.
func (l Layer) Key() string { return layerText[l].key }

// Help returns the Layer's tooltip.
func (l Layer) Help() string { return layerText[l].help }

// Layers says, for each Layer, whether it is shown.
type Layers [layerCount]bool

// LayerKeys returns the Key of each Layer, in order.
func LayerKeys() (keys []string) {
	for l := range layerCount {
		keys = append(keys, l.Key())
	}
	return keys
}

// AllLayers returns Layers with every Layer shown.
func AllLayers() (all Layers) {
	for l := range all {
		all[l] = true
	}
	return all
}
