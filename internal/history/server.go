package history

import "aoiviz/internal/document"

// RestartServer starts the Document's server program again, which picks up a changed
// binary, and computes the whole run again. It does nothing if there is no such program.
func (h *History) RestartServer() {
	if server, ok := h.doc.Served(); ok {
		server.Restart()
		h.invalidateFrom(0)
	}
}

// sendMoves tells the server program, if there is one, that the moves differ from a step
// on. It returns the first step whose results are no longer valid.
func (h *History) sendMoves(step int, drag bool) int {
	server, ok := h.doc.Served()
	if !ok {
		return step
	}
	doc, continued := server.WithMoves(document.Moves{Config: h.config, Commands: h.Commands(), FirstChange: step, Drag: drag})
	if h.doc = doc; !continued {
		return 0
	}
	return step
}

// answered reports whether a step has events to judge. After a server program has
// failed, its silence must not be reported as missed events.
func (h *History) answered(step int) bool {
	server, ok := h.doc.Served()
	return !ok || server.Answer(step) == nil
}
