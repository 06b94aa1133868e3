package dialog

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"aoiviz/assets"
	"aoiviz/internal/analysis/tune"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// TuneOptions describes a [Tune] dialog.
type TuneOptions struct {
	Result *tune.Result
	Note   string              // a warning about the measurements, or ""
	InUse  func() tune.Setting // returns the settings of the run now
	Use    func(tune.Setting)
	Search func(budget int) // measures more settings, near another budget
}

type tuneDialog struct {
	TuneOptions
	budget int // in bytes a tick
	sweep  int // an index into the result of sweeps
}

// Tune returns a Dialog that plots the busiest client's bandwidth and the churn against the radii and the cap.
// The user drags a budget line, and the Dialog recommends the widest settings below that line.
func Tune(options TuneOptions) Dialog {
	return &tuneDialog{TuneOptions: options, budget: options.Result.Budget}
}

// sweep is the points along one setting, in order.
type sweep struct {
	name, axis string
	points     []tune.Point
	x          func(tune.Point) float64
}

func (d *tuneDialog) sweeps() []sweep {
	r := d.Result
	where := func(keep func(tune.Point) bool) []tune.Point {
		return slices.DeleteFunc(slices.Clone(r.Points), func(p tune.Point) bool { return !keep(p) })
	}
	best := r.Widest(d.budget)
	all := []sweep{
		{"Enter radius", "enter radius (m)", where(func(p tune.Point) bool {
			if best != nil && p.Enter == best.Enter {
				return p == *best
			}
			return p.Setting == r.WithEnter(p.Enter)
		}), func(p tune.Point) float64 { return float64(p.Enter) / 100 }},
		{"Leave radius", fmt.Sprint("leave radius (m), with an enter radius of ", r.LeaveSweptAt),
			where(func(p tune.Point) bool { return p.Enter == r.LeaveSweptAt }), func(p tune.Point) float64 { return float64(p.Leave) / 100 }},
	}
	if len(r.CappedPoints) > 0 {
		all = append(all, sweep{"Cap", fmt.Sprint("the most subjects that a player sees, with an enter radius of ", r.Current.Enter),
			append(slices.Clip(r.CappedPoints), r.Current), func(p tune.Point) float64 { return float64(p.MostSeen) }})
	}
	return all
}

func (d *tuneDialog) handleInput(_ *Host, in input.State) {
	if best := d.Result.Widest(d.budget); best != nil && in.Triggered(input.Accept, false) {
		d.Use(best.Setting)
	}
}

func (d *tuneDialog) draw(h *Host, c *widget.Context) {
	ignoreClicksOutside(c)
	r := h.drawCard(c, "Tune the radii", display.V(920, 590))
	c.Paragraph(&r, "Each point is the whole run under one setting. Drag the budget line, or click a point to use it. "+d.Note, 2, assets.Muted)
	side := r.CutRight(250)
	r.CutRight(8)
	buttons := side.CutBottom(widget.RowHeight)
	c.ButtonRight(&buttons, "Close", false, widget.Action{Do: h.Close})
	if d.budget != d.Result.Budget {
		search := h.closeThen(func() { d.Search(d.budget) })
		search.Help = "measure more settings near this budget, to find the exact limit"
		c.ButtonRight(&buttons, "Search at this budget", false, search)
	}
	d.drawRecommendations(c, side)

	sweeps, tabs := d.sweeps(), r.CutTop(widget.RowHeight)
	for i, s := range sweeps {
		c.ButtonLeft(&tabs, s.name, i == d.sweep, widget.Action{Do: func() { d.sweep = i }})
	}
	drawTuneLegend(c.List(), tabs)
	r.CutTop(8)
	d.drawPlots(c, r, sweeps[d.sweep])
}

// The marks of the plots.
var (
	withinMark      = display.Mark{Shape: display.Round, Radius: 4}
	overMark        = display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 4}
	recommendedMark = display.Mark{Shape: display.Diamond, Radius: 7}
	inUseMark       = display.Mark{Shape: display.Square, Style: display.Hollow, Radius: 9}
)

