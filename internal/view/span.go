package view

import (
	"iter"
	"math"

	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// Span is a range of ticks on the timeline.
type Span struct{ From, To float64 }

// NewSpan returns the Span from first to last, padded so that the marks at both ends fit.
func NewSpan(first, last world.Tick) Span {
	const precision = 1e-15 // a float64 would lose any smaller padding
	pad := max(float64(last-first)*0.008, 0.5, math.Abs(float64(last))*precision)
	return Span{float64(first) - pad, float64(last) + pad}
}

// X returns the position of a tick along the track.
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

// Zoom magnifies the Span by factor. The tick at x stays at x.
func (s Span) Zoom(factor, x float64, track display.Rect) Span {
	const minTicks = 8
	pivot := s.at(x, track)
	factor = min(factor, max((s.To-s.From)/minTicks, 1))
	return Span{pivot - (pivot-s.From)/factor, pivot + (s.To-pivot)/factor}
}

// Shift moves the Span later by a fraction of its width.
func (s Span) Shift(fraction float64) Span {
	by := fraction * (s.To - s.From)
	return Span{s.From + by, s.To + by}
}

// EnsureVisible returns the Span, shifted to include a tick if that tick is out of view.
func (s Span) EnsureVisible(tick world.Tick) Span {
	if fraction := (float64(tick) - s.From) / (s.To - s.From); fraction < 0 || fraction > 1 {
		return s.Shift(fraction - 0.2)
	}
	return s
}

// Clamp slides s into bounds. It reports false if s is too wide to fit.
func (s Span) Clamp(bounds Span) (Span, bool) {
	width := s.To - s.From
	from := max(min(s.From, bounds.To-width), bounds.From)
	return Span{from, from + width}, width < bounds.To-bounds.From
}

// Multiples yields the multiples of every that are in the Span, starting with the last one
// before the Span. It counts in integers, because near tick 9e15 adding 1 to a float64 has no
// effect.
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
