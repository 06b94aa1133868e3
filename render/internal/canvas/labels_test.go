package canvas

import (
	"testing"

	"aoiviz/internal/display"
)

func TestLabelsNeverOverlap(t *testing.T) {
	var list display.List
	list.Reset(display.V(400, 300), 1)
	var ls labelPlacer
	for i := range 50 {
		ls.add(label{at: display.V(150+float64(i%7)*15, 100+float64(i/7)*12), text: "늑대 wolf"})
	}
	ls.draw(&list, list.Bounds)

	var boxes []display.Rect
	for _, op := range list.Ops {
		if op.Kind != display.KindPolygon {
			continue
		}
		box := display.Bounds(op.Points)
		for _, other := range boxes {
			if !other.Intersect(box.Inset(0.01)).Empty() {
				t.Errorf("%v overlaps %v", box, other)
			}
		}
		boxes = append(boxes, box)
	}
	if len(boxes) < 8 {
		t.Errorf("only %d labels were placed", len(boxes))
	}
}
