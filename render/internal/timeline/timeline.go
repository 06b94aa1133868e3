// Package timeline draws a whole run from left to right, as lanes of events and plots.
package timeline

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// timeline is the state of drawing the timeline once.
type timeline struct {
	*widget.Context
	track display.Rect
}

// Draw draws the timeline in r.
func Draw(dc *widget.Context, r display.Rect) {
	dc.Fill(r, assets.Panel)
	dc.Fill(display.R(r.Min.X, r.Min.Y, r.Width(), 1), assets.Raised)
	t := timeline{dc, TrackRect(r)}
	if t.track.Width() < 1 {
		return
	}
	area := r
	r.CutTop(4)
	r.CutBottom(4)
	head := r.CutTop(24)
	t.drawFilter(display.Rect{Min: head.Min, Max: display.V(t.track.Min.X-widget.Margin, head.Max.Y)})

	lanes, unit := t.lanes(), 0.0
	for _, lane := range lanes {
		unit += lane.weight
	}
	unit = r.Height() / unit
	rest := r
	for _, lane := range lanes {
		row := rest.CutTop(lane.weight * unit)
		dc.Text(lane.name, display.V(row.Min.X+widget.Margin, row.Centre().Y), display.Small, assets.Muted)
		dc.Tooltip(row.CutLeft(t.track.Min.X-row.Min.X), lane.tip)
	}

	dc.Clip(t.track)
	t.drawAxis(head, r)
	rest = r
	for _, lane := range lanes {
		lane.draw(rest.CutTop(lane.weight * unit).Intersect(t.track))
	}
	t.shadeUnrunTicks(r)
	t.drawDivergence(r)
	t.drawSelection(r)
	t.drawExpectations(head)
	dc.Clip(dc.Bounds)
	t.drawPlayhead(head, r)

	if t.Hovers(area) {
		t.Hit.Scroll = view.ZoomTimeline{Track: t.track}
	}
	if t.Hovers(t.track) {
		scrub := view.Scrub{Track: t.track}
		if jump, ok := t.Hit.Click.(view.JumpTo); ok {
			scrub.Jump = &jump
		}
		t.Hit.Click = scrub
	}
}

func (t *timeline) x(tick float64) float64 { return t.Span.X(tick, t.track) }

// drawFilter draws the check box that filters the timeline to the selected entity.
func (t *timeline) drawFilter(r display.Rect) {
	name := t.Timeline.Only
	if name == "" {
		name = t.Snapshot.Focus.Selected
	}
	if name == "" || !t.Interactive && t.Timeline.Only == "" {
		return
	}
	box := display.Around(display.V(r.Min.X+widget.Margin+5, r.Centre().Y), 5.5)
	colour := assets.Muted
	t.FillRounded(box, 2, assets.Lit)
	if t.Timeline.Only != "" {
		colour = assets.Text
		t.FillRounded(box.Inset(2), 1, assets.Player)
	}
	if t.Hovers(r) {
		colour = assets.Text
		t.Hit.Click = view.ToggleFilter{}
		t.Hit.Tip = "Show only the events and findings of " + name + " (T)"
	}
	label := "only " + name
	if t.TextWidth(label, display.Small) > r.Max.X-box.Max.X {
		label = "only selected"
	}
	t.Text(label, display.V(box.Max.X+5, r.Centre().Y), display.Small, colour)
}

func (t *timeline) drawAxis(head, lanes display.Rect) {
	widest := max(t.TextWidth(t.Snapshot.TimeOf(world.Tick(math.Round(t.Span.To))), display.Small), 30)
	playhead := t.x(float64(t.Snapshot.Tick))
	for tick, text := range t.axisLabels(widest) {
		x := t.x(float64(tick))
		t.Fill(display.R(x-0.5, lanes.Min.Y, 1, lanes.Height()), assets.Raised)
		if half := t.TextWidth(text, display.Small) / 2; math.Abs(x-playhead) > widest+6 && x-half > t.track.Min.X && x+half < t.track.Max.X {
			t.TextCentred(text, display.V(x, head.Centre().Y), display.Small, assets.Muted)
		}
	}
	t.Tooltip(head.Intersect(t.track), "Drag to move through the run. The wheel zooms, and Shift with the wheel scrolls. Shift-drag selects a range, which G saves as a GIF and R saves as a recording.")
}

// axisLabels yields round ticks, or round times if the log has a clock. Widest is the width of a label.
func (t *timeline) axisLabels(widest float64) iter.Seq2[world.Tick, string] {
	if t.Snapshot.HasClock() {
		return t.Snapshot.RoundTimes(t.Span, t.track.Width()/widest)
	}
	every := max(view.FloorNice((t.Span.To-t.Span.From)/t.track.Width()*widest*4), 1)
	return func(yield func(world.Tick, string) bool) {
		for tick := range t.Span.Multiples(world.Tick(every)) {
			if !yield(tick, fmt.Sprint(tick)) {
				return
			}
		}
	}
}

