package design

import (
	"fmt"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
	"aoiviz/render"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// The sizes of the script track, in points.
const (
	headerHeight   = 24
	laneHeight     = 20
	timelineHeight = 128 // the least that the event timeline needs
	markRadius     = 5
)

// Track is the script track: a lane for each entity, with a mark for each step. It is drawn over the event
// timeline, on the same scale. If there is no room for both, Build mode shows only the lanes; otherwise
// the lanes are merged into one.
type Track struct {
	Timeline dock.Panel
	Toast    *widget.Toast
	StepMenu func() []widget.Action // returns the steps that can be added at the playhead
	Menu     func() []widget.Action // returns the right-click menu for the selected items

	lanes   []lane
	merged  lane
	lanesOf *document.Document // what lanes was made from
	scroll  widget.Scroll
	shown   yamledit.Ref // the selected item whose lane was last scrolled into view

	dragFromX float64 // where the pointer grabbed a mark
	dragTicks int     // how far the selected marks have been dragged
}

// trackFrame is the state of drawing a Track once.
type trackFrame struct {
	*dock.Frame
	*Track
	ticks    display.Rect // the part of the panel that the ticks run along
	selected map[yamledit.Ref]bool
	unmet    []explain.Check
}

// Shown implements [dock.Panel].
func (t *Track) Shown(w *workspace.Workspace) bool { return t.Timeline.Shown(w) }

// Draw implements [dock.Panel].
func (t *Track) Draw(f *dock.Frame, r display.Rect) {
	const minLanesHeight = headerHeight + 2*laneHeight
	w := f.Workspace
	if !w.Editor().Editable() {
		t.Timeline.Draw(f, r)
		return
	}
	if doc := w.Editor().Document(); doc != t.lanesOf {
		t.lanes, t.merged = lanesOf(w.Editor().Scenario())
		t.lanesOf = doc
	}
	height := min(headerHeight+laneHeight*float64(len(t.lanes))+widget.Gap, r.Height()-timelineHeight)
	lanesOnly := w.Building() && r.Height() < 2*timelineHeight
	switch {
	case lanesOnly:
		height = r.Height()
	case height < minLanesHeight:
		height = headerHeight
	}
	area := r.CutTop(height)
	tf := trackFrame{f, t, render.TimelineTrack(area), w.Items().Refs(), f.Scene.Timeline.Unmet()}
	if tf.ticks.Width() >= 1 {
		tf.draw(area, lanesOnly)
	}
	if !lanesOnly {
		t.Timeline.Draw(f, r)
	}
}

func (t trackFrame) x(tick int) float64 { return t.Scene.Span.X(float64(tick), t.ticks) }

func (t trackFrame) draw(r display.Rect, withRuler bool) {
	if pointer := t.Scene.Pointer; t.Scene.Interactive && t.ticks.Contains(pointer) {
		t.Hit = view.Hit{Click: view.Scrub{Track: t.ticks}, Scroll: view.ZoomTimeline{Track: t.ticks}}
	}
	t.OnRightClick(r, t.StepMenu)
	header := r.CutTop(headerHeight)
	button := display.R(header.Min.X+panel.Margin-4, header.Min.Y+3, 88, headerHeight-5)
	t.Button(button, "+ Add a step", false, widget.Action{
		Help: "Add a step at the playhead, for the selected items or for the scene.",
		Do:   func() { t.OpenMenu(button, t.StepMenu()) },
	})
	if withRuler {
		t.drawRuler(header)
	}
	if x := t.x(int(t.Scene.Snapshot.Tick)); t.ticks.Min.X <= x && x <= t.ticks.Max.X {
		t.List().Fill(display.R(x-0.75, header.Min.Y+4, 1.5, t.ticks.Height()-4), assets.Text)
		if withRuler {
			t.drawPlayheadFlag(display.V(x, header.Centre().Y))
		}
	}
	switch {
	case r.Empty():
		t.drawMarks(header, t.merged.marks, true)
	case len(t.lanes) == 0:
		t.Label(r.CutTop(2*laneHeight).Intersect(t.ticks).Inset(panel.Margin), "The script is empty. Move the playhead, select an entity or a door, and add a step.", assets.Muted)
	}
	t.revealSelection()
	for i, row := range t.scroll.Rows(t.Context, r, len(t.lanes), laneHeight) {
		t.Cell(display.R(row.Min.X+panel.Margin, row.Min.Y, t.ticks.Min.X-row.Min.X-2*panel.Margin, laneHeight), t.lanes[i].name, assets.Muted)
		t.List().Fill(display.R(t.ticks.Min.X, row.Max.Y-1, t.ticks.Width(), 1), assets.Raised)
		t.drawMarks(row, t.lanes[i].marks, false)
	}
}

func (t trackFrame) drawRuler(header display.Rect) {
	const spacing = 140 // the most points between two numbers
	span := t.Scene.Span
	for tick := range span.Multiples(world.Tick(max(view.FloorNice((span.To-span.From)/t.ticks.Width()*spacing), 1))) {
		if x := t.x(int(tick)); x >= t.ticks.Min.X {
			t.List().Fill(display.R(x-0.5, header.Max.Y, 1, t.ticks.Max.Y-header.Max.Y), assets.Raised)
			t.List().TextCentred(fmt.Sprint(tick), display.V(x, header.Centre().Y), display.Small, assets.Muted)
		}
	}
}

func (t trackFrame) drawPlayheadFlag(at display.Vec) {
	text := fmt.Sprint(t.Scene.Snapshot.Tick)
	width := t.List().TextWidth(text, display.Small) + 12
	t.List().FillRounded(display.R(at.X-width/2, at.Y-9, width, 18), 3, assets.Text)
	t.List().TextCentred(text, at, display.Small, assets.Background)
}

// revealSelection scrolls to the lane of an item that has just been selected.
func (t trackFrame) revealSelection() {
	items := t.Workspace.Items().List()
	if len(items) == 0 || items[0].Ref == t.shown {
		return
	}
	t.shown = items[0].Ref
	if i := slices.IndexFunc(t.lanes, func(l lane) bool {
		return l.name == items[0].ID() || slices.ContainsFunc(l.marks, func(m mark) bool { return m.item.Ref == t.shown })
	}); i >= 0 {
		t.scroll.Reveal(i)
	}
}

// drawMarks draws a lane's marks. Marks that would overlap are drawn side by side, so that each can be clicked.
// In a dense lane that would put them far from their ticks, so there they do overlap.
func (t trackFrame) drawMarks(row display.Rect, marks []mark, merged bool) {
	const spacing, maxShift = 2*markRadius + 2, 8 * markRadius
	drawnX := math.Inf(-1)
	for i, m := range marks {
		x := t.x(m.tick)
		sharesTick := !merged && i > 0 && marks[i-1].tick == m.tick
		if beside := drawnX + spacing; x < beside && (sharesTick || beside-x <= maxShift) {
			x = beside
		}
		if x < t.ticks.Min.X || x > t.ticks.Max.X || math.Abs(x-drawnX) < 2 && !t.selected[m.item.Ref] {
			continue
		}
		labelEnd := t.ticks.Max.X
		if i+1 < len(marks) {
			labelEnd = min(labelEnd, t.x(marks[i+1].tick)-2*markRadius)
		}
		t.drawMark(m, display.V(x, row.Centre().Y), labelEnd)
		drawnX = x
	}
}

func (t trackFrame) drawMark(m mark, at display.Vec, labelEnd float64) {
	l, selected, label := t.List(), t.selected[m.item.Ref], m.label
	shape, ink, tick := display.Diamond, assets.Text, m.tick
	if m.item.Section == yamledit.Expect {
		shape, ink = display.Round, assets.Muted
		if slices.ContainsFunc(t.unmet, func(c explain.Check) bool { return c.Line == m.item.Line() }) {
			ink, label = assets.Finding, label+" (fails)"
		}
	}
	if selected && t.Input().Down && t.dragTicks != 0 {
		tick = max(m.tick+t.dragTicks, 0)
		at.X, label, labelEnd = min(max(t.x(tick), t.ticks.Min.X), t.ticks.Max.X), fmt.Sprint("tick ", tick), t.ticks.Max.X
	}
	if m.item.Has("until") {
		end := min(t.x(tick+m.item.Int("until")-m.tick), t.ticks.Max.X)
		l.Fill(display.R(at.X, at.Y-7, end-at.X, 14), assets.Fade(ink, 0.2))
	}
	grip := display.Around(at, markRadius+2)
	action := widget.Action{Cursor: widget.ResizeWidth, Do: func() { t.grab(m) }, Drag: t.drag, Drop: func(in input.State) { t.drop(m, in) }}
	if grip.Contains(t.Scene.Pointer) && t.dragTicks == 0 { // only then, because formatting every step would be slow
		action.Help = m.item.YAML("") + "\nClick to edit it, or drag it to another tick."
	}
	if t.Hotspot(grip, action) || selected {
		l.Mark(display.Mark{Shape: shape, Radius: markRadius + 3}, at, assets.Player)
	}
	t.OnRightClick(grip, func() []widget.Action {
		if !selected {
			t.Workspace.Items().Select(m.item.Ref)
		}
		return t.Menu()
	})
	l.Mark(display.Mark{Shape: shape, Radius: markRadius}, at, ink)
	const minLabelWidth = 24
	if start := at.X + markRadius + 5; labelEnd-start >= minLabelWidth {
		l.Text(l.Truncate(label, display.Small, labelEnd-start), display.V(start, at.Y), display.Small, assets.Muted)
	}
}

// grab selects a mark, as the start of a click or a drag. Shift adds it to the selected marks, or removes it.
func (t trackFrame) grab(m mark) {
	in, w := t.Input(), t.Workspace
	t.dragFromX, t.dragTicks = in.Pointer.X, 0
	w.Playback().Pause()
	if in.Shift {
		w.Items().Select(workspace.Toggled(slices.DeleteFunc(w.Items().List(), func(it yamledit.Item) bool { return !it.IsTimed() }), m.item.Ref)...)
	} else if !t.selected[m.item.Ref] {
		w.Items().Select(m.item.Ref)
	}
}

func (t trackFrame) drag(in input.State) {
	const clickTolerance = 3 // points
	if dx, span := in.Pointer.X-t.dragFromX, t.Scene.Span; t.dragTicks != 0 || math.Abs(dx) > clickTolerance {
		t.dragTicks = int(math.Round(dx * (span.To - span.From) / t.ticks.Width()))
	}
}

// drop retimes the selected marks. After a click, it moves the playhead to the mark instead.
func (t trackFrame) drop(m mark, in input.State) {
	if t.drag(in); t.dragTicks != 0 {
		t.Toast.OK(t.Workspace.Items().Retime(t.dragTicks))
	} else if !in.Shift {
		t.Workspace.Items().Select(m.item.Ref)
		t.Workspace.Playback().PauseAt(m.tick)
		t.Workspace.SetMatrix(false) // it takes the place of the properties
	}
	t.dragTicks = 0
}
