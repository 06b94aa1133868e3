package panel

import (
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/uitest"
	"aoiviz/ui/internal/widget"
)

func TestRelevancyPropertiesAreSetAndCleared(t *testing.T) {
	env := uitest.New(t)
	w, panel := env.Open("entities: [{id: hero, player: true}, {id: ward}, {id: horse}]"), NewProperties(env.Workspaces, env.Toast, nil)
	hero := w.Editor().Scenario().FindEntity("hero")
	w.SetBuilding(true)
	w.Items().Select(hero)
	for key, text := range map[string]string{"seen_within": "15", "always": "", "parent": "horse", "cap": "3", "eyes": "ward, horse", "xray": ""} {
		control := func() widget.Control {
			rows := panel.Rows()
			return rows[slices.IndexFunc(rows, func(row widget.FormRow) bool { return row.Name == strings.ReplaceAll(key, "_", " ") })].Control
		}
		if err := use(control(), text); err != nil || !w.Editor().Scenario().Item(hero).Has(key) {
			t.Errorf("%s was not set: %v", key, err)
		}
		if choice, ok := control().(widget.Choice); ok {
			choice.Choose(0)
		} else if err := use(control(), ""); err != nil {
			t.Error(err)
		}
		if w.Editor().Scenario().Item(hero).Has(key) {
			t.Errorf("%s was not cleared", key)
		}
	}
}

func TestParentAndEyesFollowARenameAndADelete(t *testing.T) {
	env := uitest.New(t)
	w := env.Open("entities: [{id: hero, player: true, parent: horse, eyes: [ward, horse]}, {id: ward}, {id: horse}]")
	hero, horse := w.Editor().Scenario().FindEntity("hero"), w.Editor().Scenario().FindEntity("horse")
	for _, step := range []struct {
		edit         func(*yamledit.Editor)
		parent, eyes string
	}{
		{func(text *yamledit.Editor) { text.Rename(horse, "pony") }, "pony", "ward, pony"},
		{func(text *yamledit.Editor) { text.Delete(horse) }, "", "ward"},
	} {
		err := w.Editor().EditInitialState(step.edit)
		if item := w.Editor().Scenario().Item(hero); err != nil || item.Text("parent") != step.parent || item.Text("eyes") != step.eyes {
			t.Errorf("parent is %q and eyes are %q, want %q and %q; error: %v", item.Text("parent"), item.Text("eyes"), step.parent, step.eyes, err)
		}
	}
}
