package render

// Layer is a part of the canvas that can be switched off.
type Layer uint8

// The layers.
const (
	Cells Layer = iota
	Range
	Rings
	Extents
	Sight
	Links
	Findings
	Labels
	layerCount
)

func (l Layer) String() string {
	return [...]string{"cells", "observable range", "rings and band", "extents", "sight and shadows", "links", "ghosts and misses", "labels"}[l]
}

// Key is the Layer's name for a flag.
func (l Layer) Key() string {
	return [...]string{"cells", "range", "rings", "extents", "sight", "links", "findings", "labels"}[l]
}

// Layers says which are shown.
type Layers [layerCount]bool

// AllLayers returns every Layer, shown.
func AllLayers() (all Layers) {
	for l := range all {
		all[l] = true
	}
	return all
}
