package history

// KeyframeBytes returns the memory that the keyframes take.
func (h *History) KeyframeBytes() int { return h.keyframes.bytes() }

// ThreadLog describes what is kept of the ticks that real threads ran.
func (h *History) ThreadLog() (steps, dropped, bytes int, hasLast bool) {
	l := &h.threadLog
	return len(l.outcomes), l.dropped, l.bytes, l.outcomes[len(l.outcomes)-1] != nil
}
