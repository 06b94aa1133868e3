package render

import (
	"fmt"
	"image/color"
	"time"

	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/history"
)

// curve is a number for each step.
type curve struct {
	name  string
	ink   color.NRGBA
	value func(step int) int
}

// plot draws curves to one scale. A column shows the most of its steps.
func (t *timeline) plot(unit string, curves ...curve) func(display.Rect) {
	return func(lane display.Rect) {
		columns, peak := t.columns(), 1
		values := make([][]int, len(curves))
		for i, cv := range curves {
			for _, c := range columns {
				most := 0
				for step := c.from; step < c.to; step++ {
					most = max(most, cv.value(step))
				}
				// The first tick brings everyone in, and would flatten the rest.
				values[i] = append(values[i], most)
				if c.from > 0 {
					peak = max(peak, most)
				}
			}
		}
		for n, c := range columns {
			right := c.x + c.width/2
			tip := fmt.Sprint("tick ", t.Timeline.Steps[c.from].Tick, ":")
			if n+1 < len(columns) {
				right = columns[n+1].x
			}
			for i, cv := range curves {
				top := lane.Max.Y - 2 - (lane.Height()-5)*min(float64(values[i][n])/float64(peak), 1)
				bar := display.Rect{Min: display.V(c.x, top), Max: display.V(right, lane.Max.Y-1)}
				t.Fill(bar, assets.Fade(cv.ink, 0.12))
				t.Fill(bar.CutTop(1), assets.Fade(cv.ink, 0.75))
				tip += fmt.Sprintf(" %s%d%s", cv.name, values[i][n], unit)
			}
			if t.over(lane) && t.Pointer.X >= c.x {
				t.hot.Tip = tip
			}
		}
		if len(columns) > 0 {
			t.Clip(t.Bounds) // beside the lane's name, where it hides no tick
			t.Ending("≤"+abridged(peak), display.V(lane.Min.X-4, lane.Centre().Y), Small, assets.Faint)
			t.Clip(t.track)
		}
	}
}

// abridged writes a count in a few characters, rounded up.
func abridged(n int) string {
	switch {
	case n >= 1e6:
		return fmt.Sprint((n+1e6-1)/1e6, "M")
	case n >= 1e4:
		return fmt.Sprint((n+1e3-1)/1e3, "k")
	}
	return fmt.Sprint(n)
}

// networkLanes are those of the client view.
func (t *timeline) networkLanes() []lane {
	steps := t.Timeline.Steps
	count := func(kinds ...history.Kind) func(int) int {
		return func(step int) (n int) {
			for _, k := range kinds {
				n += t.Timeline.Count(step, step+1, k)
			}
			return n
		}
	}
	dot := func(body display.Body) display.Mark { return display.Mark{Form: display.Round, Body: body, Radius: 3} }
	diamond := func(body display.Body) display.Mark {
		return display.Mark{Form: display.Diamond, Body: body, Radius: 4}
	}
	lanes := []lane{
		t.clientLane(),
		{"sent, applied", "Messages sent, above, and applied by a client, below.", tall, t.events(
			series{history.Sent, dot(display.Hollow), assets.Muted, -1}, series{history.Applied, dot(display.Filled), assets.Seen, 1})},
		{"lost, held", "A filled diamond is a message that the link lost, and a hollow one an update held back by the budget.", short, t.events(
			series{history.Held, diamond(display.Hollow), assets.Band, 0}, series{history.Lost, diamond(display.Filled), assets.Extent, 0})},
		{"buffered, stale", "A ring came early and waited. A dot came late or twice, and was dropped.", short, t.events(
			series{history.Buffered, display.Mark{Form: display.Round, Body: display.Hollow, Radius: 4}, assets.Band, 0},
			series{history.Stale, dot(display.Filled), assets.Extent, 0})},
		t.bytesLane(),
		{"churn", "Enter and Leave events of the aoi layer in green, and resyncs in white.", short, t.plot("",
			curve{"churn ", assets.Seen, count(history.AOIEnter, history.AOILeave)}, curve{"resyncs ", assets.Text, count(history.Resync)})},
	}
	if !t.Interactive {
		return lanes // a picture must be the same every time
	}
	return append(lanes, lane{"query µs", "How long the interest stage took, as measured in this run.", short,
		t.plot(" µs", curve{"", assets.Band, func(step int) int { return int(steps[step].QueryTime / time.Microsecond) }})})
}

func (t *timeline) clientLane() lane {
	l := t.transitions("client", "A client comes to know ▲ of an entity, or drops ▼ it. A dot is a reward.", history.ClientLeave)
	events := l.draw
	rewards := t.events(series{history.Reward, display.Mark{Form: display.Round, Radius: 3}, assets.Door, 0})
	l.draw = func(r display.Rect) {
		events(r)
		rewards(r)
	}
	return l
}

func (t *timeline) bytesLane() lane {
	steps := t.Timeline.Steps
	return lane{"bytes", "Bytes sent to a client on each tick: the median in white, and the 99th percentile in blue.", short, t.plot(" B",
		curve{"p99 ", assets.Player, func(step int) int { return steps[step].BytesP99 }},
		curve{"p50 ", assets.Text, func(step int) int { return steps[step].BytesP50 }},
	)}
}
