package canvas

import (
	"fmt"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// drawReplica draws a worker's replica over the true state. It draws only the differences, so
// that they stand out.
func drawReplica(c *canvas) (caption string) {
	const labelled = 4
	replica := c.Replica()
	worker, stale := replica.Worker, replica.Unapplied
	for _, r := range stale {
		if !r.From.Present || r.From.Region != c.snap.Region {
			continue
		}
		cell, name := c.cellSquare(r.From.Cell, 0), c.snap.ID(r.Entity)
		c.Fill(cell, assets.Fade(assets.Text, 0.07))
		c.Outline(cell.Corners(), display.Pen{Color: assets.Fade(assets.Text, 0.6), Width: 1, Dash: 4, Gap: 3})
		c.Mark(display.Mark{Shape: shapeOf(&c.snap.World.Bodies[r.Entity]), Style: display.Hollow, Radius: 5}, cell.Centre(), assets.Text)
		if c.snap.Shows(&c.snap.World.Bodies[r.Entity]) {
			c.Line(cell.Centre(), c.position(r.Entity), display.Pen{Color: assets.Fade(assets.Text, 0.6), Width: 1, Dash: 2, Gap: 3})
		}
		if len(stale) <= labelled || r.Entity == c.snap.Subject || r.Entity == c.snap.Observer {
			c.labels.add(label{at: cell.Centre(), gap: cell.Width() / 2, sides: []side{south, north, east, west}, owner: "stale " + name,
				priority: priorityFocus, colour: assets.Text, text: fmt.Sprintf("worker %d has %s here", worker, name)})
		}
	}
	if c.stepsTaken > 0 {
		drawWorkerStep(c, c.snap.Workers.Steps[c.stepsTaken-1])
	}
	return replicaCaption(c, replica)
}

// drawWorkerStep draws the move that a step processes, and the events that the step fires.
func drawWorkerStep(c *canvas, s ranges.Step) {
	for _, r := range c.snap.Workers.Relocations {
		if r.Entity == s.Entity && r.Channel == s.Channel && r.To.Present && r.To.Region == c.snap.Region {
			to := c.cellSquare(r.To.Cell, 0)
			c.Outline(to.Corners(), display.Pen{Color: assets.Text, Width: 1.5})
			if r.From.Present {
				from := c.cellSquare(r.From.Cell, 0).Centre()
				c.arrowToMark(from, c.position(r.Entity), display.Pen{Color: assets.Text, Width: 1.5})
			}
		}
	}
	events, _ := c.snap.Workers.Fired(c.stepsTaken)
	for _, e := range events {
		if !c.snap.Shows(&c.snap.World.Bodies[e.Subject]) {
			continue
		}
		from := c.position(e.Observer)
		to := c.position(e.Subject)
		colour := assets.Seen
		shape := display.Up
		if e.Transition == world.Leave {
			colour, shape = assets.Muted, display.Down
		}
		const limit = 6 // with more events than this, only the focused pair gets a line
		at := to.Sub(display.V(0, 10))
		if len(events) <= limit || e.Pair == (world.Pair{Observer: c.snap.Observer, Subject: c.snap.Subject}) {
			if !c.hasFindingLine(e.Pair) {
				c.Line(from, to, display.Pen{Color: colour, Width: 1.5})
			}
			at = from.Add(to).Mul(0.5)
		} else if e.Subject == s.Entity {
			at = from.Sub(display.V(0, 10))
		}
		c.Mark(display.Mark{Shape: shape, Radius: 4}, at, colour)
	}
}

// replicaCaption describes the last step, and lists the moves that the replica has not
// applied.
func replicaCaption(c *canvas, replica view.Replica) string {
	worker, synced, stale := replica.Worker, replica.SyncIndex, replica.Unapplied
	text := fmt.Sprintf("At the end of a tick, worker %d's replica matches the true state.%s", worker, c.Hint(" Press < or > to step through the tick."))
	if c.stepsTaken > 0 {
		// List the focused pair first, because its stale read is the one that the user is looking for.
		rank := func(r ranges.Relocation) int {
			if r.Entity == c.snap.Subject || r.Entity == c.snap.Observer {
				return 0
			}
			return 1
		}
		slices.SortStableFunc(stale, func(a, b ranges.Relocation) int { return rank(a) - rank(b) })
		text = fmt.Sprintf("%s\nWorker %d has synced to #%d, and is missing %s.", c.snap.DescribeStep(c.stepsTaken), worker, synced,
			view.ListFew(stale, "no other move", func(r ranges.Relocation) string { return fmt.Sprintf("%s's move (#%d)", c.snap.ID(r.Entity), r.Index) }))
	}
	return text
}
