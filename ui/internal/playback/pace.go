package playback

import "time"

// pace measures how much of the wanted speed playback achieves. Both durations are in the run's own time.
type pace struct {
	wanted, dropped time.Duration // since the last measurement; dropped was given up because the picture was late
	elapsed         time.Duration // in real time
	shortfall       float64       // the share of the wanted time that was dropped in the last measurement
}

// add records an update, and takes a new measurement each second.
func (p *pace) add(elapsed, wanted, dropped time.Duration) {
	p.elapsed, p.wanted, p.dropped = p.elapsed+elapsed, p.wanted+wanted, p.dropped+dropped
	if p.elapsed >= time.Second && p.wanted > 0 {
		*p = pace{shortfall: min(float64(p.dropped)/float64(p.wanted), 1)}
	}
}

// behind reports whether the shortfall is more than an occasional slow frame would cause.
func (p *pace) behind() bool { return p.shortfall > 0.1 }
