package panel

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// The sections have fixed heights, so that nothing shifts when the pointer moves to another
// entity.
const (
	observerHeight  = 3*widget.RowHeight + 8
	stageHeight     = 17
	shortPairHeight = widget.RowHeight + 8*stageHeight + 10 // a heading, the stages, the outlook line and the client line
	fieldRows       = 5
	sectionGap      = 6
	checkWidth      = 16
	stageNameWidth  = 70
)

// pairHeight returns the height of the pair's section. It has more rows if the scene has a level
// or uses relevancy rules. A tall inspector also has rows for the fields.
func pairHeight(snap *view.Snapshot, inspector display.Rect) float64 {
	height, r := float64(shortPairHeight), &snap.Relevancy
	if snap.World.Level != nil {
		height += stageHeight // for the heights of the pair
	}
	xray := snap.Observer != world.Nobody && snap.World.Entities[snap.Observer].XRay
	if xray || r.Cap > 0 || len(r.Viewpoints) > 1 || len(r.OwnRanges)+len(r.Always)+len(snap.World.Children()) > 0 {
		height += 3 * stageHeight // for one more stage, and for longer details
	}
	if snap.HeightMatters() {
		return height + 2*stageHeight + heightViewHeight // the side view takes the place of the fields
	}
	if inspector.Height() >= 480 {
		height += fieldRows * stageHeight
	}
	return height
}

// drawInspector shows the observer, the focused pair and the findings. In the solver's mode it
// lists the solver's jobs instead.
func drawInspector(dc *widget.Context, r display.Rect) {
	dc.Fill(r, assets.Panel)
	height := pairHeight(dc.Snapshot, r)
	area := r
	r = r.Inset(widget.Margin)
	if dc.Snapshot.Focus.TraceSolver {
		dc.OnScroll(area, view.StepThroughTick{})
		drawSolverJobs(dc, r)
		return
	}
	section := func(height float64, draw func(*widget.Context, display.Rect)) {
		draw(dc, display.R(r.Min.X, r.Min.Y, r.Width(), height))
		r.CutTop(height)
		dc.Fill(display.R(r.Min.X, r.Min.Y-4, r.Width(), 1), assets.Raised)
		r.CutTop(sectionGap)
	}
	section(observerHeight, drawObserver)
	if len(dc.Findings) > 0 { // a finding matters more than the pair's extra rows
		height = max(min(height, r.Height()-4*widget.RowHeight), shortPairHeight)
	}
	section(min(height, r.Height()+widget.Margin), drawPair)
	if r.Height() >= widget.RowHeight {
		dc.OnScroll(area, drawFindingList(dc, r))
	}
}

// PairHeight returns the height that DrawPair needs on a side of the window, or 0 in the
// solver's mode, when it can use any height.
func PairHeight(s *view.Scene, side display.Rect) float64 {
	const otherPanels = 200 // the room to leave for them before the fields get rows
	if s.Snapshot.Focus.TraceSolver {
		return 0
	}
	side.CutBottom(otherPanels)
	return widget.Margin + observerHeight + sectionGap + pairHeight(s.Snapshot, side)
}

// DrawPair draws the inspector without its findings.
func DrawPair(dc *widget.Context, r display.Rect) {
	if dc.Snapshot.Focus.TraceSolver {
		drawInspector(dc, r)
		return
	}
	r = r.Inset(widget.Margin)
	r.Max.Y += widget.Margin
	drawObserver(dc, r.CutTop(observerHeight))
	r.CutTop(sectionGap)
	drawPair(dc, r)
}

// DrawFindings draws only the inspector's findings.
func DrawFindings(dc *widget.Context, r display.Rect) {
	dc.OnScroll(r, drawFindingList(dc, r.Inset(widget.Margin)))
}

func drawObserver(dc *widget.Context, r display.Rect) {
	snap := dc.Snapshot
	switch {
	case snap.Observer != world.Nobody:
		dc.Heading(&r, snap.Focus.Observer, "observer", display.Body, assets.Player)
		dc.Row(&r, describeVisible(snap), display.Body, assets.Text)
		dc.Row(&r, describePosition(snap, snap.Observer), display.Body, assets.Muted)
	case snap.Focus.Observer != "":
		dc.Row(&r, snap.Focus.Observer, display.Heading, assets.Muted)
		dc.Paragraph(r, "This player is not in the world on this tick.")
	default:
		dc.Row(&r, "No observer", display.Heading, assets.Muted)
		dc.Paragraph(r, "Only players observe, and there is no player here on this tick.")
	}
}

