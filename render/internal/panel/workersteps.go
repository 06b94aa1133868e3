package panel

import (
	"fmt"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// workerStepsPanel draws one tick as a lane of steps for each worker, with the depot's slots
// below.
type workerStepsPanel struct {
	*widget.Context
	snap    *view.Snapshot
	taken   int // how many steps are shown as taken; all of them, if the whole tick is shown
	channel ranges.Channel
	synced  []ranges.Index // each worker's SyncIndex
}

const laneNameWidth = 104

func drawWorkerSteps(dc *widget.Context, r display.Rect) {
	p := workerStepsPanel{Context: dc, snap: dc.Snapshot, taken: dc.StepsTaken()}
	switch title := fmt.Sprint("Inside tick ", p.snap.Tick); {
	case dc.Playing:
		dc.Row(&r, "Inside a tick", display.Heading, assets.Muted)
		dc.Paragraph(r, "Pause to see each worker's steps and the depot."+dc.Hint(" Press < or > to move one step at a time."))
		return
	case p.snap.Recorded:
		dc.Row(&r, title, display.Heading, assets.Muted)
		dc.Paragraph(r, "A recording does not hold worker steps or clients."+dc.Hint(" Press < or > to recompute this tick's worker steps, or V to recompute the client."))
		return
	case p.snap.WorkerSteps() == 0:
		dc.Row(&r, title, display.Heading, assets.Muted)
		dc.Paragraph(r, "No entity changed cell, so the workers had nothing to do."+dc.Hint(" Press < or > to go to the nearest tick that has worker steps."))
		return
	case p.taken == 0:
		p.taken = p.snap.WorkerSteps()
		dc.Heading(&r, title, fmt.Sprintf("%d steps%s", p.taken, dc.Hint("; press < or >")), display.Small, assets.Muted)
	default:
		dc.Heading(&r, title, fmt.Sprintf("step %d of %d", p.taken, p.snap.WorkerSteps()), display.Small, assets.Muted)
	}

	p.channel = p.snap.Workers.Steps[p.taken-1].Channel
	for w := range p.snap.Config.Ranges.Workers {
		p.synced = append(p.synced, p.snap.Workers.SyncIndex(p.channel, w, p.taken))
	}
	p.drawDepot(r.CutBottom(32))
	r.CutBottom(4)
	p.drawWorkers(r)
}

// visibleWorkers returns the workers that get a lane. If they do not all fit, it picks the
// workers whose steps are nearest to the current step.
func (p *workerStepsPanel) visibleWorkers(limit int) (workers []int) {
	steps, at := p.snap.Workers.Steps, max(p.StepsTaken(), 1)-1
	if len(p.synced) <= limit {
		for w := range p.synced {
			workers = append(workers, w)
		}
		return workers
	}
	for d := 0; len(workers) < limit-1 && d < len(steps); d++ {
		for _, i := range []int{at - d, at + d} {
			if 0 <= i && i < len(steps) && len(workers) < limit-1 && !slices.Contains(workers, steps[i].Worker) {
				workers = append(workers, steps[i].Worker)
			}
		}
	}
	slices.Sort(workers)
	return workers
}

func (p *workerStepsPanel) drawWorkers(r display.Rect) {
	const shortest, tallest = 16, 30
	limit := int(r.Height() / shortest)
	shown := p.visibleWorkers(limit)
	height := min(r.Height()/float64(min(len(p.synced), limit)), tallest)
	lane := func(i int) display.Rect { return display.R(r.Min.X, r.Min.Y+float64(i)*height, r.Width(), height) }
	if hidden := len(p.synced) - len(shown); hidden > 0 {
		p.Text(fmt.Sprint("and ", hidden, " more; each appears when its step is near"), display.V(r.Min.X, lane(len(shown)).Centre().Y), display.Small, assets.Faint)
	}

	for i, w := range shown {
		row, colour := lane(i), assets.Muted
		name := row.CutLeft(laneNameWidth)
		if p.Hovers(name) {
			p.Hit.Click = view.SelectWorker{Worker: w}
			p.Hit.Tip = fmt.Sprintf("This worker's SyncIndex is %d. Click to keep its replica on the canvas.", p.synced[w])
		}
		if p.Hovers(name) || p.Mode == view.ModeWorker(w) {
			colour = assets.Player
		}
		x := p.Text(fmt.Sprint("worker ", w), display.V(name.Min.X, name.Centre().Y), display.Small, colour)
		p.Text(p.Truncate(fmt.Sprint("#", p.synced[w]), display.Small, name.Max.X-x-6), display.V(x+5, name.Centre().Y), display.Small, assets.Faint)
		p.Fill(display.R(row.Min.X, row.Centre().Y-0.5, row.Width(), 1), assets.Raised)
	}

	track := r
	track.CutLeft(laneNameWidth)
	p.Clip(track)
	causes := map[int]bool{}
	for i := range p.snap.Findings {
		causes[p.snap.CauseStep(&p.snap.Findings[i])] = true
	}
	boxes := p.layOutSteps(track)
	for _, b := range boxes {
		if i := slices.Index(shown, p.snap.Workers.Steps[b.step-1].Worker); i >= 0 {
			row := lane(i)
			p.drawStep(b, display.R(b.x, row.Centre().Y-min(height-2, 22)/2, b.width, min(height-2, 22)), causes[b.step], track)
		}
	}
	if boxes[0].x < track.Min.X {
		p.fadeOut(track, track.Min.X, display.Left)
	}
	if slices.ContainsFunc(boxes, func(b stepBox) bool { return b.x+b.width > track.Max.X }) {
		p.fadeOut(track, track.Max.X, display.Right)
	}
}

// fadeOut shows that the lanes continue past an edge.
func (p *workerStepsPanel) fadeOut(track display.Rect, edge float64, direction display.Shape) {
	const solid, ramp = 10, 8 // a solid part in points, and then a gradient of this many 2-point strips
	at := display.V(edge, track.Centre().Y)
	for i := range ramp + 1 {
		reach := float64(solid + 2*i)
		p.Fill(display.R(edge-reach, track.Min.Y, 2*reach, track.Height()), assets.Fade(assets.Panel, 1/float64(i+1)))
	}
	p.Mark(display.Mark{Shape: direction, Radius: 3.5}, track.Inset(5).Clamp(at), assets.Muted)
}

// stepBox is the horizontal position of one step.
type stepBox struct {
	step     int
	text     string
	x, width float64
}

// layOutSteps places the steps that are near the current step. Each box starts a little to the
// right of the box before, so the order of steps can be read across the lanes.
func (p *workerStepsPanel) layOutSteps(track display.Rect) (boxes []stepBox) {
	const reach, stagger, gap = 40, 14, 3
	at, steps := p.StepsTaken(), p.snap.Workers.Steps
	free, x, shift := map[int]float64{}, -float64(stagger), 0.0
	end := 0.0
	for n := max(at-reach, 1); n <= min(at+reach, len(steps)); n++ {
		b := stepBox{step: n, text: p.snap.StepLabel(n)}
		if n > 1 && steps[n-1].Channel != steps[n-2].Channel {
			x, b.text = end, "combat: "+b.text
		}
		x = max(x+stagger, free[steps[n-1].Worker])
		b.x, b.width = x, p.TextWidth(b.text, display.Small)+10
		free[steps[n-1].Worker], end = x+b.width+gap, max(end, x+b.width)
		boxes = append(boxes, b)
		if n == at {
			shift = x + b.width - track.Width()*0.7
		}
	}
	shift = max(min(shift, end+2-track.Width()), -2)
	for i := range boxes {
		boxes[i].x += track.Min.X - shift
	}
	return boxes
}

func (p *workerStepsPanel) drawStep(b stepBox, r display.Rect, cause bool, track display.Rect) {
	if r.Intersect(track).Empty() {
		return
	}
	background, colour := assets.Raised, assets.Text
	switch s := p.snap.Workers.Steps[b.step-1]; {
	case b.step > p.taken:
		background, colour = assets.Background, assets.Faint
	case cause:
		background, colour = assets.Finding, assets.Background
	case s.Waited != ranges.Wait{}:
		colour = assets.Band
	case s.Kind == ranges.Idle:
		colour = assets.Muted
	}
	hovered := p.Hovers(r.Intersect(track))
	if hovered {
		p.Hit.Click, p.Hit.Tip = view.SelectWorkerStep{Step: b.step}, p.snap.DescribeStep(b.step)
	}
	if b.step == p.StepsTaken() || hovered {
		p.FillRounded(r.Inset(-1.5), 4, assets.Text)
	}
	p.FillRounded(r, 3, background)
	p.TextCentred(b.text, r.Centre(), display.Small, colour)
}

// drawDepot draws this tick's slots. If they do not all fit, it draws those near the current
// step.
func (p *workerStepsPanel) drawDepot(r display.Rect) {
	const width, gap = 72, 4
	name := r.CutLeft(laneNameWidth)
	title := "depot"
	if p.snap.Config.Ranges.Strategy == ranges.Mixed {
		title = p.channel.String() + " depot"
	}
	p.Text(title, display.V(name.Min.X, name.Centre().Y), display.Small, assets.Muted)
	p.Tooltip(name, "The DataDepot is the queue that carries moves to every worker's replica. A slot is freed when all workers have read it.")

	first, last := p.snap.Workers.IndexRange(p.channel)
	fit := ranges.Index((r.Width() + gap) / (width + gap))
	step := p.snap.Workers.Steps[p.taken-1]
	first = max(min(max(step.Index, step.SyncIndex)-fit/2, last-fit+1), first)
	for index := first; index <= min(last, first+fit-1); index++ {
		p.drawSlot(r.CutLeft(width), index)
		r.CutLeft(gap)
	}
}

func (p *workerStepsPanel) drawSlot(r display.Rect, index ranges.Index) {
	unread := 0
	for _, synced := range p.synced {
		if synced < index {
			unread++
		}
	}
	text := "freed"
	colour := assets.Faint
	pen := display.Pen{Color: assets.Raised, Width: 1}
	state, by := p.snap.Workers.Slot(p.channel, index, p.taken)
	switch {
	case state == view.SlotUnused:
		text = ""
		pen = display.Pen{Color: assets.Faint, Width: 1, Dash: 3, Gap: 3}
	case state == view.SlotReserved:
		text = "reserved"
		colour = assets.Band
		pen = display.Pen{Color: assets.Band, Width: 1, Dash: 3, Gap: 3}
	case unread > 0:
		text = fmt.Sprint(unread, " to read")
		colour = assets.Text
		pen.Color = assets.Muted
		p.Fill(r, assets.Raised)
	}
	if state != view.SlotUnused {
		p.Tooltip(r, fmt.Sprintf("%s's move, from worker %d", p.snap.ID(by.Entity), by.Worker))
	}
	p.Outline(r.Inset(0.5).Corners(), pen)
	p.TextCentred(fmt.Sprint("#", index), r.Centre().Sub(display.V(0, 7)), display.Small, colour)
	p.TextCentred(text, r.Centre().Add(display.V(0, 7)), display.Small, colour)
}
