package playback

import (
	"slices"
	"strings"
	"testing"
	"time"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

type source struct{ doc *document.Document }

func (s source) Document() *document.Document { return s.doc }
func (s source) Settings() settings.Settings  { return s.doc.Settings }

func TestUpdate(t *testing.T) {
	const scenario = "rate: 10\nticks: 5"
	caughtUp := Conditions{CaughtUp: true}
	for _, c := range []struct {
		name, text string
		prepare    func(*Playback)
		conditions Conditions
		want       []int // the step after each tenth of a second
		playing    bool
	}{
		{"a scenario plays past its end", scenario, func(*Playback) {}, caughtUp, []int{1, 2, 3, 4, 5, 6}, true},
		{"half speed", scenario, func(p *Playback) { p.ScaleSpeed(0.5) }, caughtUp, []int{0, 1, 1, 2}, true},
		{"a loop", scenario, func(p *Playback) { p.PlayLoop(Range{1, 2}) }, caughtUp, []int{2, 1, 2, 1}, true},
		{"no looping during a drag", scenario, func(p *Playback) { p.PlayLoop(Range{1, 2}) }, Conditions{CaughtUp: true, Dragging: true}, []int{2, 3}, true},
		{"it waits for the picture", scenario, func(*Playback) {}, Conditions{}, []int{0, 0, 0}, true},
		{"it waits during a scrub", scenario, func(*Playback) {}, Conditions{CaughtUp: true, Scrubbing: true}, []int{0, 0}, true},
		{"a log stops at its end", "tick,id,x,y\n1,a,0,0\n2,a,1,0\n", func(*Playback) {}, caughtUp, []int{1, 1}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc, err := replays.Read("test", strings.NewReader(c.text))
			if err != nil {
				t.Fatal(err)
			}
			p, now := New(source{doc}, true), time.Unix(1, 0)
			c.prepare(p)
			p.Update(now, c.conditions, func() {})
			var got []int
			for range c.want {
				now = now.Add(100 * time.Millisecond)
				p.Update(now, c.conditions, func() {})
				got = append(got, p.Step())
			}
			if !slices.Equal(got, c.want) || p.Playing() != c.playing || p.Stalled() == c.conditions.CaughtUp {
				t.Errorf("got steps %v, want %v; playing is %t, and stalled is %t", got, c.want, p.Playing(), p.Stalled())
			}
		})
	}
}

func TestASlowRunShowsEveryTickAndItsRealSpeed(t *testing.T) {
	doc, err := replays.Read("test", strings.NewReader("rate: 20"))
	if err != nil {
		t.Fatal(err)
	}
	const frame = 10 * time.Millisecond
	p, now := New(source{doc}, true), time.Unix(1, 0)
	// play runs for five seconds in which a tick takes cost, and returns the last jump of the playhead.
	play := func(cost time.Duration) (jump int) {
		readyAt := now
		for range 5 * time.Second / frame {
			now = now.Add(frame)
			before := p.Step()
			if p.Update(now, Conditions{CaughtUp: !now.Before(readyAt)}, func() {}); p.Step() > before {
				jump, readyAt = p.Step()-before, now.Add(time.Duration(p.Step()-before)*cost)
			}
		}
		return jump
	}
	jump := play(200 * time.Millisecond)
	if speed, behind := p.AchievedSpeed(); !behind || speed < 0.2 || speed > 0.3 || jump != 1 {
		t.Errorf("with ticks of 200 ms: speed %.2f, behind %t, jump %d; want 0.25, true, 1", speed, behind, jump)
	}
	play(30 * time.Millisecond)
	if speed, behind := p.AchievedSpeed(); behind || speed != 1 {
		t.Errorf("with ticks of 30 ms: speed %.2f, behind %t; want 1, false", speed, behind)
	}
}
