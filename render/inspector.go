package render

import (
	"fmt"
	"image/color"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/words"
	"aoiviz/render/display"
)

const rowHeight = 20

// The sections keep their heights, so that nothing jumps as the pointer moves.
const (
	observerHeight = 3*rowHeight + margin
	pairHeight     = 6*rowHeight + margin
)

func (d *drawing) inspector(r display.Rect) {
	d.Fill(r, assets.Panel)
	r = r.Inset(margin)
	section := func(height float64, draw func(display.Rect)) {
		draw(r.CutTop(height))
		d.Fill(display.R(r.Min.X, r.Min.Y-4, r.Width(), 1), assets.Raised)
		r.CutTop(6)
	}
	section(observerHeight, d.observer)
	section(pairHeight, d.pairVerdict)
	d.findings(r)
}

// row writes one line at the top of r, and takes it off.
func (d *drawing) row(r *display.Rect, text string, f display.Font, ink color.NRGBA) {
	row := r.CutTop(rowHeight)
	short := d.Shorten(text, f, row.Width())
	d.Text(short, display.V(row.Min.X, row.Centre().Y), f, ink)
	if short != text {
		d.explain(row, text)
	}
}

// heading writes a section's title, with a word at its right.
func (d *drawing) heading(r *display.Rect, title, aside string, f display.Font, ink color.NRGBA) {
	row := r.CutTop(rowHeight)
	row.Max.X = d.Ending(aside, display.V(row.Max.X, row.Centre().Y), f, ink) - 8
	d.row(&row, title, Heading, assets.Text)
}

func (d *drawing) paragraph(r display.Rect, text string) {
	for _, line := range d.Wrap(text, Body, r.Width(), max(int(r.Height()/rowHeight), 1)) {
		d.row(&r, line, Body, assets.Muted)
	}
}

func (d *drawing) observer(r display.Rect) {
	m := d.Moment
	switch {
	case m.observer != world.Nobody:
		d.heading(&r, m.Focus.Observer, "observer", Body, assets.Player)
		d.row(&r, fmt.Sprintf("sees %d, of %s in range", m.Sees, words.Count(m.candidates, "candidate")), Body, assets.Text)
		d.row(&r, m.whereabouts(m.observer), Body, assets.Muted)
	case m.Focus.Observer != "":
		d.row(&r, m.Focus.Observer, Heading, assets.Muted)
		d.paragraph(r, "No such player is in the world on this tick.")
	default:
		d.row(&r, "No observer", Heading, assets.Muted)
		d.paragraph(r, "Only players observe, and there is none on this tick.")
	}
}

func (m *Moment) whereabouts(s world.Slot) string {
	pos, cell := m.World.Bodies[s].Pos, m.cell(s)
	return fmt.Sprintf("at %s, %s · cell %d, %d · worker %d", geom.FormatMetres(pos.X), geom.FormatMetres(pos.Y),
		cell.X, cell.Y, int(m.World.Entities[s].Worker)%m.Config.Ranges.Workers)
}

func (d *drawing) pairVerdict(r display.Rect) {
	m := d.Moment
	if m.observer == world.Nobody || m.subject == world.Nobody {
		d.row(&r, "Who sees whom", Heading, assets.Muted)
		switch {
		case m.observer != world.Nobody && m.Focus.Subject != "" && m.Focus.Subject != m.Focus.Observer:
			d.paragraph(r, m.Focus.Subject+" is not in the world on this tick.")
		case d.Interactive:
			d.paragraph(r, "Point at an entity to learn why it is seen or not. Ctrl-click keeps it here. Click a player to look through its eyes.")
		default:
			d.paragraph(r, "No subject is chosen.")
		}
		return
	}

	answer, ink := "No", assets.Muted
	if m.verdict.Visible() {
		answer, ink = "Yes", assets.Seen
	}
	question := fmt.Sprintf("Does %s see %s?", m.Focus.Observer, m.Focus.Subject)
	if d.Width(question+answer+"  ", Heading) > r.Width() {
		question = fmt.Sprintf("Sees %s?", m.Focus.Subject) // the observer is named just above
	}
	d.heading(&r, question, answer, Heading, ink)
	for stage := range interest.Stages {
		d.stage(r.CutTop(rowHeight), stage)
	}
	d.row(&r, m.outlook(), Body, assets.Muted)
	d.row(&r, m.whereabouts(m.subject), Body, assets.Muted)
}

