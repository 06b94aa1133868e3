package panel

import (
	"fmt"
	"slices"
	"strconv"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/playback"
	"aoiviz/ui/internal/widget"
)

// drawPinControls draws the controls that add an expectation for the selected pair. It covers the
// range that is selected on the timeline, or else this tick.
func (p *Matrix) drawPinControls(f *dock.Frame, r display.Rect) {
	w, snap, focus := f.Workspace, f.Scene.Snapshot, f.Workspace.Selection().Focus()
	ticks, selected := w.Playback().Loop()
	if !selected {
		ticks = playback.Range{First: snap.Step, Last: snap.Step}
	}
	x := document.Expectation{Tick: world.Tick(ticks.First), Observer: focus.Observer, Subject: focus.Subject}
	if ticks.Last > ticks.First {
		x.Until = world.Tick(ticks.Last)
	}
	who := widget.Choice{Help: "whom the expectation is for", Options: []string{focus.Observer}, Choose: func(i int) { p.wholeTeam = i == 1 }}
	if snap.Observer != world.Nobody {
		if team := snap.World.Entities[snap.Observer].Team; team != "" {
			if who.Options = append(who.Options, teamName(team)); p.wholeTeam {
				who.Current, x.Observer, x.Team = 1, "", team
			}
		}
	}
	drawRangeFields(f, r.CutTop(widget.ListRowHeight), ticks)
	r.CutTop(widget.Gap)
	drawPinButton(f, r.CutRight(84), "must not see", x)
	r.CutRight(widget.Gap)
	x.Sees = true
	drawPinButton(f, r.CutRight(64), "must see", x)
	r.CutRight(widget.Gap)
	who.Draw(f.Context, r)
}

// drawRangeFields lets the user type the ends of the timeline's range, because a drag is seldom exact.
func drawRangeFields(f *dock.Frame, row display.Rect, ticks playback.Range) {
	p := f.Workspace.Playback()
	field := func(end string, tick int, with func(tick int) playback.Range) {
		widget.TextField{
			ID: "expectation's " + end, Text: strconv.Itoa(tick),
			Help: "the " + end + " tick of the expectation; you can also Shift-drag on the timeline",
			Commit: func(text string) error {
				typed, err := strconv.Atoi(text)
				if err != nil || typed < 0 || typed > p.End() {
					return fmt.Errorf("expected a tick from 0 to %d", p.End())
				}
				p.SetLoop(new(with(typed)))
				return nil
			},
		}.Draw(f.Context, row.CutLeft(56))
	}
	f.Label(row.CutLeft(104), "Expect from tick", assets.Muted)
	field("first", ticks.First, func(tick int) playback.Range { return playback.Range{First: tick, Last: max(tick, ticks.Last)} })
	f.List().TextCentred("to", row.CutLeft(24).Centre(), display.Body, assets.Muted)
	field("last", ticks.Last, func(tick int) playback.Range { return playback.Range{First: min(tick, ticks.First), Last: tick} })
}

func drawPinButton(f *dock.Frame, r display.Rect, text string, x document.Expectation) {
	pinned := slices.ContainsFunc(f.Workspace.Editor().Document().Expectations, func(y document.Expectation) bool {
		y.Line = x.Line
		return y == x
	})
	f.Button(r, text, pinned, widget.Action{
		Help: fmt.Sprintf("%s the expectation that %s", textfmt.Either(pinned, "remove", "add"), view.DescribeExpectation(x)),
		Do:   func() { f.Workspace.ToggleExpectation(x) },
	})
}
