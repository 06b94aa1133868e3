package ranges

import (
	"maps"

	"aoiviz/engine/world"
)

// instanceNumbers gives each instance a number, because a grid compares numbers and not names.
type instanceNumbers struct {
	byName map[string]int32
	last   int32
}

// number returns the number of an instance. The default instance has the number 0.
func (n *instanceNumbers) number(name string) int32 {
	if name == "" {
		return 0
	}
	if n.byName == nil {
		n.byName = map[string]int32{}
	}
	if n.byName[name] == 0 {
		n.last++
		n.byName[name] = n.last
	}
	return n.byName[name]
}

// prune forgets the empty instances once there are many. Without it, a server that keeps opening new
// dungeons would use more and more memory.
func (n *instanceNumbers) prune(w *world.World) {
	if len(n.byName) <= 2*len(w.Bodies) {
		return
	}
	inUse := map[string]int32{}
	for s := range w.Bodies {
		if name := w.Entities[s].Instance; name != "" && w.Bodies[s].Alive {
			inUse[name] = n.byName[name]
		}
	}
	n.byName = inUse
}

func (n *instanceNumbers) clone() instanceNumbers {
	return instanceNumbers{maps.Clone(n.byName), n.last}
}
