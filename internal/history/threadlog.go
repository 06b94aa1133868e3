package history

import (
	"slices"
	"unsafe"

	"aoiviz/engine/ranges"
)

// happened is what real threads did on each step. Past a budget the oldest are
// dropped, and such a tick is run afresh if it is visited.
type happened struct {
	outcomes []*ranges.Outcome // by step
	dropped  int
	bytes    int
}

func bytesOf(o *ranges.Outcome) int {
	if o == nil {
		return 0
	}
	return int(unsafe.Sizeof(*o)) + (len(o.Events)+len(o.Suppressed))*int(unsafe.Sizeof(ranges.Event{})) +
		len(o.Relocations)*int(unsafe.Sizeof(ranges.Relocation{})) + len(o.Steps)*int(unsafe.Sizeof(ranges.Step{}))
}

func (h *happened) add(o *ranges.Outcome, budget int) {
	h.outcomes, h.bytes = append(h.outcomes, o.Clone()), h.bytes+bytesOf(o)
	for ; h.bytes > budget && h.dropped < len(h.outcomes)-1; h.dropped++ {
		h.bytes, h.outcomes[h.dropped] = h.bytes-bytesOf(h.outcomes[h.dropped]), nil
	}
}

func (h *happened) truncate(step int) {
	step = min(step, len(h.outcomes))
	for _, o := range h.outcomes[step:] {
		h.bytes -= bytesOf(o)
	}
	h.outcomes, h.dropped = slices.Delete(h.outcomes, step, len(h.outcomes)), min(h.dropped, step)
}

func (h *happened) clone() happened { return happened{slices.Clone(h.outcomes), h.dropped, h.bytes} }
