package replication

import (
	"slices"

	"aoiviz/engine/internal/rng"
)

// link is one direction of a connection.
type link struct {
	rng      rng.SplitMix64
	bytes    []byte // of the packets in flight, in the order that they were sent
	inFlight []burst
}

// burst is one or more consecutive packets that are due on the same tick.
type burst struct{ due, size int }

func (l *link) chance(p float64) bool {
	const scale = 1 << 30
	return p > 0 && float64(l.rng.IntN(scale)) < p*scale
}

// copies applies the configured loss and duplication to the next packet.
func (l *link) copies(config *Config) int {
	switch {
	case l.chance(config.Loss):
		return 0
	case l.chance(config.Duplicate):
		return 2
	}
	return 1
}

// delay applies the configured latency and jitter to the next copy of a packet.
func (l *link) delay(config *Config) (ticks int) {
	if config.JitterTicks > 0 {
		ticks = l.rng.IntN(config.JitterTicks + 1)
	}
	return config.LatencyTicks + ticks
}

func (l *link) enqueue(packet []byte, due int) {
	l.bytes = append(l.bytes, packet...)
	if last := len(l.inFlight) - 1; last >= 0 && l.inFlight[last].due == due {
		l.inFlight[last].size += len(packet)
	} else {
		l.inFlight = append(l.inFlight, burst{due, len(packet)})
	}
}

// deliver calls arrive for the packets that are due by a tick, in the order that they were sent.
func (l *link) deliver(by int, arrive func(packets []byte)) {
	rest, keptBytes, keptBursts := l.bytes, l.bytes[:0], l.inFlight[:0]
	for _, b := range l.inFlight {
		if b.due <= by {
			arrive(rest[:b.size])
		} else {
			keptBytes, keptBursts = append(keptBytes, rest[:b.size]...), append(keptBursts, b)
		}
		rest = rest[b.size:]
	}
	l.bytes, l.inFlight = keptBytes, keptBursts
}

func (l *link) dropAll() { l.bytes, l.inFlight = nil, nil }

func (l *link) clone() link { return link{l.rng, slices.Clone(l.bytes), slices.Clone(l.inFlight)} }
