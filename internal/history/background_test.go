package history

import (
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// oneWalker is a Source with one entity, which is placed at x = step on each step.
type oneWalker struct{}

func (oneWalker) Len() int                 { return 20 }
func (oneWalker) Err() error               { return nil }
func (oneWalker) Tick(step int) world.Tick { return world.Tick(step) }

func (oneWalker) Commands(step int) []engine.Command {
	if step == 0 {
		return []engine.Command{engine.Spawn("a", geom.Point{}, engine.Traits{Player: true})}
	}
	return []engine.Command{engine.Place("a", geom.Point{X: int32(step)})}
}

func TestNothingWaitsForATickThatIsNoLongerNeeded(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*History)
		step   int
		wantX  int32
	}{
		"a seek back": {func(*History) {}, 3, 3},
		"an edit":     {func(h *History) { h.Edit(6, engine.Place("a", geom.Point{X: 99})) }, 6, 99},
	} {
		doc := document.New("walker")
		doc.Source, doc.Settings = oneWalker{}, settings.Default()
		h, interrupt := New(doc, doc.Settings.Engine, DefaultBudget), make(chan struct{})
		h.SetInterrupt(interrupt)
		h.Seek(5)
		h.cursor.running, h.cursor.hasFrame = make(chan *engine.Frame), false // step 6 never ends
		if close(interrupt); h.StepToward(6) {
			t.Fatalf("%s: the endless tick has ended", name)
		}
		h.SetInterrupt(make(chan struct{}))
		c.change(h)
		if x := h.Seek(c.step).Frame().World.Bodies[0].Pos.X; x != c.wantX {
			t.Errorf("after %s, x is %d, want %d", name, x, c.wantX)
		}
	}
}

func TestAnInterruptedRunReachesItsStep(t *testing.T) {
	doc := document.New("walker")
	doc.Source, doc.Settings = oneWalker{}, settings.Default()
	h, interrupt := New(doc, doc.Settings.Engine, DefaultBudget), make(chan struct{})
	close(interrupt)
	h.SetInterrupt(interrupt)
	if x := h.Seek(19).Frame().World.Bodies[0].Pos.X; x != 19 || len(h.Timeline("").Steps) != 20 {
		t.Errorf("x is %d, and the timeline has %d steps", x, len(h.Timeline("").Steps))
	}
}
