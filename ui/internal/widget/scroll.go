package widget

import (
	"iter"
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// scrollBarWidth is the room that a scroll bar takes from its list, in points.
const scrollBarWidth = 10

// Scroll is the position of a list whose rows have one height. The zero Scroll is at the top.
type Scroll struct {
	first  int  // the row at the top
	reveal *int // a row to bring into view; or nil
}

// Reveal scrolls as little as will show a row, when the list is next drawn.
func (s *Scroll) Reveal(row int) { s.reveal = &row }

// Rows returns the index and the area of each row that is in view, so the cost does not depend
// on count. If the rows do not all fit in r, it draws a scroll bar and takes the wheel.
func (s *Scroll) Rows(c *Context, r display.Rect, count int, height float64) iter.Seq2[int, display.Rect] {
	const rowsPerNotch = 3
	visible := min(max(int(r.Height()/height), 0), count)
	if s.reveal != nil {
		s.first, s.reveal = max(min(s.first, *s.reveal), *s.reveal-visible+1), nil
	}
	s.first = max(min(s.first, count-visible), 0)
	if 0 < visible && visible < count {
		c.OnWheel(r, func(notches int) { s.first += notches * rowsPerNotch })
		s.drawBar(c, r.CutRight(scrollBarWidth), visible, count)
	}
	return func(yield func(int, display.Rect) bool) {
		for i := range visible {
			if !yield(s.first+i, r.CutTop(height)) {
				return
			}
		}
	}
}

func (s *Scroll) drawBar(c *Context, track display.Rect, visible, count int) {
	const minLength = 20
	length := min(max(track.Height()*float64(visible)/float64(count), minLength), track.Height()/1.05)
	perRow := (track.Height() - length) / float64(count-visible)
	thumb := display.R(track.Min.X, track.Min.Y+perRow*float64(s.first), track.Width(), length)
	grip := length / 2 // where the pointer holds the thumb
	if thumb.Contains(c.pointer) {
		grip = c.pointer.Y - thumb.Min.Y
	}
	ink := assets.Faint
	if c.Hotspot(track, Action{Drag: func(in input.State) { s.first = int(math.Round((in.Pointer.Y - grip - track.Min.Y) / perRow)) }}) {
		ink = assets.Muted
	}
	c.list.FillRounded(display.R(track.Max.X-6, track.Min.Y, 6, track.Height()), 3, assets.Background)
	c.list.FillRounded(display.R(track.Max.X-6, thumb.Min.Y, 6, length), 3, ink)
}
