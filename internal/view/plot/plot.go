// Package plot draws the axes of a chart, for the window and for exported pages.
package plot

import (
	"math"
	"strconv"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// Axis is the range of one side of a [Plot].
type Axis struct {
	Title    string // with its unit, such as "distance (m)"; "" if Format gives the unit
	Min, Max float64
	Format   func(value float64) string // of a tick's label; nil writes the number
}

// Plot converts between data and the screen. [Draw] returns it.
type Plot struct {
	Area display.Rect // inside the axes
	X, Y Axis
}

// Draw draws labelled axes and a grid in r. The caller draws the data.
func Draw(l *display.List, r display.Rect, x, y Axis) Plot {
	const labelWidth, labelHeight, titleHeight = 52, 18, 22
	if y.Title != "" {
		l.TextRow(y.Title, r.CutTop(titleHeight), display.Small, assets.Text)
	}
	r.CutLeft(labelWidth)
	r.CutRight(labelWidth / 3)
	if x.Title != "" {
		l.TextCentred(x.Title, r.CutBottom(labelHeight).Centre(), display.Small, assets.Text)
	}
	labelY := r.CutBottom(labelHeight).Centre().Y + 2
	p := Plot{r, x.widened(), y.widened()}
	l.Fill(r, assets.Background)
	for _, value := range p.X.ticks(r.Width() / 160) {
		at := p.At(value, p.Y.Min)
		l.Fill(display.R(at.X, r.Min.Y, 1, r.Height()), assets.Raised)
		label := x.label(value)
		clearOfYLabels := r.Min.X + l.TextWidth(label, display.Small)/2 - 4
		l.TextCentred(label, display.V(max(at.X, clearOfYLabels), labelY), display.Small, assets.Muted)
	}
	for _, value := range p.Y.ticks(r.Height() / 50) {
		at := p.At(p.X.Min, value)
		l.Fill(display.R(r.Min.X, at.Y, r.Width(), 1), assets.Raised)
		l.TextRight(y.label(value), at.Sub(display.V(6, 0)), display.Small, assets.Muted)
	}
	return p
}

// At returns where a pair of values is drawn.
func (p Plot) At(x, y float64) display.Vec {
	return display.V(p.Area.Min.X+p.Area.Width()*(x-p.X.Min)/(p.X.Max-p.X.Min), p.Area.Max.Y-p.Area.Height()*(y-p.Y.Min)/(p.Y.Max-p.Y.Min))
}

// Values is the inverse of At.
func (p Plot) Values(at display.Vec) (x, y float64) {
	return p.X.Min + (p.X.Max-p.X.Min)*(at.X-p.Area.Min.X)/p.Area.Width(), p.Y.Min + (p.Y.Max-p.Y.Min)*(p.Area.Max.Y-at.Y)/p.Area.Height()
}

// widened returns the Axis with a range that is not empty.
func (a Axis) widened() Axis {
	if a.Max <= a.Min {
		a.Max = a.Min + 1
	}
	return a
}

// ticks returns round values, which divide the range into between count and 2.5 × count parts.
func (a Axis) ticks(count float64) (values []float64) {
	step := view.FloorNice((a.Max - a.Min) / max(count, 1))
	first := math.Ceil(a.Min / step)
	for i := range int(math.Floor(a.Max/step)-first) + 1 {
		values = append(values, (first+float64(i))*step)
	}
	return values
}

func (a Axis) label(value float64) string {
	if a.Format != nil {
		return a.Format(value)
	}
	return strconv.FormatFloat(math.Round(value*1e6)/1e6, 'f', -1, 64)
}
