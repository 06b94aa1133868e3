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

func TestEveryLabelOfATightGroupIsPlaced(t *testing.T) {
	var list display.List
	list.Reset(display.V(400, 300), 1)
	var ls labelPlacer
	const players = 10
	for i := range players {
		at := display.V(200+float64(i%4)*4, 150+float64(i/4)*4)
		ls.avoid(display.Around(at, 5))
		ls.add(label{at: at, gap: 7, text: "raider", priority: priorityPlayer, leader: true})
	}
	ls.draw(&list, list.Bounds)
	letters := 0
	for _, op := range list.Ops {
		if op.Kind == display.KindSprite {
			letters++
		}
	}
	if want := players * len("raider"); letters != want {
		t.Errorf("%d letters were drawn, want %d", letters, want)
	}
}
