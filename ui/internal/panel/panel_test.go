package panel

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/props"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/uitest"
	"aoiviz/ui/internal/widget"
)

func TestBadInputInASettingIsRefusedOrRuns(t *testing.T) {
	env := uitest.New(t)
	w, s := env.Open(uitest.Everything), NewSidebar(env.Workspaces, env.Toast)
	for _, key := range slices.Concat(mainSettings, relevancySettings, networkSettings, solverSettings, auditSettings) {
		for _, text := range uitest.BadInput {
			version, commit := w.Editor().Version(), func(text string) error { return w.SetSetting(key, text) }
			if row, ok := s.settingRows([]settings.Key{key})[0].(TextField); ok {
				commit = row.Field.Commit
			}
			err := commit(text)
			env.Settle()
			if w.Editor().Version() != version {
				uitest.WantSavable(t, w, fmt.Sprint(key, "=", text))
				w.Undo()
			} else if setting, _ := settings.Lookup(key); err == nil && text != setting.Get(w.Editor().Settings()) {
				t.Errorf("%s=%.20q was silently ignored", key, text)
			}
		}
	}
}

// use types text into a field, or changes any other control.
func use(control widget.Control, text string) error {
	switch control := control.(type) {
	case widget.TextField:
		return control.Commit(text)
	case widget.Toggle:
		control.Set(!control.On)
	case widget.Choice:
		control.Choose((control.Current + 1) % len(control.Options))
	case widget.Action:
		control.Do()
	}
	return nil
}

func TestBadInputInAPropertyIsRefusedOrRuns(t *testing.T) {
	env := uitest.New(t)
	w, panel := env.Open(uitest.Everything+"script: [{tick: 2, entity: wolf, patrol: [[1, 1]]}]\nexpect: [{tick: 1, observer: hero, sees: [wolf]}]"), NewProperties(env.Workspaces, env.Toast, nil)
	w.SetBuilding(true)
	for section := range sectionTitles {
		w.Items().Select(yamledit.Ref{Section: section})
		for _, p := range panel.Rows() {
			for _, text := range uitest.BadInput {
				version := w.Editor().Version()
				_ = use(p.Control, text) // most of the texts are refused
				_, asked := p.Control.(widget.TextField)
				if env.Settle(); w.Editor().Version() != version {
					uitest.WantSavable(t, w, fmt.Sprint(section, " ", p.Name, "=", text))
					w.Undo()
				}
				if !asked {
					break
				}
			}
		}
	}
}

func TestEveryEntityPropertyCanBeEdited(t *testing.T) {
	env := uitest.New(t)
	w, panel := env.Open(uitest.Couple), NewProperties(env.Workspaces, env.Toast, nil)
	wolf := w.Editor().Scenario().FindEntity("wolf")
	w.SetBuilding(true)
	w.Items().Select(wolf)
	for _, p := range props.All() {
		rows := panel.Rows()
		i := slices.IndexFunc(rows, func(row widget.FormRow) bool { return row.Name == strings.ReplaceAll(p.Key, "_", " ") })
		if i < 0 {
			t.Fatalf("there is no row for %s", p.Key)
		}
		err := use(rows[i].Control, map[props.Kind]string{
			props.Integer: "1", props.Length: "20", props.Text: "red", props.ID: "hero", props.Enum: strings.Join(p.Choices, ", "), props.Area: "upper floor",
		}[p.Kind])
		if !w.Editor().Scenario().Item(wolf).Has(p.Key) {
			t.Errorf("%s was not set: %v %s", p.Key, err, env.Toast.Message())
		}
		w.Undo()
	}
}

func TestFindSelectsTheShortestMatch(t *testing.T) {
	env := uitest.New(t)
	w := env.Open("entities: [{id: hero, player: true}, {id: werewolf}, {id: Wolf, at: [30, 0]}]")
	env.Dialogs.Show(FindEntity(w))
	if env.Answer("bat"); !strings.Contains(env.Dialogs.Problem(), `no id contains "bat"`) {
		t.Errorf("the problem is %q", env.Dialogs.Problem())
	}
	env.Answer("wol")
	if got, camera := w.Selection().Focus(), w.Scene().Camera; got.Subject != "Wolf" || got.Observer != "hero" || camera.XCm != 3000 {
		t.Errorf("the focus is %+v, and the camera is %+v", got, camera)
	}
}
