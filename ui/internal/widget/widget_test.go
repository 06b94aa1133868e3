package widget

import (
	"testing"
	"time"

	"aoiviz/internal/display"
)

func TestAToastExpires(t *testing.T) {
	var toast Toast
	toast.Show("Saved")
	for second, want := range []string{"Saved", "Saved", "Saved", "Saved", ""} {
		if toast.Update(time.Unix(int64(100+second), 0)); toast.Message() != want {
			t.Errorf("after %d seconds, the message is %q", second, toast.Message())
		}
	}
}

func TestTheTopmostButtonIsHoveredExceptDuringADrag(t *testing.T) {
	for _, dragging := range []bool{false, true} {
		var list display.List
		list.Reset(display.V(100, 100), 1)
		controls := NewControls(&Toast{})
		c := controls.Begin(&list, display.V(15, 15), dragging)
		c.FlatButton(display.R(0, 0, 20, 20), Action{Label: "under"})
		c.FlatButton(display.R(10, 10, 20, 20), Action{Label: "over"})
		c.FlatButton(display.R(50, 50, 20, 20), Action{Label: "elsewhere"})
		if got := controls.Hovered(); (got == nil) != dragging || got != nil && got.Label != "over" {
			t.Errorf("with dragging %t, the hovered button is %v", dragging, got)
		}
	}
}
