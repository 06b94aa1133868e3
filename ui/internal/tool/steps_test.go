package tool

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/uitest"
)

func TestEveryKeyOfAStepCanBeAdded(t *testing.T) {
	var schema struct {
		Definitions struct {
			Step struct{ Properties map[string]json.RawMessage }
		}
	}
	data, err := os.ReadFile("../../../docs/scenario.schema.json")
	uitest.Must(t, err)
	uitest.Must(t, json.Unmarshal(data, &schema))
	missing := schema.Definitions.Step.Properties
	if delete(missing, "loop"); len(missing) == 0 { // the properties panel adds a loop to a drag
		t.Fatal("the schema has no steps")
	}

	env := uitest.New(t)
	w, b := env.Open(uitest.Everything), newController(env).builder
	w.Playback().Seek(7)
	for _, kind := range stepKinds {
		w.Items().Select(yamledit.Ref{Section: kind.section})
		if b.startStep(kind); b.tool != nil {
			b.points = []geom.Point{{X: 100, Y: 200}}
			b.Finish()
		}
		step := selectedItem(w)
		if step.Section != yamledit.Script || step.Int("tick") != 7 || Verb(step) != kind.verb {
			t.Errorf("%s gave %s; %s", kind.label, step.YAML(""), env.Toast.Message())
		}
		for key := range missing {
			if step.Has(key) {
				delete(missing, key)
			}
		}
		w.Undo()
	}
	for key := range missing {
		t.Errorf("no kind of step has the key %s", key)
	}
}

func TestAOneWayRouteEndsAtItsLastPoint(t *testing.T) {
	env := uitest.New(t)
	w := env.Open(uitest.Couple + "script: [{tick: 1, entity: wolf, patrol: [[31, 0], [31, 1]], speed: 7, once: true}]")
	w.Playback().Seek(19)
	env.Settle()
	if wolf, _ := w.Snapshot().Body("wolf"); wolf.Pos != (geom.Point{X: 3100, Y: 100}) {
		t.Errorf("the wolf is at %v", wolf.Pos)
	}
}

func TestADoorCutsTheWallsThatItLiesAlong(t *testing.T) {
	for ends, want := range map[string]string{
		"from: [4, 0.2], to: [6, -0.1]": "[0, 0][4, 0] [4, 0][6, 0] [6, 0][10, 0]",
		"from: [12, 0], to: [8, 0]":     "[0, 0][8, 0] [12, 0][8, 0]",
		"from: [0, 0], to: [3, 0]":      "[3, 0][10, 0] [0, 0][3, 0]",
		"from: [-1, 0], to: [10, 0]":    "[-1, 0][10, 0]",
		"from: [10, 0], to: [12, 0]":    "[0, 0][10, 0] [10, 0][12, 0]",
		"from: [5, -0.3], to: [5, 0.3]": "[0, 0][10, 0] [5, -0.3][5, 0.3]",
		"from: [4, 2], to: [6, 2]":      "[0, 0][10, 0] [4, 2][6, 2]",
	} {
		text, _ := yamledit.Parse("walls: [{from: [0, 0], to: [10, 0]}, {door: true, " + ends + "}]")
		door := cutGap(text, yamledit.Ref{Section: yamledit.Walls, Index: 1}, 50)
		var got []string
		for _, wall := range text.Items(yamledit.Walls) {
			got = append(got, wall.YAML("from")+wall.YAML("to"))
		}
		if strings.Join(got, " ") != want || !text.Item(door).Bool("door") {
			t.Errorf("%s gives %v, want %s; the door is %v", ends, got, want, door)
		}
	}
}

func TestPastingWhatIsNotAScenarioChangesNothing(t *testing.T) {
	env := uitest.New(t)
	w, b := env.Open(uitest.Couple), newController(env).builder
	for _, text := range append(uitest.BadInput, "", "entities: [1, []]", "entities: &a [*a]", "entities: [{id: x, owner: nobody}]", "script: [{tick: 1}]") {
		env.Toast.Show("")
		if b.Paste(&uitest.Clipboard{Text: text}, w.Viewport().Area().Centre()); w.Editor().Dirty() || env.Toast.Message() == "" {
			t.Errorf("pasting %.30q says %q, and gives\n%s", text, env.Toast.Message(), w.Editor().Text())
		}
	}
}
