package recording

import (
	"errors"
	"fmt"
	"time"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// Head describes a recording as a whole.
type Head struct {
	Title, About  string
	Settings      settings.Settings // with the level, if there is one
	InitialBounds geom.Rect
	Slice         bool // it starts in the middle of a run
	Expectations  []document.Expectation
	Cues          []document.Cue
	Clock         *document.Clock // or nil
	Map           *Map            // or nil
	Tiles         *Tiles          // or nil
}

// Map is a picture that is drawn under the scene.
type Map struct {
	At      geom.Point // its centre
	WidthCm int32
	File    []byte // the content of the picture's file
}

type head struct {
	Title         string        `json:"title"`
	About         string        `json:"about,omitzero"`
	Settings      [][2]string   `json:"settings"`
	InitialBounds [2][3]int64   `json:"action"`
	Slice         bool          `json:"slice,omitzero"`
	Expectations  []expectation `json:"expect,omitzero"`
	Cues          []cue         `json:"cues,omitzero"`
	Map           *mapPlacement `json:"map,omitzero"`
	Clock         *clock        `json:"clock,omitzero"`
}

type clock struct {
	Rate    float64    `json:"rate"`
	Zone    int        `json:"zone"`    // in seconds east of UTC
	Anchors [][2]int64 `json:"anchors"` // a tick, and its time in Unix microseconds
}

// expectation has the fields of a [document.Expectation]. Each is converted
// to the other, so a new field there does not compile until it has a key here.
type expectation struct {
	Tick     world.Tick `json:"tick"`
	Until    world.Tick `json:"until,omitzero"`
	Observer string     `json:"observer"`
	Team     string     `json:"team,omitzero"`
	Subject  string     `json:"subject"`
	Field    string     `json:"field,omitzero"`
	Sees     bool       `json:"sees"`
	Line     int        `json:"line"`
}

type cue struct {
	Tick    world.Tick       `json:"tick"`
	Caption *string          `json:"caption,omitzero"`
	Camera  *camera          `json:"camera,omitzero"`
	Select  []string         `json:"select,omitzero"`
	View    document.CueView `json:"view,omitzero"`
	Slow    float64          `json:"slow,omitzero"`
	Hold    time.Duration    `json:"hold_ns,omitzero"`
}

type camera struct {
	At     *[3]int64 `json:"at,omitzero"`
	Follow string    `json:"follow,omitzero"`
	Width  int32     `json:"width,omitzero"`
	Over   int       `json:"over,omitzero"`
}

type mapPlacement struct {
	At    [3]int64 `json:"at"`
	Width int32    `json:"width"`
}

func newHead(h *Head) head {
	out := head{Title: h.Title, About: h.About, Slice: h.Slice, InitialBounds: [2][3]int64{triple(h.InitialBounds.Min), triple(h.InitialBounds.Max)}}
	for _, s := range settings.All() {
		if s.Key.IsRecorded() {
			out.Settings = append(out.Settings, [2]string{string(s.Key), s.Get(h.Settings)})
		}
	}
	for _, x := range h.Expectations {
		out.Expectations = append(out.Expectations, expectation(x))
	}
	for _, c := range h.Cues {
		out.Cues = append(out.Cues, newCue(c))
	}
	if h.Map != nil {
		out.Map = &mapPlacement{triple(h.Map.At), h.Map.WidthCm}
	}
	if h.Clock != nil {
		out.Clock = newClock(h.Clock)
	}
	return out
}

func (h *head) decode() (Head, error) {
	var assignments []settings.Assignment
	for _, s := range h.Settings {
		if key := settings.Key(s[0]); key.IsRecorded() {
			assignments = append(assignments, settings.Assign("its settings", key, s[1]))
		}
	}
	s, err := settings.Default().With(assignments...)
	s.Engine.Collide, s.Engine.NoCarry = false, true // the recorded positions are already final

	var c validator
	s.Given = nil // a recording lists every setting, whether or not the user gave it
	out := Head{Title: h.Title, About: h.About, Settings: s, Slice: h.Slice}
	out.InitialBounds = geom.Rect{Min: c.point(h.InitialBounds[0]), Max: c.point(h.InitialBounds[1])}
	for i, x := range h.Expectations {
		c.require(i == 0 || h.Expectations[i-1].Tick <= x.Tick, "order of expectations")
		out.Expectations = append(out.Expectations, document.Expectation(x))
	}
	for _, stored := range h.Cues {
		out.Cues = append(out.Cues, c.cue(stored))
	}
	if h.Map != nil {
		out.Map = &Map{At: c.point(h.Map.At), WidthCm: c.length(h.Map.Width)}
	}
	if h.Clock != nil {
		out.Clock = c.clock(h.Clock)
	}
	if err = errors.Join(err, c.err); err != nil {
		return out, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return out, nil
}

func newClock(c *document.Clock) *clock {
	out := &clock{Rate: c.Rate}
	_, out.Zone = c.Anchors[0].Time.Zone()
	for _, a := range c.Anchors {
		out.Anchors = append(out.Anchors, [2]int64{int64(a.Tick), a.Time.UnixMicro()})
	}
	return out
}

func (c *validator) clock(in *clock) *document.Clock {
	c.require(in.Rate > 0 && len(in.Anchors) > 0, "clock")
	out, zone := &document.Clock{Rate: in.Rate}, time.FixedZone("", in.Zone)
	for _, a := range in.Anchors {
		out.Anchors = append(out.Anchors, document.Anchor{Tick: world.Tick(a[0]), Time: time.UnixMicro(a[1]).In(zone)})
	}
	return out
}

func newCue(c document.Cue) cue {
	out := cue{Tick: c.Tick, Caption: c.Caption, Select: c.Select, View: c.View, Slow: c.Slow, Hold: c.Hold}
	if c.Camera != nil {
		if out.Camera = (&camera{Follow: c.Camera.Follow, Width: c.Camera.WidthCm, Over: c.Camera.Over}); c.Camera.At != nil {
			out.Camera.At = new(triple(*c.Camera.At))
		}
	}
	return out
}

func (c *validator) cue(in cue) document.Cue {
	c.require((in.Select == nil || len(in.Select) > 0) && len(in.Select) <= 2 && in.Slow >= 0 && in.Hold >= 0, "cue")
	out := document.Cue{Tick: in.Tick, Caption: in.Caption, Select: in.Select, View: in.View, Slow: in.Slow, Hold: in.Hold}
	if in.Camera != nil {
		if out.Camera = (&document.CameraCue{Follow: in.Camera.Follow, WidthCm: c.length(in.Camera.Width), Over: in.Camera.Over}); in.Camera.At != nil {
			out.Camera.At = new(c.point(*in.Camera.At))
		}
	}
	return out
}
