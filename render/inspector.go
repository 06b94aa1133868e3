package render

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
)

// The sections keep their heights, so that nothing jumps as the pointer moves.
const (
	observerHeight = 3*rowHeight + 8
	stageHeight    = 17
	shortPair      = rowHeight + 8*stageHeight + 10 // the stages, the outlook and the client
	fieldRows      = 5
)

// pairHeight gives the fields rows of their own if the inspector is tall enough.
func pairHeight(inspector display.Rect) float64 {
	if inspector.Height() < 480 {
		return shortPair
	}
	return shortPair + fieldRows*stageHeight
}

func (d *drawing) inspector(r display.Rect) {
	d.Fill(r, assets.Panel)
	height := pairHeight(r)
	area := r
	r = r.Inset(margin)
	if d.Snapshot.Focus.TraceSolver {
		d.onScroll(area, view.StepThroughTick{})
		d.chain(r)
		return
	}
	section := func(height float64, draw func(display.Rect)) {
		draw(r.CutTop(height))
		d.Fill(display.R(r.Min.X, r.Min.Y-4, r.Width(), 1), assets.Raised)
		r.CutTop(6)
	}
	section(observerHeight, d.observer)
	section(height, d.pairVerdict)
	d.onScroll(area, d.findings(r))
}

func (d *drawing) observer(r display.Rect) {
	m := d.Snapshot
	switch {
	case m.Observer != world.Nobody:
		d.heading(&r, m.Focus.Observer, "observer", display.Body, assets.Player)
		d.row(&r, fmt.Sprintf("sees %d, of %s in range", m.VisibleCount, textfmt.Count(m.CandidateCount, "candidate")), display.Body, assets.Text)
		d.row(&r, whereabouts(m, m.Observer), display.Body, assets.Muted)
	case m.Focus.Observer != "":
		d.row(&r, m.Focus.Observer, display.Heading, assets.Muted)
		d.paragraph(r, "No such player is in the world on this tick.")
	default:
		d.row(&r, "No observer", display.Heading, assets.Muted)
		d.paragraph(r, "Only players observe, and none is here on this tick.")
	}
}

func whereabouts(m *view.Snapshot, s world.Slot) string {
	pos, cell := m.World.Bodies[s].Pos, m.Cell(s)
	return fmt.Sprintf("at %s, %s · cell %d, %d · worker %d", geom.FormatMetres(pos.X), geom.FormatMetres(pos.Y),
		cell.X, cell.Y, int(m.World.Entities[s].Worker)%m.Config.Ranges.Workers)
}

func (d *drawing) pairVerdict(r display.Rect) {
	a := d.Snapshot.Answer
	if a == nil {
		d.row(&r, "Who sees whom", display.Heading, assets.Muted)
		if d.Interactive {
			d.paragraph(r, "Point at an entity to learn why it is seen or not. Ctrl-click keeps it here. Click a player to look through its eyes.")
		}
		return
	}

	answer, ink := "No", assets.Muted
	if a.Visible {
		answer, ink = "Yes", assets.Seen
	}
	question := fmt.Sprintf("Does %s see %s?", a.Observer, a.Subject)
	if d.TextWidth(question+answer+"  ", display.Heading) > r.Width() {
		question = fmt.Sprintf("Sees %s?", a.Subject) // the observer is named just above
	}
	d.heading(&r, question, answer, display.Heading, ink)
	r.CutBottom(10)
	if row := r.CutBottom(stageHeight); !d.pins(row, a) {
		d.line(row, a.Client, display.Small, assets.Muted)
	}
	d.line(r.CutBottom(stageHeight), a.Outlook, display.Small, assets.Muted)

	var row display.Rect
	cramped := a.Visible && r.Height() < float64(len(a.Stages)+1)*stageHeight
	for i, s := range a.Stages {
		stage := interest.Stage(i)
		// Where both cannot fit, the fields say more than a stage that merely passed.
		if cramped && !s.Wrong && stage != interest.StageDistance {
			continue
		}
		row = r.CutTop(stageHeight)
		d.explain(row, stageTips[stage])
		d.verdict(row, s)
	}
	var rules []string
	for _, rule := range a.Rules {
		rules = append(rules, fmt.Sprintf("%s (%s): %s, %s", rule.Field, rule.Audience, textfmt.Either(rule.Disclosed, "disclosed", "withheld"), rule.Detail()))
		if a.Visible && r.Height() >= stageHeight {
			row = r.CutTop(stageHeight)
			row.CutLeft(8)
			d.verdict(row, explain.Stage{Name: rule.Field, Passed: &rule.Disclosed, Detail: rule.Detail()})
		}
	}
	if len(rules) > 0 {
		d.explain(row, strings.Join(rules, "\n"))
	}
}

