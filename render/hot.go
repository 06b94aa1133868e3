package render

import (
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
)

// Hot is what lies under the pointer.
type Hot struct {
	Tip    string
	Entity string
	Door   *world.Obstacle
	Jump   *Jump
	Filter bool  // the switch that filters the timeline
	Inside int   // a worker step, counted from 1
	Worker *int  // a worker's name
	Job    int   // one of the solver's, counted from 1
	Pin    *bool // a button that expects the pair on show to be seen, or not
	Slice  bool  // the height gauge
}

// Clickable reports whether a click would act on it. An Entity is dragged instead.
func (h Hot) Clickable() bool {
	h.Tip, h.Entity = "", ""
	return h != Hot{}
}

// Jump is where a click on an event or finding goes.
type Jump struct {
	Tick              world.Tick
	Observer, Subject string
	Finding           *oracle.Finding // to open at the step that caused it
}

// JumpTo returns the Jump to a finding.
func JumpTo(f *oracle.Finding) *Jump {
	return &Jump{Tick: f.From, Observer: f.Observer, Subject: f.Subject, Finding: f}
}

func (d *drawing) over(r display.Rect) bool { return d.Interactive && r.Holds(d.Pointer) }

// explain gives r a tooltip.
func (d *drawing) explain(r display.Rect, tip string) {
	if d.over(r) {
		d.hot.Tip = tip
	}
}
