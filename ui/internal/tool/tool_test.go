package tool

import (
	"strings"
	"testing"
	"time"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

func newController(env *uitest.Env) *Controller {
	return NewController(env.Workspaces, NewBuilder(env.Workspaces, env.Dialogs, env.Toast), env.Toast)
}

func press(c *Controller, at display.Vec, intent view.ClickIntent) {
	c.HandleInput(input.State{Pointer: at, Pressed: true, Down: true})
	c.Press(view.Hit{Click: intent}, render.Layout{Canvas: c.workspaces.Current().Viewport().Area()})
}

func TestEnterInTheMiddleOfADragAddsNothing(t *testing.T) {
	env := uitest.New(t)
	w, c := env.Open(uitest.Everything), newController(env)
	w.SetBuilding(true)
	at := w.Viewport().Area().Centre()
	for _, tool := range tools {
		if tool.stroke.dragged() {
			c.builder.SetTool(tool)
			press(c, at, nil)
			c.builder.Finish()
			c.HandleInput(input.State{Pointer: at})
		}
	}
	if w.Editor().Dirty() {
		t.Error(w.Editor().Text())
	}
}

func TestADraggedEntityIsHeldOnEveryTickThatIsPlayed(t *testing.T) {
	env := uitest.New(t)
	w, c := env.Open("rate: 10\n"+uitest.Couple), newController(env)
	press(c, w.Viewport().ToScreen(geom.Point{X: 3000}), view.PickEntity{ID: "wolf"})
	w.Playback().Toggle()
	target := input.State{Pointer: w.Viewport().ToScreen(geom.Point{X: 1000, Y: 1000}), Down: true, Control: true}
	for tenths := range int64(4) {
		c.HandleInput(target)
		w.Play(time.UnixMilli(100*tenths), c.HoldDraggedEntity)
		env.Settle()
	}
	c.Release()
	if text := w.Editor().Text(); !strings.Contains(text, "{tick: 1, entity: wolf, drag: [[10, 10], [10, 10], [10, 10]]}") {
		t.Errorf("the text is %q", text)
	}
	if w.Undo(); w.Editor().Dirty() {
		t.Errorf("one undo left %q", w.Editor().Text())
	}
}

func TestDeletingAnEntityDeletesWhatNamesIt(t *testing.T) {
	env := uitest.New(t)
	w, c := env.Open(uitest.Couple+"expect: [{tick: 1, observer: hero, sees: [wolf]}]"), newController(env)
	w.SetBuilding(true)
	press(c, w.Viewport().ToScreen(geom.Point{X: 3000}), view.PickEntity{ID: "wolf"})
	c.Release()
	c.builder.DeleteSelected()
	if text := w.Editor().Text(); strings.Contains(text, "wolf") || !strings.Contains(env.Toast.Message(), "1 expectation") {
		t.Errorf("the text is %q, and the toast says %q", text, env.Toast.Message())
	}
}
