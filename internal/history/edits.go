package history

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/internal/document"
)

// Edit adds a command to a step, in place of the edits that its entity has on
// later steps. Whatever follows is run again.
func (h *History) Edit(step int, c engine.Command) {
	if h.Recorded() {
		h.journal.truncate(0) // it is the recording's, and from now on the engine's own is needed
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
	h.forget(step)
}

// Revise replaces a scenario by another with the same settings, and drops the edits.
// What was run before the two first differ is kept.
func (h *History) Revise(doc *document.Document) {
	same := min(len(h.journal.all.Steps), h.Steps()-1, doc.Steps()-1) // the last step is where a run is drained
	for step := range same {
		if len(h.edits[step]) > 0 || !h.doc.SameStep(doc, step) {
			same = step
			break
		}
	}
	h.forget(same)
	h.doc, h.edits = doc, map[int][]engine.Command{}
}

// forget drops all that was worked out from a step on.
func (h *History) forget(step int) {
	h.keyframes.dropAfter(step)
	h.journal.truncate(step)
	h.happened.truncate(step)
	for _, r := range []*runner{&h.cursor, &h.scout} {
		if r.next > step {
			*r = runner{}
		}
	}
}
