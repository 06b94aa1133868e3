package widget

import (
	"iter"
	"math"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// ScrollBarWidth is the room that a scroll bar takes from its list, in points.
const ScrollBarWidth = 10

// Scroll is the position of a list whose rows have one height, or whose columns have one width.
// The zero Scroll is at the start.
type Scroll struct {
	first  int  // the first row or column in view
	reveal *int // a row or column to bring into view; or nil
}

// Reveal scrolls as little as will show a row or a column, when the list is next drawn.
func (s *Scroll) Reveal(index int) { s.reveal = &index }

// Rows returns the index and the area of each row that is in view, so the cost does not depend
// on count. If the rows do not all fit in r, it draws a scroll bar and takes the wheel.
func (s *Scroll) Rows(c *Context, r display.Rect, count int, height float64) iter.Seq2[int, display.Rect] {
	return s.items(c, r, count, height, func(v display.Vec) display.Vec { return v })
}

// Columns is Rows for a list that runs from left to right. Its scroll bar is at the bottom of r.
func (s *Scroll) Columns(c *Context, r display.Rect, count int, width float64) iter.Seq2[int, display.Rect] {
	return s.items(c, r, count, width, func(v display.Vec) display.Vec { return display.V(v.Y, v.X) })
}

// orientation converts between the screen and coordinates in which a list runs downwards. It is its own inverse.
type orientation func(display.Vec) display.Vec

func (o orientation) rect(r display.Rect) display.Rect {
	return display.Rect{Min: o(r.Min), Max: o(r.Max)}
}

func (s *Scroll) items(c *Context, area display.Rect, count int, size float64, o orientation) iter.Seq2[int, display.Rect] {
	const itemsPerNotch = 3
	r := o.rect(area)
	visible := min(max(int(r.Height()/size), 0), count)
	if s.reveal != nil {
		s.first, s.reveal = max(min(s.first, *s.reveal), *s.reveal-visible+1), nil
	}
	s.first = max(min(s.first, count-visible), 0)
	if 0 < visible && visible < count {
		c.OnWheel(area, func(notches int) { s.first += notches * itemsPerNotch })
		s.drawBar(c, r.CutRight(ScrollBarWidth), visible, count, o)
	}
	return func(yield func(int, display.Rect) bool) {
		rest := r
		for i := range visible {
			if !yield(s.first+i, o.rect(rest.CutTop(size))) {
				return
			}
		}
	}
}

func (s *Scroll) drawBar(c *Context, track display.Rect, visible, count int, o orientation) {
	const minLength = 20
	length := min(max(track.Height()*float64(visible)/float64(count), minLength), track.Height()/1.05)
	perItem := (track.Height() - length) / float64(count-visible)
	thumb := display.R(track.Min.X, track.Min.Y+perItem*float64(s.first), track.Width(), length)
	grip := length / 2 // where the pointer holds the thumb
	if pointer := o(c.pointer); thumb.Contains(pointer) {
		grip = pointer.Y - thumb.Min.Y
	}
	ink := assets.Faint
	if c.Hotspot(o.rect(track), Action{Drag: func(in input.State) { s.first = int(math.Round((o(in.Pointer).Y - grip - track.Min.Y) / perItem)) }}) {
		ink = assets.Muted
	}
	c.list.FillRounded(o.rect(display.R(track.Max.X-6, track.Min.Y, 6, track.Height())), 3, assets.Background)
	c.list.FillRounded(o.rect(display.R(track.Max.X-6, thumb.Min.Y, 6, length)), 3, ink)
}
