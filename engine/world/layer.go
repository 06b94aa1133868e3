package world

// Layer is a stage of the pipeline in which a bug can be found.
type Layer uint8

// The layers, in the order that a tick passes through them.
const (
	LayerSolver Layer = iota
	LayerRange
	LayerAOI
	LayerClient
	LayerReported // the events that a server reported in its log
)

func (l Layer) String() string { return [...]string{"solver", "range", "aoi", "client", "reported"}[l] }
