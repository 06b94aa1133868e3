package dialog_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/uitest"
)

func TestAPromptCompletesAndStaysOpenOnAnError(t *testing.T) {
	var (
		h       dialog.Host
		answers []string
	)
	h.Show(dialog.Prompt(dialog.PromptOptions{
		Complete: func(typed string) []dialog.Completion {
			return []dialog.Completion{{Value: typed + "dir/", Partial: true}, {Value: typed + "file"}}
		},
		Accept: func(text string) error {
			if answers = append(answers, text); len(answers) == 1 {
				return errors.New("try again")
			}
			return nil
		},
	}))
	press := func(keys ...ebiten.Key) {
		for _, key := range keys {
			h.HandleInput(uitest.Press(key))
		}
	}
	press(ebiten.KeyArrowDown, ebiten.KeyEnter, ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyEnter)
	if !h.IsOpen() || h.Problem() != "try again" {
		t.Fatalf("open is %t, and the problem is %q", h.IsOpen(), h.Problem())
	}
	press(ebiten.KeyArrowUp, ebiten.KeyTab, ebiten.KeyEnter)
	if want := []string{"dir/file", "dir/dir/"}; h.IsOpen() || !slices.Equal(answers, want) {
		t.Errorf("open is %t, and the answers are %q, want %q", h.IsOpen(), answers, want)
	}
}

func TestToggleClosesOnlyADialogOfTheSameType(t *testing.T) {
	var h dialog.Host
	dialog.Toggle(&h, dialog.Menu{})
	if dialog.Toggle(&h, dialog.NewHelp(nil)); !h.IsOpen() {
		t.Error("the help did not replace the menu")
	}
	if h.HandleInput(uitest.Press(ebiten.KeySpace)) {
		t.Error("the help took the keyboard")
	}
	if dialog.Toggle(&h, dialog.NewHelp(nil)); h.IsOpen() {
		t.Error("the help did not close")
	}
}
