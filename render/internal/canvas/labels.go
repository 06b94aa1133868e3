package canvas

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

// priority decides which label gets its way when two want one place.
type priority uint8

const (
	priorityFinding priority = iota
	priorityFocus
	priorityRing
	priorityPair
	prioritySeen
	priorityLow
)

// side is where a label sits from its anchor.
type side = display.Vec

var north, south, east, west = side{Y: -1}, side{Y: 1}, side{X: 1}, side{X: -1}

// sidesAlong returns the side that lies most in a direction, and then its opposite.
func sidesAlong(v display.Vec) []side {
	s := side{Y: math.Copysign(1, v.Y)}
	if math.Abs(v.X) > math.Abs(v.Y) {
		s = side{X: math.Copysign(1, v.X)}
	}
	return []side{s, s.Mul(-1)}
}

// How wide a name and a whole label may be, in points.
const maxNameWidth, maxLabelWidth = 160, 320

type label struct {
	at              display.Vec
	gap             float64
	sides           []side // to try, in order; nil for all
	owner           string // each has one label at most
	priority        priority
	text, detail    string
	colour          color.NRGBA
	bold            bool
	neverCoverMarks bool // it never covers a mark, since there is another to try elsewhere
}

// labels places text so that none overlaps. What finds no room is left out.
type labelPlacer struct {
	queued []label
	marks  []display.Rect // better not covered
	placed []display.Rect // never covered
}

func (ls *labelPlacer) add(l label)          { ls.queued = append(ls.queued, l) }
func (ls *labelPlacer) avoid(r display.Rect) { ls.marks = append(ls.marks, r) }

func (ls *labelPlacer) reserve(r display.Rect) { ls.placed = append(ls.placed, r) }

func drawLabels(c *canvas) { c.labels.draw(c.List, c.viewport) }

func (ls *labelPlacer) draw(list *display.List, viewport display.Rect) {
	const limit = 60
	slices.SortStableFunc(ls.queued, func(a, b label) int { return cmp.Compare(a.priority, b.priority) })
	placed := ls.placed
	named := map[string]bool{}
	for _, l := range ls.queued[:min(len(ls.queued), limit)] {
		if l.text == "" || l.owner != "" && named[l.owner] {
			continue
		}
		font := display.Font{Size: display.Small.Size, Bold: l.bold}
		l.text = list.Truncate(l.text, font, maxLabelWidth)
		size := display.V(max(list.TextWidth(l.text, font), list.TextWidth(l.detail, display.Small))+6, display.Small.LineHeight())
		if l.detail != "" {
			size.Y *= 2
		}
		box, ok := l.place(size, viewport, placed, ls.marks)
		if !ok && l.priority < prioritySeen && !l.neverCoverMarks {
			box, ok = l.place(size, viewport, placed, nil) // it matters more than a mark does
		}
		if !ok {
			continue
		}
		placed, named[l.owner] = append(placed, box), true
		list.FillRounded(box, 3, assets.Fade(assets.Background, 0.85))
		list.TextCentred(l.text, box.CutTop(display.Small.LineHeight()).Centre(), font, l.colour)
		list.TextCentred(l.detail, box.Centre(), display.Small, assets.Muted)
	}
}

func (l *label) place(size display.Vec, viewport display.Rect, labels, marks []display.Rect) (display.Rect, bool) {
	sides := l.sides
	if sides == nil {
		sides = []side{north, south, east, west}
	}
	for _, s := range sides {
		centre := l.at.Add(display.V(s.X*(l.gap+2+size.X/2), s.Y*(l.gap+2+size.Y/2)))
		box := display.Rect{Min: centre.Sub(size.Mul(0.5)), Max: centre.Add(size.Mul(0.5))}
		overlaps := func(r display.Rect) bool { return !r.Intersect(box).Empty() }
		if viewport.Intersect(box) == box && !slices.ContainsFunc(labels, overlaps) && !slices.ContainsFunc(marks, overlaps) {
			return box, true
		}
	}
	return display.Rect{}, false
}
