package history

import (
	"io"

	"aoiviz/engine/oracle"
	"aoiviz/replays/recording"
	"aoiviz/replays/settings"
)

// Record writes the steps from first to last, edits included, as a recording. An
// error from progress ends it there, as a whole file, and is returned.
func (h *History) Record(out io.Writer, first, last int, progress func(done, total int) error) error {
	d := h.doc
	slice := first > 0 || h.Recorded() && d.Recording.Slice
	w := recording.NewWriter(out, recording.Head{Title: d.Title, About: d.About, Settings: settings.Settings{Engine: h.config}, Action: d.Action, Slice: slice})
	var (
		drained []oracle.Finding
		stopped error
	)
	if first == 0 && h.Recorded() && slice {
		w.Inherit(d.Recording)
	}
	for t := range h.Play(Needs{Audit: true, Steps: last + 1}) {
		if t.Step < first {
			w.Skip(t.View, t.Step == first-1)
		} else if err := w.Add(t.View, t.Commands); err != nil {
			return err
		}
		if t.Step == last {
			drained = t.Drain()
		}
		if stopped = progress(t.Step+1, last+1); stopped != nil || t.Step == last {
			break
		}
	}
	if err := w.Close(drained); err != nil {
		return err
	}
	return stopped
}
