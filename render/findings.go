package render

import (
	"fmt"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// standingFindings rings the subject of every finding that stands. Those of the observer
// also get a line, a label, and the cell that the stale replica held.
func (c *canvas) standingFindings() {
	const few = 12
	ringed := map[world.Slot]bool{}
	for i := range c.m.Findings {
		f := &c.m.Findings[i]
		if !c.showsFinding(f) {
			continue
		}
		from := c.at(f.Pair.Observer)
		to := c.at(f.Pair.Subject)
		own := f.Pair.Observer == c.m.Observer
		own = own || f.Layer == world.LayerSolver
		pen := display.Pen{Color: assets.Finding, Width: 1.4, Dash: 7, Gap: 5}
		if !own {
			pen.Color, pen.Width = assets.Fade(pen.Color, 0.55), 1
		}
		if own || len(c.m.Findings) <= few {
			c.Line(from, to, pen)
		}
		pen.Dash, pen.Gap = 3, 2.5
		if own || !ringed[f.Pair.Subject] {
			c.Circle(to, 11, pen)
		}
		ringed[f.Pair.Subject] = true
		if own {
			c.labels.add(label{at: to, gap: 12, owner: f.Subject, sides: []side{east, north, south, west}, priority: forFindings,
				ink: assets.Finding, text: c.Truncate(f.Subject, display.Small, longestName) + ": " + describe(f), detail: duration(f)})
			if f.Subject == c.m.Focus.Subject || len(c.m.Findings) <= 2 {
				c.stale(f)
			}
		}
	}
}

// showsFinding hides one whose cause is a step still to come.
func (c *canvas) showsFinding(f *oracle.Finding) bool {
	return c.Layers[view.LayerFindings] && c.m.Shows(&c.m.World.Bodies[f.Pair.Subject]) && (c.taken == 0 || c.taken >= c.m.CauseStep(f))
}

// joined reports whether a finding's line already joins a pair.
func (c *canvas) joined(pair world.Pair) bool {
	return slices.ContainsFunc(c.m.Findings, func(f oracle.Finding) bool { return f.Pair == pair && c.showsFinding(&f) })
}

func (c *canvas) stale(f *oracle.Finding) {
	stale := f.Race.Stale
	if !f.Race.Happened() || !stale.From.Present || c.taken > 0 && c.taken != c.m.CauseStep(f) {
		return
	}
	cell := c.square(stale.From.Cell, 0)
	c.Fill(cell, assets.Fade(assets.Finding, 0.1))
	c.Outline(cell.Corners(), display.Pen{Color: assets.Fade(assets.Finding, 0.7), Width: 1})
	c.labels.add(label{at: cell.Centre(), gap: cell.Width() / 2, sides: []side{south, north, west, east}, priority: forFindings, ink: assets.Finding,
		owner: "stale " + c.m.ID(stale.Entity), text: fmt.Sprintf("worker %d still had %s here", f.Race.Late.Worker, c.m.ID(stale.Entity)), detail: fmt.Sprint("on tick ", f.From)})
}

// describe names a finding's kind as people say it: "range duplicate enter".
func describe(f *oracle.Finding) string {
	return f.Layer.String() + " " + strings.ReplaceAll(f.Kind.String(), "-", " ")
}

func duration(f *oracle.Finding) string {
	if !f.Kind.Lasting() {
		return ""
	}
	text := "for " + textfmt.Count(f.Ticks, "tick")
	if f.Tolerated {
		text += ", tolerated"
	}
	return text
}
