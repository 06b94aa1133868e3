package playback

import "aoiviz/internal/view"

// SetSimulated says how many steps have been run so far.
func (p *Playback) SetSimulated(steps int) { p.simulated = steps }

// End returns the last step of the file, or the furthest step that has been played if that is later.
func (p *Playback) End() int { return max(p.source.Document().Steps(), p.simulated, p.step+1) - 1 }

// Loop returns the range that the user has selected on the timeline, if any. Playback repeats that range.
func (p *Playback) Loop() (Range, bool) {
	if p.loop == nil {
		return Range{}, false
	}
	return *p.loop, true
}

// SetLoop selects a range. Nil selects none.
func (p *Playback) SetLoop(r *Range) { p.loop = r }

// PlayLoop selects a range, and plays it from its start.
func (p *Playback) PlayLoop(r Range) {
	p.Seek(r.First)
	p.loop, p.playing = &r, true
}

// Span returns the ticks that the timeline shows.
func (p *Playback) Span() view.Span {
	if p.zoom != nil {
		return *p.zoom
	}
	return p.wholeSpan()
}

// Zoom makes the timeline show a Span, or the whole run if the Span is wider than that.
func (p *Playback) Zoom(s view.Span) {
	p.zoom = nil
	if s, fits := s.Clamp(p.wholeSpan()); fits {
		p.zoom = &s
	}
}

// ResetZoom makes the timeline show the whole run.
func (p *Playback) ResetZoom() { p.zoom = nil }

// wholeSpan returns the Span of the whole run. Past a scenario's end it grows in
// large jumps, so that the timeline is not rescaled on every tick.
func (p *Playback) wholeSpan() view.Span {
	doc := p.source.Document()
	last := doc.Steps() - 1
	for doc.Unbounded() && last < p.End() {
		last += max(last/2, 100)
	}
	return view.NewSpan(doc.Tick(0), doc.Tick(last))
}
