package replication

import (
	"slices"

	"aoiviz/engine/internal/rng"
)

// packet is one message on its way.
type packet struct {
	due   int
	bytes []byte // never changed, so clones share them
}

// link is one direction of a connection.
type link struct {
	rng     rng.SplitMix64
	inFlight []packet
}

func (l *link) chance(p float64) bool {
	const scale = 1 << 30
	return p > 0 && float64(l.rng.IntN(scale)) < p*scale
}

// carry sends bytes through the weather of a Config, a number of ticks late,
// and reports false if they are lost. What takes no time goes straight to arrive.
func (l *link) carry(s *System, bytes []byte, late int, arrive func([]byte)) bool {
	weather := s.config
	if s.draining {
		weather = Config{}
	}
	if l.chance(weather.Loss) {
		return false
	}
	copies := 1
	if l.chance(weather.Duplicate) {
		copies++
	}
	for range copies {
		delay := late + weather.LatencyTicks
		if weather.JitterTicks > 0 {
			delay += l.rng.IntN(weather.JitterTicks + 1)
		}
		if delay == 0 && arrive != nil {
			arrive(bytes)
		} else {
			l.inFlight = append(l.inFlight, packet{s.now + delay, slices.Clone(bytes)})
		}
	}
	return true
}

// deliver hands over what is due, in the order that it was sent.
func (l *link) deliver(s *System, arrive func([]byte)) {
	l.inFlight = slices.DeleteFunc(l.inFlight, func(p packet) bool {
		due := p.due <= s.now || s.draining
		if due {
			arrive(p.bytes)
		}
		return due
	})
}
