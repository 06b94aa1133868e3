package nav

import (
	"slices"

	"aoiviz/engine/geom"
)

// noParent is the parent of a node that the pawn reaches straight from the start.
const noParent = -1

// search is one run of A*.
type search struct {
	*graph
	live        *collider // unlike the graph's collider, it knows which doors are shut
	start, goal geom.Vec
}

// run returns a path from the start to the goal, or else to the node that is nearest to the goal.
// It gives up after it has visited maxNodes nodes.
func (s *search) run(maxNodes int) ([]geom.Vec, Outcome) {
	if path, ok := s.live.connect([]geom.Vec{s.start}, s.start, s.goal); ok {
		return append(path, s.goal), Complete
	}
	s.searches++
	s.queue = s.queue[:0]
	for _, first := range s.nodesAround(s.start) {
		if at := s.nodes[first].at; s.connects(s.start, at) {
			s.relax(first, noParent, 0, at.Sub(s.start).Len())
		}
	}
	lastNodes := s.nodesAround(s.goal)
	nearest, least := int32(noParent), s.goal.Sub(s.start).Len()
	for len(s.queue) > 0 && maxNodes > 0 {
		current := s.queue.pop()
		n := &s.nodes[current]
		if n.closed {
			continue
		}
		n.closed = true
		maxNodes--
		if slices.Contains(lastNodes, current) && s.connects(n.at, s.goal) {
			path, _ := s.live.connect(s.pathTo(current), n.at, s.goal)
			return append(path, s.goal), Complete
		}
		if distance := s.goal.Sub(n.at).Len(); distance < least {
			nearest, least = current, distance
		}
		s.expand(current)
	}
	if maxNodes == 0 {
		return s.pathTo(nearest), SearchLimit
	}
	return s.pathTo(nearest), NoRoute
}

func (s *search) expand(current int32) {
	at, cost := s.nodes[current].at, s.nodes[current].cost
	first, end := s.edgesOf(current)
	for i := first; i < end; i++ {
		e := &s.edges[i]
		next, cost := &s.nodes[e.to], cost+float64(e.length)
		if next.search == s.searches && (next.closed || next.cost <= cost) {
			continue
		}
		if !e.nearDoor || s.connects(at, next.at) {
			s.relax(e.to, current, i, cost)
		}
	}
}

// relax records a better path to a node.
func (s *search) relax(to, parent, edge int32, cost float64) {
	n := &s.nodes[to]
	n.search, n.cost, n.parent, n.edge, n.closed = s.searches, cost, parent, edge, false
	s.queue.push(queued{cost + s.goal.Sub(n.at).Len(), to})
}

func (s *search) connects(a, b geom.Vec) (ok bool) {
	s.path, ok = s.live.connect(s.path[:0], a, b)
	return ok
}

// pathTo returns the path from the start to a node, with the bends of its edges.
func (s *search) pathTo(last int32) (path []geom.Vec) {
	for i := last; i != noParent; i = s.nodes[i].parent {
		n := &s.nodes[i]
		path = append(path, n.at)
		if n.parent == noParent {
			path, _ = s.live.connect(path, n.at, s.start)
		} else if e := &s.edges[n.edge]; e.nearDoor {
			path, _ = s.live.connect(path, n.at, s.nodes[n.parent].at)
		} else if path = append(path, s.bends[e.firstBend:][:e.bendCount]...); !e.reversed {
			slices.Reverse(path[len(path)-int(e.bendCount):]) // the path is built backwards
		}
	}
	path = append(path, s.start)
	slices.Reverse(path)
	return path
}