func describeVisible(snap *view.Snapshot) string {
	switch r := &snap.Relevancy; {
	case snap.Server != nil:
		return fmt.Sprintf("sees %d, says the server", snap.VisibleCount)
	case len(r.OverCap) > 0:
		return fmt.Sprintf("sees %d; its cap of %d hides %d more", snap.VisibleCount, r.Cap, len(r.OverCap))
	case len(r.Viewpoints) > 1:
		return fmt.Sprintf("sees %d, from %d viewpoints", snap.VisibleCount, len(r.Viewpoints))
	case len(r.Always) > 0:
		return fmt.Sprintf("sees %d, including %d always seen", snap.VisibleCount, len(r.Always))
	}
	return fmt.Sprintf("sees %d, of %s in range", snap.VisibleCount, textfmt.Count(snap.CandidateCount, "candidate"))
}

func describePosition(snap *view.Snapshot, s world.Slot) string {
	pos, cell := snap.World.Bodies[s].Pos, snap.Cell(s)
	at := geom.FormatMetres(pos.X) + ", " + geom.FormatMetres(pos.Y)
	if snap.World.Level != nil || pos.Z != 0 {
		at += ", " + geom.FormatMetres(pos.Z)
	}
	if snap.Server != nil {
		return "at " + at
	}
	return fmt.Sprintf("at %s · cell %d, %d · worker %d", at, cell.X, cell.Y, int(snap.World.Entities[s].Worker)%snap.Config.Ranges.Workers)
}

// describeHeights gives the heights at which the observer and the subject stand.
func describeHeights(snap *view.Snapshot) string {
	observer, subject := snap.World.Bodies[snap.Observer].Pos.Z, snap.World.Bodies[snap.Subject].Pos.Z
	if observer == subject {
		return "both stand at a height of " + textfmt.Metres(subject)
	}
	return fmt.Sprintf("height %s, %s %s the observer", textfmt.Metres(subject),
		textfmt.Metres(max(subject-observer, observer-subject)), textfmt.Either(subject > observer, "above", "below"))
}

func drawPair(dc *widget.Context, r display.Rect) {
	if server := dc.Snapshot.Server; server != nil && server.Pair != nil {
		drawServerPair(dc, r, server.Pair)
		return
	}
	a := dc.Snapshot.Answer
	if a == nil {
		if dc.Interactive && r.Height() >= 2*widget.RowHeight {
			dc.Row(&r, "Who sees whom", display.Heading, assets.Muted)
			dc.Paragraph(r, "Point at an entity to learn why the observer sees it or not. Ctrl-click the entity to keep its answer here. Click a player to make it the observer.")
		}
		return
	}

	answer, colour := "No", assets.Muted
	if a.Visible {
		answer, colour = "Yes", assets.Seen
	}
	question := fmt.Sprintf("Does %s see %s?", a.Observer, a.Subject)
	if dc.TextWidth(question+answer+"  ", display.Heading) > r.Width() {
		question = fmt.Sprintf("Sees %s?", a.Subject) // the observer is named just above
	}
	dc.Heading(&r, question, answer, display.Heading, colour)
	r.CutBottom(10)
	if row := r.CutBottom(stageHeight); !drawPinButtons(dc, row, a) {
		dc.Label(row, a.Client, display.Small, assets.Muted)
	}
	dc.Label(r.CutBottom(stageHeight), a.Outlook, display.Small, assets.Muted)
	if snap := dc.Snapshot; snap.Observer != world.Nobody && snap.Subject != world.Nobody {
		if snap.World.Level != nil {
			dc.Label(r.CutBottom(stageHeight), describeHeights(snap), display.Small, assets.Muted)
		}
		const stageRows = 3 // enough for the distance stage and a stage that fails
		if r.Height() >= heightViewHeight+stageRows*stageHeight && snap.HeightMatters() && !snap.IgnoresDistance(snap.Subject) {
			drawHeightView(dc, r.CutBottom(heightViewHeight).Inset(2))
		}
	}
	drawStages(dc, r, a)
}

// drawStages lists the stages and then the fields. A long detail takes more rows while there are rows to spare.
func drawStages(dc *widget.Context, r display.Rect, a *explain.Answer) {
	var row display.Rect
	stages, room := a.Stages, int(r.Height()/stageHeight)
	// If there is no room for every stage and a field, keep only the stages that say the most.
	if room < len(stages) || a.Visible && room == len(stages) {
		stages = slices.DeleteFunc(slices.Clone(stages), func(s explain.Stage) bool {
			failed := s.Passed != nil && !*s.Passed
			return !failed && !s.Wrong && s.Stage != interest.StageDistance && s.Stage <= interest.Stages
		})
	}
	spareRows := room - len(stages)
	for _, s := range stages {
		s.Detail = strings.ReplaceAll(s.Detail, " m", "\u00a0m") // so that no line breaks before a unit
		rows := max(len(dc.Wrap(s.Detail, display.Small, r.Width()-checkWidth-stageNameWidth, 1+max(spareRows, 0))), 1)
		spareRows -= rows - 1
		row = r.CutTop(float64(rows) * stageHeight)
		dc.Tooltip(row, stageTips[s.Stage])
		drawStage(dc, row, s)
	}
	var rules []string
	for _, rule := range a.Rules {
		rules = append(rules, fmt.Sprintf("%s (%s): %s, %s", rule.Field, rule.Audience, textfmt.Either(rule.Disclosed, "disclosed", "withheld"), rule.Detail()))
		if a.Visible && r.Height() >= stageHeight {
			row = r.CutTop(stageHeight)
			row.CutLeft(8)
			drawStage(dc, row, explain.Stage{Name: rule.Field, Passed: &rule.Disclosed, Detail: rule.Detail()})
		}
	}
	if len(rules) > 0 {
		dc.Tooltip(row, strings.Join(rules, "\n"))
	}
}

