package timeline

import (
	"fmt"
	"image/color"
	"sort"
	"strconv"
	"strings"
	"time"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
)

// curve is a plotted value for each step.
type curve struct {
	name   string
	colour color.NRGBA
	value  func(step int) int
	who    func(step int) string // whose value it is; may be nil
}

// reading describes the curve's maximum in a column.
func (cv curve) reading(c column, maximum int, format func(int) string) string {
	text := cv.name + format(maximum)
	for step := c.from; cv.who != nil && maximum > 0 && step < c.to; step++ {
		if cv.value(step) == maximum {
			return text + " (" + cv.who(step) + ")"
		}
	}
	return text
}

// sample returns the curve's maximum in each column.
func (cv curve) sample(columns []column) []int {
	maxima := make([]int, len(columns))
	for i, c := range columns {
		for step := c.from; step < c.to; step++ {
			maxima[i] = max(maxima[i], cv.value(step))
		}
	}
	return maxima
}

// plot returns a lane's draw function, which draws the curves on a shared scale.
func (t *timeline) plot(format func(int) string, curves ...curve) func(display.Rect) {
	return func(lane display.Rect) {
		columns := t.columns()
		if len(columns) == 0 {
			return
		}
		var samples [][]int
		peak := 1
		for _, cv := range curves {
			sample := cv.sample(columns)
			samples = append(samples, sample)
			for i, c := range columns {
				if c.from > 0 || len(columns) == 1 { // the first tick's burst would flatten the rest of the plot
					peak = max(peak, sample[i])
				}
			}
		}
		for i, cv := range curves {
			t.drawCurve(lane, columns, samples[i], peak, cv.colour)
		}

		if hovered := sort.Search(len(columns), func(i int) bool { return columns[i].x > t.Pointer.X }) - 1; hovered >= 0 && t.Hovers(lane) {
			var readings []string
			for i, cv := range curves {
				readings = append(readings, cv.reading(columns[hovered], samples[i][hovered], format))
			}
			t.Hit.Tip = fmt.Sprintf("%s: %s", t.Snapshot.When(t.Timeline.Steps[columns[hovered].from].Tick), strings.Join(readings, ", "))
		}
		t.Clip(t.Bounds) // draw the scale beside the lane's name, where it covers no data
		t.TextRight("≤"+abbreviate(peak), display.V(lane.Min.X-4, lane.Centre().Y), display.Small, assets.Faint)
		t.Clip(t.track)
	}
}

func (t *timeline) drawCurve(lane display.Rect, columns []column, sample []int, peak int, colour color.NRGBA) {
	for i, c := range columns {
		right := c.x + c.width/2
		if i+1 < len(columns) {
			right = columns[i+1].x
		}
		top := lane.Max.Y - 2 - (lane.Height()-5)*min(float64(sample[i])/float64(peak), 1)
		bar := display.Rect{Min: display.V(c.x, top), Max: display.V(right, lane.Max.Y-1)}
		t.Fill(bar, assets.Fade(colour, 0.12))
		t.Fill(bar.CutTop(1), assets.Fade(colour, 0.75))
	}
}

// abbreviate formats a count in a few characters, rounded up: 12,300 becomes "13k".
func abbreviate(n int) string {
	switch {
	case n >= 1e6:
		return fmt.Sprint((n+1e6-1)/1e6, "M")
	case n >= 1e4:
		return fmt.Sprint((n+1e3-1)/1e3, "k")
	}
	return fmt.Sprint(n)
}

// networkLanes returns the lanes of the client mode.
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
	dot := func(fill display.FillStyle) display.Mark {
		return display.Mark{Shape: display.Round, Style: fill, Radius: 3}
	}
	diamond := func(fill display.FillStyle) display.Mark {
		return display.Mark{Shape: display.Diamond, Style: fill, Radius: 4}
	}
	lanes := []lane{
		t.clientLane(),
		{"sent, applied", "Messages that the server sent are above the line. Messages that a client applied are below it.", tallLane, t.events(
			series{history.Sent, dot(display.Hollow), assets.Muted, -1}, series{history.Applied, dot(display.Filled), assets.Seen, 1})},
		{"lost, held", "A filled diamond is a message that the network lost. A hollow diamond is an update that was held back to stay within the bandwidth budget.", shortLane, t.events(
			series{history.Held, diamond(display.Hollow), assets.Band, 0}, series{history.Lost, diamond(display.Filled), assets.Extent, 0})},
		{"buffered, stale", "A ring is a message that arrived early and was buffered. A dot is a message that arrived late or twice, and was dropped.", shortLane, t.events(
			series{history.Buffered, display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 4}, assets.Band, 0},
			series{history.Stale, dot(display.Filled), assets.Extent, 0})},
		t.bytesLane(),
		{"churn", "Enter and Leave events of the aoi layer in green, and resyncs in white.", shortLane, t.plot(strconv.Itoa,
			curve{name: "churn ", colour: assets.Seen, value: count(history.AOIEnter, history.AOILeave)}, curve{name: "resyncs ", colour: assets.Text, value: count(history.Resync)})},
	}
	if !t.Interactive {
		return lanes // measured times would make exported pictures differ between runs
	}
	return append(lanes, lane{"query µs", "How long the interest stage took, as measured in this run.", shortLane,
		t.plot(func(n int) string { return fmt.Sprint(n, " µs") }, curve{name: "", colour: assets.Band, value: func(step int) int { return int(steps[step].QueryTime / time.Microsecond) }})})
}

func (t *timeline) clientLane() lane {
	l := t.transitions("client", "A client learns about ▲ an entity, or drops ▼ it. A dot is a reward.", history.ClientLeave)
	events := l.draw
	rewards := t.events(series{history.Reward, display.Mark{Shape: display.Round, Radius: 3}, assets.Door, 0})
	l.draw = func(r display.Rect) {
		events(r)
		rewards(r)
	}
	return l
}

func (t *timeline) bytesLane() lane {
	steps := t.Timeline.Steps
	return lane{"bytes", "Bytes sent to a client on each tick: the median in white, the 99th percentile in blue, and the busiest client in amber.", shortLane, t.plot(textfmt.Bytes,
		curve{name: "busiest ", colour: assets.Band, value: func(step int) int { return steps[step].BytesMax }, who: func(step int) string { return steps[step].BusiestClient }},
		curve{name: "p99 ", colour: assets.Player, value: func(step int) int { return steps[step].BytesP99 }},
		curve{name: "p50 ", colour: assets.Text, value: func(step int) int { return steps[step].BytesP50 }},
	)}
}
