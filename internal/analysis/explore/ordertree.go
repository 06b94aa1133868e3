package explore

import (
	"slices"

	"aoiviz/engine/ranges"
)

// orderTree walks the tree of a tick's orders depth first, by running the tick
// again for each leaf.
//
// It prunes with sleep sets, a form of partial-order reduction. Once every order that begins with a step has been
// tried, that step sleeps in the sibling branches for as long as the steps
// taken commute with it: running it there would only repeat one of those orders.
type orderTree struct {
	channel   ranges.Channel // the channel whose orders are walked; any other channel runs in one fixed order
	prune     bool
	path      []choice
	depth     int
	redundant bool // this run met a point where every step was asleep
}

type choice struct {
	runnable, asleep []ranges.Pending
	taken            ranges.Pending
}

func (o *orderTree) choose(runnable []ranges.Pending) (worker int) {
	if runnable[0].Channel != o.channel {
		return runnable[0].Worker
	}
	if o.depth == len(o.path) && !o.redundant {
		o.redundant = !o.extend(runnable)
	}
	if o.redundant {
		return runnable[0].Worker // any order will do to finish the tick
	}
	o.depth++
	return o.path[o.depth-1].taken.Worker
}

func (o *orderTree) extend(runnable []ranges.Pending) bool {
	c := choice{runnable: slices.Clone(runnable)}
	if o.depth > 0 {
		parent := &o.path[o.depth-1]
		for _, p := range parent.asleep {
			if o.prune && p.Kind.Commutes(parent.taken.Kind) {
				c.asleep = append(c.asleep, p)
			}
		}
		// Staying with a worker gives the order that is easiest to read.
		if i := slices.IndexFunc(c.runnable, func(p ranges.Pending) bool { return p.Worker == parent.taken.Worker }); i > 0 {
			c.runnable[0], c.runnable[i] = c.runnable[i], c.runnable[0]
		}
	}
	if !c.takeNext() {
		return false
	}
	o.path = append(o.path, c)
	return true
}

func (c *choice) takeNext() bool {
	i := slices.IndexFunc(c.runnable, func(p ranges.Pending) bool { return !slices.Contains(c.asleep, p) })
	if i >= 0 {
		c.taken = c.runnable[i]
	}
	return i >= 0
}

// backtrack prepares the next order, and reports false if there is none.
func (o *orderTree) backtrack() bool {
	o.depth, o.redundant = 0, false
	for ; len(o.path) > 0; o.path = o.path[:len(o.path)-1] {
		c := &o.path[len(o.path)-1]
		if c.asleep = append(c.asleep, c.taken); c.takeNext() {
			return true
		}
	}
	return false
}
