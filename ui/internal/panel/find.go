package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/workspace"
)

// FindEntity returns a dialog that selects an entity by part of its id, and centres the camera on it.
func FindEntity(w *workspace.Workspace) dialog.Dialog {
	snapshot := w.Snapshot()
	search := func(typed string) (matches []dialog.Completion) {
		part := strings.ToLower(typed)
		for slot, b := range snapshot.World.Bodies {
			if id := snapshot.World.Entities[slot].ID; b.Alive && strings.Contains(strings.ToLower(id), part) {
				matches = append(matches, dialog.Completion{Label: id, Value: id})
			}
		}
		slices.SortFunc(matches, func(x, y dialog.Completion) int {
			return cmp.Or(len(x.Value)-len(y.Value), cmp.Compare(x.Value, y.Value))
		})
		return matches
	}
	return dialog.Prompt(dialog.PromptOptions{
		Title: "Find an entity", Hint: "any part of its id", Button: "Go", Complete: search,
		Accept: func(typed string) error {
			matches := search(typed)
			if len(matches) == 0 {
				return fmt.Errorf("on tick %d, no id contains %q", snapshot.Tick, typed)
			}
			id := matches[0].Value
			b, _ := snapshot.Body(id)
			w.Selection().Select(id, snapshot)
			w.Viewport().Camera().CentreOn(b.Pos)
			if w.Building() {
				w.Items().Select(w.Editor().Scenario().FindEntity(id))
			}
			return nil
		},
	})
}
