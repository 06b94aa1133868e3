package replication

import (
	"slices"

	"aoiviz/engine/internal/rng"
)

// packet is one or more messages in flight, which arrive together or not at all.
type packet struct{ due, size int }

// link is one direction of a connection.
type link struct {
	rng      rng.SplitMix64
	inFlight []packet
	bytes    []byte // of all the packets in flight, in order
}

func (l *link) chance(p float64) bool {
	const scale = 1 << 30
	return p > 0 && float64(l.rng.IntN(scale)) < p*scale
}

// send applies the configured loss, duplication, latency and jitter to a packet, and adds
// extraDelay ticks. It reports false if the packet is lost. A packet with no delay is passed to
// arrive at once, unless arrive is nil.
func (l *link) send(s *System, bytes []byte, extraDelay int, arrive func([]byte)) bool {
	config := &s.config
	if s.draining {
		config = &Config{}
	}
	if l.chance(config.Loss) {
		return false
	}
	copies := 1
	if l.chance(config.Duplicate) {
		copies++
	}
	for range copies {
		delay := extraDelay + config.LatencyTicks
		if config.JitterTicks > 0 {
			delay += l.rng.IntN(config.JitterTicks + 1)
		}
		if delay == 0 && arrive != nil {
			arrive(bytes)
		} else {
			l.inFlight = append(l.inFlight, packet{s.now + delay, len(bytes)})
			l.bytes = append(l.bytes, bytes...)
		}
	}
	return true
}

// deliver calls arrive for each packet that is due, in the order that they were sent.
func (l *link) deliver(s *System, arrive func([]byte)) {
	packets, rest := l.inFlight, l.bytes
	l.clear() // the packets that are not due are added again, in the same memory
	for _, p := range packets {
		if p.due <= s.now || s.draining {
			arrive(rest[:p.size])
		} else {
			l.inFlight, l.bytes = append(l.inFlight, p), append(l.bytes, rest[:p.size]...)
		}
		rest = rest[p.size:]
	}
}

// clear drops the packets in flight.
func (l *link) clear() { l.inFlight, l.bytes = l.inFlight[:0], l.bytes[:0] }

func (l *link) clone() link { return link{l.rng, slices.Clone(l.inFlight), slices.Clone(l.bytes)} }
