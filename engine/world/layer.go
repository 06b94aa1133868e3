package world

// Layer is a stage of the chain that can go wrong.
type Layer uint8

// The layers, in the order that a tick passes through them.
const (
	LayerSolver Layer = iota
	LayerRange
	LayerAOI
	LayerClient
	LayerReported // a server's own log
)

func (l Layer) String() string { return [...]string{"solver", "range", "aoi", "client", "reported"}[l] }