var stageTips = [interest.Stages]string{
	interest.StageWorld:     "Both must be in the same Region.",
	interest.StageCandidate: "The range layer must have the pair entered. It goes by cells, and a race can leave it wrong.",
	interest.StageDistance:  "Ground distance to the subject's surface: within enter, or within leave if it was seen on the tick before.",
}

func (d *drawing) stage(row display.Rect, stage interest.Stage) {
	d.explain(row, stageTips[stage])
	detail, wrong := d.Moment.evidence(stage)
	at, ink := row.CutLeft(18).Centre().Sub(display.V(3, 0)), assets.Muted
	stroke := func(c color.NRGBA, x0, y0, x1, y1 float64) {
		d.Line(at.Add(display.V(x0, y0)), at.Add(display.V(x1, y1)), display.Pen{Color: c, Width: 1.7})
	}
	switch passed := d.Moment.verdict.Passed; {
	case stage < passed:
		tick := map[bool]color.NRGBA{false: assets.Seen, true: assets.Finding}[wrong]
		stroke(tick, -4.5, 0, -1, 4)
		stroke(tick, -1.5, 4, 5, -4.5)
	case stage == passed:
		ink = assets.Text
		stroke(ink, -4, -4, 4, 4)
		stroke(ink, -4, 4, 4, -4)
	default:
		stroke(assets.Faint, -2, 0, 2, 0)
	}
	if wrong {
		ink = assets.Finding
	}
	name := row.CutLeft(68)
	d.row(&name, stage.String(), Body, assets.Text)
	d.row(&row, detail, Body, ink)
}

// evidence gives a stage's numbers, and whether its verdict contradicts them.
func (m *Moment) evidence(stage interest.Stage) (detail string, wrong bool) {
	switch stage {
	case interest.StageWorld:
		if m.verdict.Passed == stage {
			return "another region", false
		}
		return "same region", false
	case interest.StageCandidate:
		gap, k := m.cell(m.observer).Gap(m.cell(m.subject)), m.Config.Rule().Cells(m.World.Bodies[m.subject].ExtentCm)
		detail = fmt.Sprintf("%s away, range %d", words.Count(int(gap), "cell"), k)
		if wrong = m.verdict.Passed > interest.StageWorld && m.offered != (gap <= k); wrong {
			detail += map[bool]string{true: ": ghost", false: ": missed"}[m.offered]
		}
		return detail, wrong
	default:
		distance, sign, radius := m.distanceCm(m.subject), "≤", "enter"
		if distance > m.verdict.RadiusCm {
			sign = ">"
		}
		if m.verdict.RadiusCm != m.Config.Interest.EnterCm {
			radius = "leave"
		}
		return fmt.Sprint(exactly(distance), " ", sign, " ", radius, " ", metres(m.verdict.RadiusCm)), false
	}
}

// outlook says how far the pair is from flipping.
func (m *Moment) outlook() string {
	distance, radii := m.distanceCm(m.subject), m.Config.Interest
	switch {
	case m.verdict.Passed == interest.StageWorld:
		return "nothing is seen across regions"
	case m.verdict.Visible():
		return "leaves if " + exactly(radii.LeaveCm-distance+1) + " farther"
	case m.offered && m.cell(m.observer).Gap(m.cell(m.subject)) > m.Config.Rule().Cells(m.World.Bodies[m.subject].ExtentCm):
		return "only the distance check hides this ghost"
	case distance <= radii.EnterCm:
		return "near enough, but not a candidate"
	case m.verdict.Teleported && distance <= radii.LeaveCm:
		return "a teleport earns no hysteresis"
	}
	if m.verdict.RadiusCm != radii.EnterCm {
		return "just left; enters again at " + metres(radii.EnterCm)
	}
	return "enters if " + exactly(distance-radii.EnterCm) + " nearer"
}