// drawPinButtons draws the buttons that add an expectation for the pair. They appear while the
// pointer is in the inspector, or if the expectation already exists. It reports whether it
// drew them.
func drawPinButtons(dc *widget.Context, row display.Rect, a *explain.Answer) bool {
	i := slices.IndexFunc(dc.Timeline.Checks, func(c explain.Check) bool {
		return c.Tick == a.Tick && c.Last() == a.Tick && c.Observer == a.Observer && c.Subject == a.Subject && c.Field == ""
	})
	if i < 0 && (!dc.Snapshot.Editable || !dc.Hovers(display.R(row.Min.X, 0, row.Width(), row.Max.Y))) {
		return false
	}
	for _, sees := range []bool{true, false} {
		text := textfmt.Either(sees, "must see", "must not see")
		background := assets.Raised
		colour := assets.Text
		if i >= 0 && dc.Timeline.Checks[i].Sees == sees {
			background, colour = assets.Seen, assets.Background
			if dc.Timeline.Checks[i].Failure != "" {
				background, text = assets.Finding, text+": unmet"
			}
		}
		button := row.CutLeft(dc.TextWidth(text, display.Small) + 14)
		row.CutLeft(4)
		if dc.Hovers(button) && dc.Snapshot.Editable {
			dc.Hit.Click = view.PinExpectation{Sees: sees}
			dc.Hit.Tip = "Add or remove this expectation on this tick. The check command fails if an expectation is not met. (" + textfmt.Either(sees, "P", "Shift-P") + ")"
		}
		dc.FillRounded(button, 3, background)
		dc.TextCentred(text, button.Centre(), display.Small, colour)
	}
	return true
}

var stageTips = map[interest.Stage]string{
	interest.StageWorld:     "The observer and the subject must be in the same Region and instance.",
	interest.StageCandidate: "The range layer must have fired Enter for the pair. That layer compares cells, and a race between workers can make it wrong.",
	interest.StageDistance:  "The distance to the subject's surface, measured by aoi.shape, must be within the enter radius or the subject's seen_within. The band is added if the subject was seen on the previous tick.",
	interest.StageSight:     "Rays go from the observer's eye to the subject's centre and to both of its edges. At least one ray must not hit a wall, a shut door, an opaque block or the level.",
	interest.StageRelation:  "A hidden subject is seen only by its team and party.",
	interest.StageParent:    "A child is seen exactly when its parent is seen, or when its parent is the observer.",
	interest.StageCap:       "Only the nearest subjects are seen, up to the cap. A subject that is already seen counts as nearer by the hysteresis band.",
}

// drawStage draws a check mark, a cross or a dash, followed by a name and the details.
func drawStage(dc *widget.Context, r display.Rect, s explain.Stage) {
	details := r
	details.CutLeft(checkWidth + stageNameWidth)
	row := r.CutTop(stageHeight)
	at := row.CutLeft(checkWidth).Centre().Sub(display.V(3, 0))
	colour := assets.Muted
	checkColour := assets.Seen
	if s.Wrong {
		checkColour = assets.Finding
	}
	stroke := func(c color.NRGBA, x0, y0, x1, y1 float64) {
		dc.Line(at.Add(display.V(x0, y0)), at.Add(display.V(x1, y1)), display.Pen{Color: c, Width: 1.6})
	}
	switch {
	case s.Passed == nil:
		stroke(assets.Faint, -2, 0, 2, 0)
	case *s.Passed:
		stroke(checkColour, -4, 0, -1, 3.5)
		stroke(checkColour, -1.5, 3.5, 4.5, -4)
	default:
		colour = assets.Text
		stroke(colour, -3.5, -3.5, 3.5, 3.5)
		stroke(colour, -3.5, 3.5, 3.5, -3.5)
	}
	if s.Wrong {
		colour = assets.Finding
	}
	dc.Label(row.CutLeft(stageNameWidth), s.Name, display.Small, assets.Text)
	if r.Height() < stageHeight/2 {
		dc.Label(row, s.Detail, display.Small, colour)
		return
	}
	dc.Tooltip(details, s.Detail)
	for _, line := range dc.Wrap(s.Detail, display.Small, details.Width(), int(math.Round(details.Height()/stageHeight))) {
		dc.TextRow(line, details.CutTop(stageHeight), display.Small, colour)
	}
}
