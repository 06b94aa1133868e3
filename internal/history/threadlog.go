package history

import (
	"slices"
	"unsafe"

	"aoiviz/engine/ranges"
)

// threadReplayLog records what real threads did on each step, so that a step gives
// the same result each time it is visited. When the log exceeds its budget, the
// oldest outcomes are dropped. Such a step runs on real threads again if it is visited.
type threadReplayLog struct {
	outcomes []*ranges.Outcome // by step
	dropped  int               // how many of the first outcomes are nil
	bytes    int
}

func outcomeBytes(o *ranges.Outcome) int {
	if o == nil {
		return 0
	}
	return int(unsafe.Sizeof(*o)) + (len(o.Events)+len(o.Suppressed))*int(unsafe.Sizeof(ranges.Event{})) +
		len(o.Relocations)*int(unsafe.Sizeof(ranges.Relocation{})) + len(o.Steps)*int(unsafe.Sizeof(ranges.Step{}))
}

func (l *threadReplayLog) add(o *ranges.Outcome, budget int) {
	l.outcomes, l.bytes = append(l.outcomes, o.Clone()), l.bytes+outcomeBytes(o)
	for ; l.bytes > budget && l.dropped < len(l.outcomes)-1; l.dropped++ {
		l.bytes, l.outcomes[l.dropped] = l.bytes-outcomeBytes(l.outcomes[l.dropped]), nil
	}
}

func (l *threadReplayLog) truncate(step int) {
	step = min(step, len(l.outcomes))
	for _, o := range l.outcomes[step:] {
		l.bytes -= outcomeBytes(o)
	}
	l.outcomes, l.dropped = slices.Delete(l.outcomes, step, len(l.outcomes)), min(l.dropped, step)
}

func (l *threadReplayLog) clone() threadReplayLog {
	return threadReplayLog{slices.Clone(l.outcomes), l.dropped, l.bytes}
}