// pins offers to expect the pair's verdict while the pointer is in the inspector,
// and says so if it is expected already. It reports whether it drew.
func (d *drawing) pins(row display.Rect, a *explain.Answer) bool {
	i := slices.IndexFunc(d.Timeline.Checks, func(c history.Check) bool {
		return c.Tick == a.Tick && c.Observer == a.Observer && c.Subject == a.Subject && c.Field == ""
	})
	if i < 0 && (!d.Snapshot.Editable || !d.over(display.R(row.Min.X, 0, row.Width(), row.Max.Y))) {
		return false
	}
	for _, sees := range []bool{true, false} {
		text := textfmt.Either(sees, "must see", "must not see")
		ground := assets.Raised
		ink := assets.Text
		if i >= 0 && d.Timeline.Checks[i].Sees == sees {
			ground, ink = assets.Seen, assets.Background
			if d.Timeline.Checks[i].Failure != "" {
				ground, text = assets.Finding, text+": unmet"
			}
		}
		button := row.CutLeft(d.TextWidth(text, display.Small) + 14)
		row.CutLeft(4)
		if d.over(button) && d.Snapshot.Editable {
			d.hit.Click = view.PinExpectation{Sees: sees}
			d.hit.Tip = "Expect this on this tick, or stop expecting it. Check then holds the scenario to it. (" + textfmt.Either(sees, "P", "Shift-P") + ")"
		}
		d.FillRounded(button, 3, ground)
		d.TextCentred(text, button.Centre(), display.Small, ink)
	}
	return true
}

var stageTips = map[interest.Stage]string{
	interest.StageWorld:     "Both must be in the same Region and instance.",
	interest.StageCandidate: "The range layer must have the pair entered. It goes by cells, and a race can leave it wrong.",
	interest.StageDistance:  "Ground distance to the subject's surface: within enter, or within leave if it was seen on the tick before.",
	interest.StageSight:     "A ray from the eye to the subject's centre, or to either edge, must touch no wall, shut door, opaque block or level triangle.",
	interest.StageRelation:  "A hidden subject is seen only by its team and party.",
}

// verdict draws a tick, a cross or a dash, then a name and its evidence.
func (d *drawing) verdict(row display.Rect, s explain.Stage) {
	at := row.CutLeft(16).Centre().Sub(display.V(3, 0))
	ink := assets.Muted
	tick := assets.Seen
	if s.Wrong {
		tick = assets.Finding
	}
	stroke := func(c color.NRGBA, x0, y0, x1, y1 float64) {
		d.Line(at.Add(display.V(x0, y0)), at.Add(display.V(x1, y1)), display.Pen{Color: c, Width: 1.6})
	}
	switch {
	case s.Passed == nil:
		stroke(assets.Faint, -2, 0, 2, 0)
	case *s.Passed:
		stroke(tick, -4, 0, -1, 3.5)
		stroke(tick, -1.5, 3.5, 4.5, -4)
	default:
		ink = assets.Text
		stroke(ink, -3.5, -3.5, 3.5, 3.5)
		stroke(ink, -3.5, 3.5, 3.5, -3.5)
	}
	if s.Wrong {
		ink = assets.Finding
	}
	d.line(row.CutLeft(70), s.Name, display.Small, assets.Text)
	d.line(row, s.Detail, display.Small, ink)
}
