package widget

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

func TestFieldEditing(t *testing.T) {
	key := func(k ebiten.Key, control bool) input.State {
		return input.State{Keys: map[ebiten.Key]int{k: 1}, Control: control}
	}
	var f Field
	f.Suggest("old")
	for i, step := range []struct {
		in   input.State
		want string
	}{
		{input.State{Text: "maps/늑대"}, "maps/늑대"},
		{key(ebiten.KeyBackspace, false), "maps/늑"},
		{key(ebiten.KeyA, true), "maps/늑"},
		{key(ebiten.KeyArrowRight, false), "maps/늑"},
		{input.State{Text: "x"}, "maps/늑x"},
		{input.State{Text: "s", Control: true}, "maps/늑x"},
		{key(ebiten.KeyBackspace, true), "maps/"},
	} {
		if f.HandleInput(step.in); f.Text() != step.want {
			t.Fatalf("after step %d, the text is %q, want %q", i, f.Text(), step.want)
		}
	}
}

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
		c := NewContext(&list, display.V(15, 15), dragging)
		c.FlatButton(display.R(0, 0, 20, 20), Action{Label: "under"})
		c.FlatButton(display.R(10, 10, 20, 20), Action{Label: "over"})
		c.FlatButton(display.R(50, 50, 20, 20), Action{Label: "elsewhere"})
		if got := c.Hovered(); (got == nil) != dragging || got != nil && got.Label != "over" {
			t.Errorf("with dragging %t, the hovered button is %v", dragging, got)
		}
	}
}
