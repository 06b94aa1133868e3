package nav

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
)

// The smallest cell is a little wider than the pawn's radius, within these limits.
const minCellCm, maxCellCm = 25, 64

// graph holds the positions where one Agent can stand, and the walks between them. It grows as
// searches visit new places. It is built with every door open, so it stays valid when a door changes.
//
// The index of a node depends on the order of earlier searches, so no result may depend on an index.
type graph struct {
	scene    Scene
	agent    Agent
	collider *collider
	cellCm   float64 // the width of the smallest cell

	cells []cell // the root is first
	nodes []node
	edges []edge
	bends []geom.Vec

	searches uint32 // how many have started

	// These buffers are reused.
	queue      queue
	neighbours []int32
	path       []geom.Vec
}

type node struct {
	at                 geom.Vec
	cell               int32
	firstEdge, endEdge int32 // a range of graph.edges

	// These fields are valid only during the search that has the number in search.
	search uint32
	cost   float64 // of the best known path from the start
	parent int32
	edge   int32 // from the parent, if there is a parent
	closed bool
}

const notExpanded = -1

type edge struct {
	to     int32
	length float32

	firstBend int32 // its bends are consecutive in graph.bends
	bendCount uint8
	reversed  bool // they are in the order of the opposite edge

	nearDoor bool // a search must test it again, with the doors as they are
}

func newGraph(scene Scene, agent Agent) *graph {
	c := newCollider(scene, agent)
	return &graph{
		scene: scene, agent: agent, collider: c, cells: []cell{rootCell},
		cellCm: min(max(math.Round(1.5*c.inner), minCellCm), maxCellCm),
	}
}

// size estimates the graph's memory, as a number of nodes.
func (g *graph) size() int { return len(g.nodes) + 8*len(g.collider.sections) }

// edgesOf returns the range of the edges from a node. It finds them first if necessary, which may move g.nodes.
func (g *graph) edgesOf(from int32) (first, end int32) {
	if g.nodes[from].firstEdge == notExpanded {
		first := len(g.edges)
		g.neighbours = g.appendNodes(g.neighbours[:0], 0, g.cells[g.nodes[from].cell])
		for _, to := range g.neighbours {
			if e, ok := g.findEdge(from, to); ok {
				g.edges = append(g.edges, e)
			}
		}
		g.nodes[from].firstEdge, g.nodes[from].endEdge = int32(first), int32(len(g.edges))
	}
	return g.nodes[from].firstEdge, g.nodes[from].endEdge
}

func (g *graph) findEdge(from, to int32) (edge, bool) {
	a, b, c := &g.nodes[from], &g.nodes[to], g.collider
	if b.firstEdge != notExpanded { // edges are symmetric, so the other node has the answer
		back := g.edges[b.firstEdge:b.endEdge]
		i := slices.IndexFunc(back, func(e edge) bool { return e.to == from })
		if i < 0 {
			return edge{}, false
		}
		e := back[i]
		e.to, e.reversed = to, !e.reversed
		return e, true
	}
	if from == to || a.at.Flat() == b.at.Flat() && a.at.Z != b.at.Z {
		return edge{}, false
	}
	var ok bool
	if g.path, ok = c.connect(g.path[:0], a.at, b.at); !ok {
		return edge{}, false
	}
	g.bends = append(g.bends, g.path...)
	// The edge must be the same from both ends, so it is measured from its midpoint.
	middle, length := a.at.Add(b.at).Scale(0.5), b.at.Sub(a.at).Len()
	return edge{
		to: to, length: float32(length), firstBend: int32(len(g.bends) - len(g.path)), bendCount: uint8(len(g.path)),
		nearDoor: c.doors.anyWithin(middle, middle, length/2+float64(4*(c.outer+cornerGap))),
	}, true
}
