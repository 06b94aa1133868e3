package replication

import (
	"slices"

	"aoiviz/engine/internal/rng"
)

// packet is one or more messages in flight, which arrive together or not at all.
type packet struct {
	due   int
	bytes []byte // immutable, so clones share it
}

// link is one direction of a connection.
type link struct {
	rng      rng.SplitMix64
	inFlight []packet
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
			l.inFlight = append(l.inFlight, packet{s.now + delay, slices.Clone(bytes)})
		}
	}
	return true
}

// deliver calls arrive for each packet that is due, in the order that they were sent.
func (l *link) deliver(s *System, arrive func([]byte)) {
	l.inFlight = slices.DeleteFunc(l.inFlight, func(p packet) bool {
		due := p.due <= s.now || s.draining
		if due {
			arrive(p.bytes)
		}
		return due
	})
}
