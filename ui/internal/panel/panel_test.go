package panel

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/props"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

func TestBadInputInASettingIsRefusedOrRuns(t *testing.T) {
	env := uitest.New(t)
	w, s := env.Open(uitest.Everything), NewSidebar(env.Workspaces, env.Toast)
	for _, key := range slices.Concat(mainSettings, networkSettings, solverSettings, auditSettings) {
		for _, text := range uitest.BadInput {
			env.Toast.Show("")
			version := w.Editor().Version()
			s.editing = key
			s.HandleInput(input.State{Text: text})
			s.HandleInput(uitest.Press(ebiten.KeyEnter))
			env.Settle()
			if w.Editor().Version() != version {
				uitest.WantSavable(t, w, fmt.Sprint(key, "=", text))
				w.Undo()
			} else if setting, _ := settings.Lookup(key); env.Toast.Message() == "" && text != setting.Get(w.Editor().Settings()) {
				t.Errorf("%s=%.20q was silently ignored", key, text)
			}
		}
	}
}

func TestBadInputInAPropertyIsRefusedOrRuns(t *testing.T) {
	env := uitest.New(t)
	w, panel := env.Open(uitest.Everything), NewProperties(env.Workspaces, env.Dialogs, env.Toast)
	for section := range sectionTitles {
		w.Selection().SelectItem(yamledit.Ref{Section: section})
		for _, p := range panel.Rows() {
			for _, text := range uitest.BadInput {
				version := w.Editor().Version()
				p.Edit()
				asked := env.Dialogs.IsOpen()
				if asked {
					env.Answer(text)
				}
				env.Dialogs.Close()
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
	w, panel := env.Open(uitest.Couple), NewProperties(env.Workspaces, env.Dialogs, env.Toast)
	wolf := w.Editor().Scenario().FindEntity("wolf")
	w.Selection().SelectItem(wolf)
	for _, p := range props.All() {
		rows := panel.Rows()
		i := slices.IndexFunc(rows, func(row Property) bool { return row.Name == strings.ReplaceAll(p.Key, "_", " ") })
		if i < 0 {
			t.Fatalf("there is no row for %s", p.Key)
		}
		if rows[i].Edit(); env.Dialogs.IsOpen() {
			env.Answer(map[props.Kind]string{
				props.Integer: "1", props.Length: "20", props.Text: "red", props.ID: "hero", props.Enum: strings.Join(p.Choices, ", "), props.Area: "upper floor",
			}[p.Kind])
		}
		if !w.Editor().Scenario().Item(wolf).Has(p.Key) {
			t.Errorf("%s was not set: %s%s", p.Key, env.Dialogs.Problem(), env.Toast.Message())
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
