package render

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/words"
	"aoiviz/render/display"
)

// column is the steps that share a few points of width. Drawing by columns
// costs the same for a million events as for ten.
type column struct {
	from, to int // steps
	x, width float64
}

func (t *timeline) columns() (columns []column) {
	const narrowest = 3
	perTick := t.track.Width() / (t.Span.To - t.Span.From)
	ticks := math.Ceil(narrowest / perTick)
	for tick := math.Floor(t.Span.From/ticks) * ticks; tick <= t.Span.To; tick += ticks {
		from, to := t.Timeline.Search(world.Tick(tick)), t.Timeline.Search(world.Tick(tick+ticks))
		if from < to {
			columns = append(columns, column{from, to, t.x(tick + (ticks-1)/2), min(ticks*perTick, 12)})
		}
	}
	return columns
}

func (t *timeline) rangeEvents(lane display.Rect) { t.events(lane, world.LayerRange) }
func (t *timeline) aoiEvents(lane display.Rect)   { t.events(lane, world.LayerAOI) }

// events draws Enter above the lane's middle and Leave below it: as triangles
// while they are few enough to tell apart, and otherwise as bars.
func (t *timeline) events(lane display.Rect, layer world.Layer) {
	columns, middle := t.columns(), lane.Centre().Y
	t.Fill(display.R(lane.Min.X, middle-0.5, lane.Width(), 1), assets.Raised)
	for _, half := range []struct {
		transition world.Transition
		form       display.Form
		ink        color.NRGBA
		sign       float64
	}{{world.Enter, display.Up, assets.Seen, -1}, {world.Leave, display.Down, assets.Muted, 1}} {
		count := func(c column) int { return t.Timeline.Count(c.from, c.to, layer, half.transition) }
		busy, peak := 0, 0
		for _, c := range columns {
			// The first tick brings everyone in, and would flatten the rest.
			if busy += min(count(c), 1); c.from > 0 {
				peak = max(peak, count(c))
			}
		}

		pointed, nearest := column{}, 7.0
		for _, c := range columns {
			switch n := count(c); {
			case n == 0:
				continue
			case float64(busy) < lane.Width()/14:
				t.Mark(display.Mark{Form: half.form, Radius: 4}, display.V(c.x, middle+7*half.sign), half.ink)
			default:
				height := 2 + (lane.Height()/2-4)*min(float64(n)/float64(peak), 1)
				t.Fill(display.R(c.x-c.width/2, min(middle+half.sign, middle+half.sign*(height+1)), c.width-1, height), half.ink)
			}
			if distance := math.Abs(t.Pointer.X - c.x); distance < nearest {
				pointed, nearest = c, distance
			}
		}
		if pointed.to > 0 && t.over(lane) && (t.Pointer.Y-middle+0.01)*half.sign > 0 {
			t.pointAt(pointed, layer, half.transition)
		}
	}
}

// pointAt makes a column's events the thing under the pointer.
func (t *timeline) pointAt(c column, layer world.Layer, transition world.Transition) {
	const listed = 5
	var lines []string
	for step := c.from; step < c.to && len(lines) < listed; step++ {
		tick := t.Timeline.Steps[step].Tick
		for e := range t.Timeline.Events(step) {
			if e.Layer != layer || e.Transition != transition || len(lines) == listed {
				continue
			}
			if lines = append(lines, fmt.Sprintf("tick %d: %v %v, %s → %s", tick, layer, transition, e.Observer, e.Subject)); t.hot.Jump == nil {
				t.hot.Jump = &Jump{Tick: tick, Observer: e.Observer, Subject: e.Subject}
			}
		}
	}
	if more := t.Timeline.Count(c.from, c.to, layer, transition) - len(lines); more > 0 {
		lines = append(lines, "and "+words.Count(more, "more event"))
	}
	t.hot.Tip = strings.Join(lines, "\n")
}

func (t *timeline) findings(lane display.Rect) {
	var pointed *oracle.Finding
	nearest, middle := math.Inf(1), lane.Centre().Y
	// Findings come in order, so a bar need only start where the last one ended.
	var barsEnd, thinEnd, markEnd float64
	for _, f := range t.Findings {
		from, to := t.x(float64(f.From)), t.x(float64(f.To))
		end, height := &barsEnd, 10.0
		if f.Tolerated {
			end, height = &thinEnd, 3
		}
		if to = max(to, from+3); f.Kind.Lasting() && to > *end+1 {
			t.Fill(display.Rect{Min: display.V(max(from, *end), middle-height/2), Max: display.V(to, middle+height/2)}, assets.Finding)
			*end = to
		}
		if distance := math.Abs(t.Pointer.X - from); from-6 < t.Pointer.X && t.Pointer.X < to+3 && distance < nearest {
			pointed, nearest = f, distance
		}
	}
	for _, f := range t.Findings {
		if at := display.V(t.x(float64(f.From)), middle); !f.Kind.Lasting() && at.X > markEnd {
			t.Mark(display.Mark{Form: display.Diamond, Radius: 7}, at, assets.Panel)
			t.Mark(display.Mark{Form: display.Diamond, Radius: 5}, at, assets.Finding)
			markEnd = at.X + 5
		}
	}
	if pointed != nil && t.over(lane) {
		t.point(pointed)
	}
}

func (t *timeline) population(lane display.Rect) {
	columns, peak := t.columns(), 1
	alive := func(c column) int { return t.Timeline.Steps[c.to-1].Alive }
	for _, c := range columns {
		peak = max(peak, alive(c))
	}
	for i, c := range columns {
		bar := display.Rect{Min: display.V(c.x, lane.Max.Y-2-(lane.Height()-6)*float64(alive(c))/float64(peak)), Max: display.V(c.x+c.width/2, lane.Max.Y-2)}
		if i+1 < len(columns) {
			bar.Max.X = columns[i+1].x
		}
		t.Fill(bar, assets.Fade(assets.Player, 0.1))
		t.Fill(bar.CutTop(1), assets.Fade(assets.Player, 0.7))
		if t.over(lane) && t.Pointer.X >= c.x {
			t.hot.Tip = fmt.Sprintf("tick %d: %s", t.Timeline.Steps[c.to-1].Tick, words.Count(alive(c), "entity"))
		}
	}
}
