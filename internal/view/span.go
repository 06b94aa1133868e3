package view

import (
	"iter"
	"math"

	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// Span is the stretch of ticks that the timeline shows.
type Span struct{ From, To float64 }

// NewSpan returns the Span from one tick to another, with room for their marks.
func NewSpan(first, last world.Tick) Span {
	const precision = 1e-15 // any less would be rounded away
	pad := max(float64(last-first)*0.008, 0.5, math.Abs(float64(last))*precision)
	return Span{float64(first) - pad, float64(last) + pad}
}

func (s Span) X(tick float64, track display.Rect) float64 {
	return track.Min.X + (tick-s.From)/(s.To-s.From)*track.Width()
}

func (s Span) at(x float64, track display.Rect) float64 {
	return s.From + (x-track.Min.X)/track.Width()*(s.To-s.From)
}

// TickAt returns the tick that is nearest to x.
func (s Span) TickAt(x float64, track display.Rect) world.Tick {
	return world.Tick(math.Round(s.at(x, track)))
}

// Zoom magnifies, keeping the tick at x where it is.
func (s Span) Zoom(factor, x float64, track display.Rect) Span {
	const fewestTicks = 8
	pivot := s.at(x, track)
	factor = min(factor, max((s.To-s.From)/fewestTicks, 1))
	return Span{pivot - (pivot-s.From)/factor, pivot + (s.To-pivot)/factor}
}

// Shift moves on by a share of the width.
func (s Span) Shift(share float64) Span {
	by := share * (s.To - s.From)
	return Span{s.From + by, s.To + by}
}

// EnsureVisible turns the page if a tick is out of view.
func (s Span) EnsureVisible(tick world.Tick) Span {
	if share := (float64(tick) - s.From) / (s.To - s.From); share < 0 || share > 1 {
		return s.Shift(share - 0.2)
	}
	return s
}

// Clamp slides s into bounds, and reports false if it is too wide to fit.
func (s Span) Clamp(bounds Span) (Span, bool) {
	width := s.To - s.From
	from := max(min(s.From, bounds.To-width), bounds.From)
	return Span{from, from + width}, width < bounds.To-bounds.From
}

// Multiples yields the ticks that divide by every, from the last before the Span. It
// counts in whole numbers: at a tick of 9e15, adding 1 to a float gets nowhere.
func (s Span) Multiples(every world.Tick) iter.Seq[world.Tick] {
	return func(yield func(world.Tick) bool) {
		first := world.Tick(math.Floor(s.From/float64(every))) * every
		for tick := first; tick <= world.Tick(math.Floor(s.To)); tick += every {
			if !yield(tick) {
				return
			}
		}
	}
}
