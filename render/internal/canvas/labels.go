package canvas

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

// priority decides which label is placed first. A lower value wins.
type priority uint8

const (
	priorityFinding priority = iota
	priorityFocus
	priorityRing
	priorityPair
	priorityPlayer
	prioritySeen
	priorityLow
)

// side is the direction from a label's anchor to the label.
type side = display.Vec

var north, south, east, west = side{Y: -1}, side{Y: 1}, side{X: 1}, side{X: -1}

// sidesAlong returns the side that is closest to the direction v, and then the opposite side.
func sidesAlong(v display.Vec) []side {
	s := side{Y: math.Copysign(1, v.Y)}
	if math.Abs(v.X) > math.Abs(v.Y) {
		s = side{X: math.Copysign(1, v.X)}
	}
	return []side{s, s.Mul(-1)}
}

// The greatest widths of an id and of a whole label, in points.
const maxNameWidth, maxLabelWidth = 160, 320

type label struct {
	at              display.Vec
	gap             float64
	sides           []side // to try, in order; nil for all
	owner           string // of the labels with the same owner, only the first that fits is drawn
	priority        priority
	text, detail    string
	colour          color.NRGBA
	bold            bool
	leader          bool // if no side has room, the label may move away, with a line to its anchor
	neverCoverMarks bool // set this if the owner has other labels to fall back on
}

// labelPlacer places labels greedily, in order of priority, so that no two overlap. A label
// that does not fit is left out.
type labelPlacer struct {
	queued []label
	marks  []display.Rect // only an important label may cover these
	placed []display.Rect // no label may cover these
}

func (p *labelPlacer) add(l label)          { p.queued = append(p.queued, l) }
func (p *labelPlacer) avoid(r display.Rect) { p.marks = append(p.marks, r) }

func (p *labelPlacer) reserve(r display.Rect) { p.placed = append(p.placed, r) }

func drawLabels(c *canvas) { c.labels.draw(c.List, c.viewport) }

func (p *labelPlacer) draw(list *display.List, viewport display.Rect) {
	const limit = 100
	slices.SortStableFunc(p.queued, func(a, b label) int { return cmp.Compare(a.priority, b.priority) })
	placed := p.placed
	named := map[string]bool{}
	var cards []labelCard
	for _, l := range p.queued[:min(len(p.queued), limit)] {
		if l.text == "" || l.owner != "" && named[l.owner] {
			continue
		}
		font := display.Font{Size: display.Small.Size, Bold: l.bold}
		l.text = list.Truncate(l.text, font, maxLabelWidth)
		size := display.V(max(list.TextWidth(l.text, font), list.TextWidth(l.detail, display.Small))+6, display.Small.LineHeight())
		if l.detail != "" {
			size.Y *= 2
		}
		box, ok := l.place(size, viewport, placed, p.marks)
		if !ok && l.leader {
			if box, ok = l.placeAway(size, viewport, placed, p.marks); ok {
				end := box.Clamp(l.at)
				list.Line(l.at.Add(end.Sub(l.at).Unit().Mul(4)), end, display.Pen{Color: assets.Muted, Width: 1})
			}
		}
		if !ok && l.priority < priorityPlayer && !l.neverCoverMarks {
			box, ok = l.place(size, viewport, placed, nil) // an important label may cover a marker
		}
		if !ok {
			continue
		}
		placed, named[l.owner] = append(placed, box), true
		cards = append(cards, labelCard{l, box, font})
	}
	for _, card := range cards { // after all the leader lines, so that no line crosses a text
		list.FillRounded(card.box, 3, assets.Fade(assets.Background, 0.85))
		list.TextCentred(card.text, card.box.CutTop(display.Small.LineHeight()).Centre(), card.font, card.colour)
		list.TextCentred(card.detail, card.box.Centre(), display.Small, assets.Muted)
	}
}

// labelCard is a label that has been placed.
type labelCard struct {
	label
	box  display.Rect
	font display.Font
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

// placeAway is like place, but it tries more directions, and greater and greater gaps.
func (l *label) placeAway(size display.Vec, viewport display.Rect, labels, marks []display.Rect) (display.Rect, bool) {
	const directions, step, tries = 16, 14, 7
	away := label{at: l.at, gap: l.gap}
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		away.sides = append(away.sides, side{X: cos, Y: sin})
	}
	for range tries {
		away.gap += step
		if box, ok := away.place(size, viewport, labels, marks); ok {
			return box, true
		}
	}
	return display.Rect{}, false
}