func drawTuneLegend(l *display.List, row display.Rect) {
	at := display.V(row.Max.X-16, row.Centre().Y)
	item := func(text string, mark display.Mark, ink color.NRGBA) {
		at.X = l.TextRight(text, at, display.Small, assets.Muted) - mark.Radius - 5
		l.Mark(mark, at, ink)
		at.X -= mark.Radius + 12
	}
	item("in use", inUseMark, assets.Text)
	item("recommended", recommendedMark, assets.Seen)
	item("over", overMark, assets.Muted)
	item("fits", withinMark, assets.Player)
}

func (d *tuneDialog) drawPlots(c *widget.Context, r display.Rect, s sweep) {
	bandwidth := func(p tune.Point) float64 { return d.Result.KilobytesPerSecond(p.BytesP99Worst) }
	churn := func(p tune.Point) float64 { return float64(p.Churn) }
	// The axes do not depend on d.budget or on the sweep's points, so they stay still during a drag.
	most := func(of func(tune.Point) float64) (most float64) {
		for _, p := range slices.Concat(d.Result.Points, d.Result.CappedPoints) {
			most = max(most, of(p))
		}
		return most
	}
	first, last := s.x(s.points[0]), s.x(s.points[len(s.points)-1])
	margin := max((last-first)/20, last/100)
	x := widget.Axis{Min: max(first-margin, 0), Max: last + margin}

	upper := r.CutTop(math.Round(r.Height() * 0.58))
	plot := c.Plot(upper, x, widget.Axis{Title: "the busiest client (kB/s, at its 99th percentile)", Max: 1.15 * most(bandwidth)})
	d.drawBudget(c, plot)
	d.drawPoints(c, plot, s, bandwidth, func(pointer display.Vec) { d.moveBudget(plot, pointer) })
	x.Title = s.axis
	d.drawPoints(c, c.Plot(r, x, widget.Axis{Title: "churn (Enter and Leave events)", Max: 1.15 * most(churn)}), s, churn, nil)
}

// drawBudget draws the budget line. A drag anywhere on the plot moves it.
func (d *tuneDialog) drawBudget(c *widget.Context, plot widget.Plot) {
	l, area, kB := c.List(), plot.Area, d.Result.KilobytesPerSecond(d.budget)
	c.Hotspot(area, widget.Action{Cursor: widget.ResizeHeight, Drag: func(in input.State) { d.moveBudget(plot, in.Pointer) }})
	y := max(plot.At(0, kB).Y, area.Min.Y)
	l.Fill(display.R(area.Min.X, area.Min.Y, area.Width(), y-area.Min.Y), assets.Fade(assets.Door, 0.05))
	l.Fill(display.R(area.Min.X, y-1, area.Width(), 2), assets.Door)
	l.Mark(display.Mark{Shape: display.Left, Radius: 6}, display.V(area.Max.X+6, y), assets.Door)
	labelY := y - 10
	if labelY < area.Min.Y+8 {
		labelY = y + 11
	}
	l.Text(fmt.Sprintf("budget: %.2f kB/s", kB), display.V(area.Min.X+6, labelY), display.Small, assets.Door)
}

func (d *tuneDialog) moveBudget(plot widget.Plot, pointer display.Vec) {
	_, kB := plot.Values(plot.Area.Clamp(pointer))
	d.budget = d.toBytes(kB)
}

// pointAction uses a point's setting on a click. A drag from the point calls drag, if that is
// not nil, because points often lie on the budget line.
func (d *tuneDialog) pointAction(p tune.Point, grip display.Rect, drag func(pointer display.Vec)) widget.Action {
	dragged := false
	return widget.Action{
		Help: fmt.Sprintf("%v\n%s", p.Setting, d.describe(p)),
		Drag: func(in input.State) {
			if dragged = dragged || !grip.Contains(in.Pointer); dragged && drag != nil {
				drag(in.Pointer)
			}
		},
		Drop: func(input.State) {
			if !dragged {
				d.Use(p.Setting)
			}
		},
	}
}

