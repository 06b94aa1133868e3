package timeline

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// column is the steps that fall within a few points of the track's width. Drawing by column
// takes the same time for a million events as for ten.
type column struct {
	from, to int // steps
	x, width float64
}

func (t *timeline) columns() (columns []column) {
	const narrowest, widest = 3, 12
	perTick := t.track.Width() / (t.Span.To - t.Span.From)
	ticks := math.Ceil(narrowest / perTick)
	for tick := range t.Span.Multiples(world.Tick(ticks)) {
		if from, to := t.Timeline.Search(tick), t.Timeline.Search(tick+world.Tick(ticks)); from < to {
			columns = append(columns, column{from, to, t.x(float64(tick) + (ticks-1)/2), min(ticks*perTick, widest)})
		}
	}
	return columns
}

// series is the style of one Kind of event. Its sign is −1 to draw above the middle of the
// lane, 1 to draw below, or 0 to draw on the middle.
type series struct {
	kind   history.Kind
	mark   display.Mark
	colour color.NRGBA
	sign   float64
}

func (t *timeline) events(all ...series) func(display.Rect) {
	return func(lane display.Rect) {
		t.Fill(display.R(lane.Min.X, lane.Centre().Y-0.5, lane.Width(), 1), assets.Raised)
		columns := t.columns()
		for _, s := range all {
			t.drawSeries(lane, columns, s)
		}
	}
}

// drawSeries draws marks if there are few enough to tell apart, and otherwise a bar chart.
func (t *timeline) drawSeries(lane display.Rect, columns []column, s series) {
	middle := lane.Centre().Y
	count := func(c column) int { return t.Timeline.Count(c.from, c.to, s.kind) }
	busy, peak := 0, 0
	for _, c := range columns {
		// Every entity enters on the first tick, so scaling to that tick would flatten all the other
		// bars.
		busy += min(count(c), 1)
		if c.from > 0 {
			peak = max(peak, count(c))
		}
	}

	hovered, nearest := column{}, 7.0
	for _, c := range columns {
		switch n := count(c); {
		case n == 0:
			continue
		case s.sign == 0 || float64(busy) < lane.Width()/12:
			t.Mark(s.mark, display.V(c.x, middle+min(lane.Height()/5, 7)*s.sign), s.colour)
		default:
			height := 2 + (lane.Height()/2-4)*min(float64(n)/float64(peak), 1)
			t.Fill(display.R(c.x-c.width/2, min(middle+s.sign, middle+s.sign*(height+1)), c.width-1, height), s.colour)
		}
		if distance := math.Abs(t.Pointer.X - c.x); distance < nearest {
			hovered, nearest = c, distance
		}
	}
	if hovered.to > 0 && t.Hovers(lane) && (t.Pointer.Y-middle)*s.sign >= 0 {
		t.pointAtEvents(hovered, s.kind)
	}
}

// pointAtEvents lists a column's events in the tooltip. A click jumps to the first of them.
func (t *timeline) pointAtEvents(c column, kind history.Kind) {
	const listed = 5
	t.Hit.Click = nil
	var lines []string
	listedEvents := 0
	for step := c.from; step < c.to && len(lines) < listed; step++ {
		tick := t.Timeline.Steps[step].Tick
		for e := range t.Timeline.Events(step) {
			if e.Kind != kind || len(lines) == listed {
				continue
			}
			about := " → " + e.Subject
			if e.Subject == e.Observer {
				about = fmt.Sprint(" × ", e.Count)
			}
			lines = append(lines, fmt.Sprintf("%s: %v, %s%s", t.Snapshot.When(tick), kind, e.Observer, about))
			listedEvents += e.Count
			if t.Hit.Click == nil {
				t.Hit.Click = view.JumpTo{Tick: tick, Observer: e.Observer, Subject: e.Subject}
			}
		}
	}
	if more := t.Timeline.Count(c.from, c.to, kind) - listedEvents; more > 0 {
		lines = append(lines, "and "+textfmt.Count(more, "more event"))
	}
	t.Hit.Tip = strings.Join(lines, "\n")
}

func (t *timeline) findings(of *view.RunView) func(display.Rect) {
	return func(lane display.Rect) { t.drawFindingBars(lane, of.Findings) }
}

func (t *timeline) drawFindingBars(lane display.Rect, findings []*oracle.Finding) {
	var hovered *oracle.Finding
	nearest, middle := math.Inf(1), lane.Centre().Y
	// The findings are sorted by tick, so each bar can start where the previous bar ended.
	var barsEnd, thinEnd, markEnd float64
	for _, f := range findings {
		from, to := t.x(float64(f.From)), t.x(float64(f.To))
		end, height := &barsEnd, 10.0
		if f.Tolerated {
			end, height = &thinEnd, 3
		}
		to = max(to, from+3)
		if f.Kind.Lasting() && to > *end+1 {
			t.Fill(display.Rect{Min: display.V(max(from, *end), middle-height/2), Max: display.V(to, middle+height/2)}, assets.Finding)
			*end = to
		}
		if distance := math.Abs(t.Pointer.X - from); from-6 < t.Pointer.X && t.Pointer.X < to+3 && distance < nearest {
			hovered, nearest = f, distance
		}
	}
	for _, f := range findings {
		if at := display.V(t.x(float64(f.From)), middle); !f.Kind.Lasting() && at.X > markEnd {
			t.Mark(display.Mark{Shape: display.Diamond, Radius: 7}, at, assets.Panel)
			t.Mark(display.Mark{Shape: display.Diamond, Radius: 5}, at, assets.Finding)
			markEnd = at.X + 5
		}
	}
	if hovered != nil && t.Hovers(lane) {
		t.PointAtFinding(hovered)
	}
}
