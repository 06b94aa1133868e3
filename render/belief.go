package render

import (
	"fmt"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// replica returns the worker whose belief is on show, and the moves that it
// lacks. A worker always lacks the move that it is making, so that is left out.
func (c *canvas) replica() (worker int, synced ranges.Index, stale []ranges.Relocation) {
	n, step := c.m.WorkerSteps(), ranges.Step{Entity: world.Nobody}
	if c.taken > 0 {
		n, step = c.taken, c.m.Workers.Steps[c.taken-1]
	}
	worker = step.Worker
	if w, ok := c.Mode.Worker(); ok {
		worker = w
	}
	synced = c.m.Workers.SyncIndex(step.Channel, worker, n)
	return worker, synced, slices.DeleteFunc(c.m.Workers.Unapplied(step.Channel, synced), func(r ranges.Relocation) bool {
		return r.Entity == step.Entity && worker == step.Worker
	})
}

// belief draws a replica over the truth: only where they differ, so that is
// what stands out.
func (c *canvas) belief() (caption string) {
	const labelled = 4
	worker, synced, stale := c.replica()
	for _, r := range stale {
		if !r.From.Present || r.From.Region != c.m.Region {
			continue
		}
		cell, name := c.square(r.From.Cell, 0), c.m.ID(r.Entity)
		c.Fill(cell, assets.Fade(assets.Text, 0.07))
		c.Outline(cell.Corners(), display.Pen{Color: assets.Fade(assets.Text, 0.6), Width: 1, Dash: 4, Gap: 3})
		c.Mark(display.Mark{Shape: formOf(&c.m.World.Bodies[r.Entity]), Style: display.Hollow, Radius: 5}, cell.Centre(), assets.Text)
		if c.m.Shows(&c.m.World.Bodies[r.Entity]) {
			c.Line(cell.Centre(), c.at(r.Entity), display.Pen{Color: assets.Fade(assets.Text, 0.6), Width: 1, Dash: 2, Gap: 3})
		}
		if len(stale) <= labelled || r.Entity == c.m.Subject || r.Entity == c.m.Observer {
			c.labels.add(label{at: cell.Centre(), gap: cell.Width() / 2, sides: []side{south, north, east, west}, owner: "stale " + name,
				priority: forFocus, ink: assets.Text, text: fmt.Sprintf("worker %d has %s here", worker, name)})
		}
	}
	if c.taken > 0 {
		c.step(c.m.Workers.Steps[c.taken-1])
	}
	return c.narrate(worker, synced, stale)
}

// step draws the move that a step serves, and the events that it fires.
func (c *canvas) step(s ranges.Step) {
	for _, r := range c.m.Workers.Relocations {
		if r.Entity == s.Entity && r.Channel == s.Channel && r.To.Present && r.To.Region == c.m.Region {
			to := c.square(r.To.Cell, 0)
			c.Outline(to.Corners(), display.Pen{Color: assets.Text, Width: 1.5})
			if r.From.Present {
				from := c.square(r.From.Cell, 0).Centre()
				c.arrow(from, c.at(r.Entity), display.Pen{Color: assets.Text, Width: 1.5})
			}
		}
	}
	events, _ := c.m.Workers.Fired(c.taken)
	for _, e := range events {
		if !c.m.Shows(&c.m.World.Bodies[e.Subject]) {
			continue
		}
		from := c.at(e.Observer)
		to := c.at(e.Subject)
		ink := assets.Seen
		form := display.Up
		if e.Transition == world.Leave {
			ink, form = assets.Muted, display.Down
		}
		const most = 6 // more lines than this would hide the one that matters
		at := to.Sub(display.V(0, 10))
		if len(events) <= most || e.Pair == (world.Pair{Observer: c.m.Observer, Subject: c.m.Subject}) {
			if !c.joined(e.Pair) {
				c.Line(from, to, display.Pen{Color: ink, Width: 1.5})
			}
			at = from.Add(to).Mul(0.5)
		} else if e.Subject == s.Entity {
			at = from.Sub(display.V(0, 10))
		}
		c.Mark(display.Mark{Shape: form, Radius: 4}, at, ink)
	}
}

// narrate says in words what the replica view shows.
func (c *canvas) narrate(worker int, synced ranges.Index, stale []ranges.Relocation) string {
	text := fmt.Sprintf("When a tick ends, worker %d's replica agrees with the truth. Press < or > to step inside one.", worker)
	if c.taken > 0 {
		// The pair in question first: its stale read is the one that matters.
		rank := func(r ranges.Relocation) int {
			if r.Entity == c.m.Subject || r.Entity == c.m.Observer {
				return 0
			}
			return 1
		}
		slices.SortStableFunc(stale, func(a, b ranges.Relocation) int { return rank(a) - rank(b) })
		text = fmt.Sprintf("%s\nWorker %d, at #%d, lacks %s.", c.m.DescribeStep(c.taken), worker, synced,
			view.ListFew(stale, "no other move", func(r ranges.Relocation) string { return fmt.Sprintf("%s's move (#%d)", c.m.ID(r.Entity), r.Index) }))
	}
	return text
}