// shadeUnrunTicks darkens the ticks that have not been run yet.
func (t *timeline) shadeUnrunTicks(lanes display.Rect) {
	if steps := t.Timeline.Steps; len(steps) > 0 {
		lanes.Min.X = t.x(float64(steps[len(steps)-1].Tick) + 0.5)
	}
	const minShadedWidth = 16
	lanes = lanes.Intersect(t.track)
	if lanes.Width() > minShadedWidth {
		t.Fill(lanes, assets.Fade(assets.Background, 0.55))
		t.Tooltip(lanes, "These ticks have not been run yet.")
	}
	if t.Timeline.Full {
		t.TextRight("too many to list: later ones are counted but not listed", t.track.Max.Sub(display.V(4, 14)), display.Small, assets.Muted)
	}
}

// drawDivergence marks the first tick where running a recording's moves again gives different
// events.
func (t *timeline) drawDivergence(lanes display.Rect) {
	tick := t.Timeline.Differs
	if t.Comparison != nil {
		tick = cmp.Or(tick, t.Comparison.Timeline.Differs)
	}
	if tick == nil {
		return
	}
	const text = "differs from the recording"
	x := t.x(float64(*tick))
	t.Line(display.V(x, lanes.Min.Y), display.V(x, lanes.Max.Y), display.Pen{Color: assets.Extent, Width: 1.5, Dash: 4, Gap: 3})
	width := t.TextWidth(text, display.Small) + 8
	card := display.R(min(x+3, t.track.Max.X-width), lanes.Max.Y-17, width, 16)
	t.FillRounded(card, 3, assets.Raised)
	t.TextCentred(text, card.Centre(), display.Small, assets.Extent)
	if t.Hovers(card) {
		t.Hit.Click = view.JumpTo{Tick: *tick}
		t.Hit.Tip = fmt.Sprintf("Tick %d is the first tick on which running these moves again gives different events from the recording.", *tick)
	}
}

func (t *timeline) drawSelection(lanes display.Rect) {
	if t.SelectedSpan == nil {
		return
	}
	lanes.Min.X = t.x(t.SelectedSpan.From)
	lanes.Max.X = t.x(t.SelectedSpan.To)
	t.Fill(lanes, assets.Fade(assets.Player, 0.2))
	t.Outline(lanes.Corners(), display.Pen{Color: assets.Player, Width: 1})
}

// drawExpectations marks the expectations along the axis. An expectation that spans ticks is a line
// for as long as it has held. The failures are drawn last, so that they are on top.
func (t *timeline) drawExpectations(head display.Rect) {
	y, steps := head.Max.Y+1, t.Timeline.Steps
	hover := func(r display.Rect, c explain.Check) {
		if t.Hovers(r) {
			t.Hit.Click, t.Hit.Tip = view.JumpToCheck(c), view.DescribeCheck(c)
		}
	}
	for _, c := range t.Timeline.Checks {
		if !t.Interactive {
			break
		}
		last := min(c.Last(), steps[len(steps)-1].Tick)
		if c.Failure != "" {
			last = c.FailedTick
		}
		from, to := t.x(float64(c.Tick)), t.x(float64(last))
		t.Fill(display.R(from, y-1, to-from, 2).Intersect(display.R(t.track.Min.X, y-1, t.track.Width(), 2)), assets.Seen)
		for _, x := range slices.Compact([]float64{from, to}) {
			t.Mark(display.Mark{Shape: display.Round, Radius: 2.5}, display.V(x, y), assets.Seen)
			hover(display.Around(display.V(x, y), 6), c)
		}
	}
	for _, c := range t.Timeline.Unmet() {
		at := display.V(t.x(float64(c.FailedTick)), y)
		t.Mark(display.Mark{Shape: display.Diamond, Radius: 5}, at, assets.Finding)
		hover(display.Around(at, 6), c)
	}
}

func (t *timeline) drawPlayhead(head, lanes display.Rect) {
	x, text := t.x(float64(t.Snapshot.Tick)), t.Snapshot.TimeOf(t.Snapshot.Tick)
	if x < t.track.Min.X || x > t.track.Max.X {
		return
	}
	width := t.TextWidth(text, display.Small) + 12
	flag := display.R(min(max(x-width/2, t.track.Min.X-widget.Margin), head.Max.X-width-2), head.Min.Y+4, width, head.Height()-6)
	t.Fill(display.R(x-0.75, flag.Max.Y, 1.5, lanes.Max.Y-flag.Max.Y), assets.Text)
	t.FillRounded(flag, 3, assets.Text)
	t.TextCentred(text, flag.Centre(), display.Small, assets.Background)
}

// TrackRect returns the part of the timeline that the ticks run along, to the right of the
// lane names.
func TrackRect(r display.Rect) display.Rect {
	r.CutLeft(112)
	r.CutRight(widget.Margin + 4)
	return r
}
