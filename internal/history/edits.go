package history

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/internal/document"
)

// Edit adds a command to a step, and removes the same entity's edits on later
// steps. The run is computed again from that step.
func (h *History) Edit(step int, c engine.Command) {
	if h.Recorded() {
		h.journal.truncate(0) // the timeline came from the recording, and must now come from the engine
	}
	same := func(other engine.Command) bool { return other.Entity() == c.Entity() }
	for at, commands := range h.edits {
		if at > step && slices.ContainsFunc(commands, same) {
			if h.edits[at] = slices.DeleteFunc(slices.Clone(commands), same); len(h.edits[at]) == 0 {
				delete(h.edits, at)
			}
		}
	}
	// Another History may share the slice.
	h.edits[step] = append(slices.Clip(h.edits[step]), c)
	h.invalidateFrom(h.sendMoves(step, c.Is(engine.VerbPlace)))
}

// Revise replaces a scenario with another that has the same settings, and drops the
// edits. It keeps the results of the steps before the first difference.
func (h *History) Revise(doc *document.Document) {
	same := min(len(h.journal.all.Steps), h.Steps()-1, doc.Steps()-1) // the last step is always run again, because it drains the network
	if _, served := h.doc.Served(); served {
		same = 0 // the program starts again, and may answer differently
	} else {
		doc = doc.WithoutServer() // see WithConfig
	}
	for step := range same {
		if len(h.edits[step]) > 0 || !h.doc.SameStep(doc, step) {
			same = step
			break
		}
	}
	h.invalidateFrom(same)
	h.doc, h.edits = doc, map[int][]engine.Command{}
}

// invalidateFrom drops every result of a step and of the steps after it.
func (h *History) invalidateFrom(step int) {
	h.editedLog = nil
	h.keyframes.dropAfter(step)
	h.journal.truncate(step)
	h.threadLog.truncate(step)
	h.abandonRunning(step)
	for _, r := range []*runner{&h.cursor, &h.lookahead} {
		if r.next > step {
			*r = runner{}
		}
	}
}
