package panel

import (
	"fmt"

	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/workspace"
)

// GoToTime returns a dialog that moves the playhead to a tick, or to a time of the log's own clock.
func GoToTime(w *workspace.Workspace) dialog.Dialog {
	doc, snapshot := w.Editor().Document(), w.Snapshot()
	return dialog.Prompt(dialog.PromptOptions{
		Title: textfmt.Either(snapshot.HasClock(), "Go to a time or a tick", "Go to a tick"), Button: "Go", Text: snapshot.TimeOf(snapshot.Tick),
		Detail: func(string) string { return "From " + doc.DescribeSpan() },
		Accept: func(typed string) error {
			tick, err := doc.ParseTick(typed)
			if err != nil {
				return err
			}
			if tick < doc.Tick(0) || tick > doc.Tick(w.Playback().End()) {
				return fmt.Errorf("that is outside the run, which goes from %s", doc.DescribeSpan())
			}
			w.Playback().PauseAt(doc.StepAt(tick))
			return nil
		},
	})
}