func (d *tuneDialog) toBytes(kilobytesPerSecond float64) int {
	return int(min(max(math.Round(kilobytesPerSecond*1000/d.Result.Rate), 1), math.MaxInt32))
}

func (d *tuneDialog) drawPoints(c *widget.Context, plot widget.Plot, s sweep, y func(tune.Point) float64, drag func(pointer display.Vec)) {
	l, at := c.List(), func(p tune.Point) display.Vec { return plot.At(s.x(p), y(p)) }
	for i := 1; i < len(s.points); i++ {
		l.Line(at(s.points[i-1]), at(s.points[i]), display.Pen{Color: assets.Faint, Width: 1.2})
	}
	for _, p := range s.points {
		grip := display.Around(at(p), 7)
		c.FlatButton(grip, d.pointAction(p, grip, drag))
		if d.Result.Fits(p, d.budget) {
			l.Mark(withinMark, at(p), assets.Player)
		} else {
			l.Mark(overMark, at(p), assets.Muted)
		}
		if p.Setting == d.InUse() {
			l.Mark(inUseMark, at(p), assets.Text)
		}
	}
	for _, best := range []*tune.Point{d.Result.Widest(d.budget), d.Result.LargestCap(d.budget)} {
		if best != nil && slices.Contains(s.points, *best) {
			l.Mark(recommendedMark, at(*best), assets.Seen)
		}
	}
}

func (d *tuneDialog) describe(p tune.Point) string {
	return fmt.Sprintf("The busiest client, %s, gets %.2f kB/s. A player sees up to %s, and the churn is %s.",
		p.WorstClient, d.Result.KilobytesPerSecond(p.BytesP99Worst), textfmt.Count(p.MostSeen, "subject"), textfmt.Count(p.Churn, "event"))
}

func (d *tuneDialog) drawRecommendations(c *widget.Context, r display.Rect) {
	row := r.CutTop(widget.RowHeight)
	c.Label(row.CutLeft(100), "Budget (kB/s)", assets.Muted)
	kB := strconv.FormatFloat(math.Round(d.Result.KilobytesPerSecond(d.budget)*1000)/1000, 'f', -1, 64)
	widget.TextField{ID: "tune budget", Text: kB, Commit: func(text string) error {
		kB, err := strconv.ParseFloat(text, 64)
		if err != nil || !(kB > 0) {
			return errors.New("the budget must be a number of kB/s, greater than 0")
		}
		d.budget = d.toBytes(kB)
		return nil
	}}.Draw(c, row)
	c.List().TextRow(fmt.Sprintf("%s a tick, at %g ticks a second", textfmt.Count(d.budget, "byte"), d.Result.Rate), r.CutTop(widget.ListRowHeight), display.Small, assets.Muted)
	r.CutTop(12)

	if best := d.Result.Widest(d.budget); best != nil {
		d.drawRecommendation(c, &r, "The widest radii that fit", *best)
	} else {
		c.Paragraph(&r, "None of the measured radii fits this budget and still lets a player see anything.", 4, assets.Text)
	}
	if best := d.Result.LargestCap(d.budget); best != nil {
		d.drawRecommendation(c, &r, "Or keep the radii, with a cap", *best)
	}
}

func (d *tuneDialog) drawRecommendation(c *widget.Context, r *display.Rect, title string, p tune.Point) {
	c.List().TextRow(title, r.CutTop(widget.ListRowHeight), display.Heading, assets.Text)
	c.Cell(r.CutTop(widget.ListRowHeight), p.String(), assets.Seen)
	c.Paragraph(r, d.describe(p), 4, assets.Muted)
	if row := r.CutTop(widget.RowHeight); p.Setting == d.InUse() {
		c.Label(row, "This setting is in use.", assets.Text)
	} else {
		c.Button(row.CutLeft(90), "Apply", true, widget.Action{Do: func() { d.Use(p.Setting) }})
	}
	r.CutTop(18)
}
