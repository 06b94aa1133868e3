package render

import (
	"fmt"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// inside draws one tick: a lane of steps for each worker, and the depot.
type inside struct {
	*drawing
	m       *view.Snapshot
	n       int // the point on show: the end, if the tick is shown whole
	channel ranges.Channel
	synced  []ranges.Index // by worker
}

const laneNameWidth = 104

func (d *drawing) inside(r display.Rect) {
	d.Fill(r, assets.Panel)
	d.Fill(display.R(r.Min.X, r.Min.Y, r.Width(), 1), assets.Raised)
	d.Fill(display.R(r.Min.X, r.Min.Y, 1, r.Height()), assets.Raised)
	area := r
	d.onScroll(area, view.StepThroughTick{})
	r = display.Rect{Min: r.Min.Add(display.V(margin, 6)), Max: r.Max.Sub(display.V(margin, 6))}

	if d.Snapshot.Focus.TraceSolver {
		d.story(r)
		return
	}
	if d.Mode == view.ModeClient && d.StepsTaken() == 0 {
		d.onScroll(area, d.mail(r))
		return
	}
	in := inside{drawing: d, m: d.Snapshot, n: d.StepsTaken()}
	switch title := fmt.Sprint("Inside tick ", in.m.Tick); {
	case d.Playing:
		d.row(&r, "Inside a tick", display.Heading, assets.Muted)
		d.paragraph(r, "Pause to see each worker's steps and the depot. < and > move one step at a time.")
		return
	case in.m.Recorded:
		d.row(&r, title, display.Heading, assets.Muted)
		d.paragraph(r, "This is the tick as it was recorded. < and > recompute its worker steps, and V its client.")
		return
	case in.m.WorkerSteps() == 0:
		d.row(&r, title, display.Heading, assets.Muted)
		d.paragraph(r, "Nothing changed cell, so the workers had nothing to do. < and > go to the nearest tick on which they had.")
		return
	case in.n == 0:
		in.n = in.m.WorkerSteps()
		d.heading(&r, title, fmt.Sprintf("%d steps; < and > walk them", in.n), display.Small, assets.Muted)
	default:
		d.heading(&r, title, fmt.Sprintf("step %d of %d", in.n, in.m.WorkerSteps()), display.Small, assets.Muted)
	}

	in.channel = in.m.Workers.Steps[in.n-1].Channel
	for w := range in.m.Config.Ranges.Workers {
		in.synced = append(in.synced, in.m.Workers.SyncIndex(in.channel, w, in.n))
	}
	in.depot(r.CutBottom(32))
	r.CutBottom(4)
	in.workers(r)
}

// lanes returns the workers that get one. If not all fit, they are those whose
// steps are nearest to the one on show.
func (in *inside) lanes(most int) (workers []int) {
	steps, at := in.m.Workers.Steps, max(in.StepsTaken(), 1)-1
	if len(in.synced) <= most {
		for w := range in.synced {
			workers = append(workers, w)
		}
		return workers
	}
	for d := 0; len(workers) < most-1 && d < len(steps); d++ {
		for _, i := range []int{at - d, at + d} {
			if 0 <= i && i < len(steps) && len(workers) < most-1 && !slices.Contains(workers, steps[i].Worker) {
				workers = append(workers, steps[i].Worker)
			}
		}
	}
	slices.Sort(workers)
	return workers
}

func (in *inside) workers(r display.Rect) {
	const shortest, tallest = 16, 30
	most := int(r.Height() / shortest)
	shown := in.lanes(most)
	height := min(r.Height()/float64(min(len(in.synced), most)), tallest)
	lane := func(i int) display.Rect { return display.R(r.Min.X, r.Min.Y+float64(i)*height, r.Width(), height) }
	if hidden := len(in.synced) - len(shown); hidden > 0 {
		in.Text(fmt.Sprint("and ", hidden, " more, shown as their steps come near"), display.V(r.Min.X, lane(len(shown)).Centre().Y), display.Small, assets.Faint)
	}

	for i, w := range shown {
		row, ink := lane(i), assets.Muted
		name := row.CutLeft(laneNameWidth)
		if in.over(name) {
			in.hit.Click = view.SelectWorker{Worker: w}
			in.hit.Tip = fmt.Sprintf("Its SyncIndex is %d. Click to keep this worker's replica on the canvas.", in.synced[w])
		}
		if in.over(name) || in.Mode == view.ModeWorker(w) {
			ink = assets.Player
		}
		x := in.Text(fmt.Sprint("worker ", w), display.V(name.Min.X, name.Centre().Y), display.Small, ink)
		in.Text(in.Truncate(fmt.Sprint("#", in.synced[w]), display.Small, name.Max.X-x-6), display.V(x+5, name.Centre().Y), display.Small, assets.Faint)
		in.Fill(display.R(row.Min.X, row.Centre().Y-0.5, row.Width(), 1), assets.Raised)
	}

	track := r
	track.CutLeft(laneNameWidth)
	in.Clip(track)
	causes := map[int]bool{}
	for i := range in.m.Findings {
		causes[in.m.CauseStep(&in.m.Findings[i])] = true
	}
	boxes := in.boxes(track)
	for _, b := range boxes {
		if i := slices.Index(shown, in.m.Workers.Steps[b.n-1].Worker); i >= 0 {
			row := lane(i)
			in.step(b, display.R(b.x, row.Centre().Y-min(height-2, 22)/2, b.width, min(height-2, 22)), causes[b.n], track)
		}
	}
	if boxes[0].x < track.Min.X {
		in.fadeOut(track, track.Min.X, display.Left)
	}
	if slices.ContainsFunc(boxes, func(b box) bool { return b.x+b.width > track.Max.X }) {
		in.fadeOut(track, track.Max.X, display.Right)
	}
}

// fadeOut shows that the lanes go on past an edge.
func (in *inside) fadeOut(track display.Rect, edge float64, way display.Shape) {
	const solid, ramp = 10, 8 // strips of 2 points fade it
	at := display.V(edge, track.Centre().Y)
	for i := range ramp + 1 {
		reach := float64(solid + 2*i)
		in.Fill(display.R(edge-reach, track.Min.Y, 2*reach, track.Height()), assets.Fade(assets.Panel, 1/float64(i+1)))
	}
	in.Mark(display.Mark{Shape: way, Radius: 3.5}, track.Inset(5).Clamp(at), assets.Muted)
}

// box is a step's place along the lanes.
type box struct {
	n        int
	text     string
	x, width float64
}

// boxes lays out the steps round the one on show. Each starts a little to the
// right of the one before, so their order reads across the lanes.
func (in *inside) boxes(track display.Rect) (boxes []box) {
	const reach, stagger, gap = 40, 14, 3
	at, steps := in.StepsTaken(), in.m.Workers.Steps
	free, x, shift := map[int]float64{}, -float64(stagger), 0.0
	end := 0.0
	for n := max(at-reach, 1); n <= min(at+reach, len(steps)); n++ {
		b := box{n: n, text: in.m.StepLabel(n)}
		if n > 1 && steps[n-1].Channel != steps[n-2].Channel {
			x, b.text = end, "combat: "+b.text
		}
		x = max(x+stagger, free[steps[n-1].Worker])
		b.x, b.width = x, in.TextWidth(b.text, display.Small)+10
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

func (in *inside) step(b box, r display.Rect, cause bool, track display.Rect) {
	if r.Intersect(track).Empty() {
		return
	}
	ground, ink := assets.Raised, assets.Text
	switch s := in.m.Workers.Steps[b.n-1]; {
	case b.n > in.n:
		ground, ink = assets.Background, assets.Faint
	case cause:
		ground, ink = assets.Finding, assets.Background
	case s.Waited != ranges.Wait{}:
		ink = assets.Band
	case s.Kind == ranges.Idle:
		ink = assets.Muted
	}
	hovered := in.over(r.Intersect(track))
	if hovered {
		in.hit.Click, in.hit.Tip = view.SelectWorkerStep{Step: b.n}, in.m.DescribeStep(b.n)
	}
	if b.n == in.StepsTaken() || hovered {
		in.FillRounded(r.Inset(-1.5), 4, assets.Text)
	}
	in.FillRounded(r, 3, ground)
	in.TextCentred(b.text, r.Centre(), display.Small, ink)
}

// depot draws the tick's slots: if not all fit, those round the step on show.
func (in *inside) depot(r display.Rect) {
	const width, gap = 72, 4
	name := r.CutLeft(laneNameWidth)
	title := "depot"
	if in.m.Config.Ranges.Strategy == ranges.Mixed {
		title = in.channel.String() + " depot"
	}
	in.Text(title, display.V(name.Min.X, name.Centre().Y), display.Small, assets.Muted)
	in.explain(name, "The queue through which moves reach every replica. A slot is freed once all workers have read it.")

	first, last := in.m.Workers.IndexRange(in.channel)
	fit := ranges.Index((r.Width() + gap) / (width + gap))
	step := in.m.Workers.Steps[in.n-1]
	first = max(min(max(step.Index, step.SyncIndex)-fit/2, last-fit+1), first)
	for index := first; index <= min(last, first+fit-1); index++ {
		in.slot(r.CutLeft(width), index)
		r.CutLeft(gap)
	}
}

func (in *inside) slot(r display.Rect, index ranges.Index) {
	unread := 0
	for _, synced := range in.synced {
		if synced < index {
			unread++
		}
	}
	text := "freed"
	ink := assets.Faint
	pen := display.Pen{Color: assets.Raised, Width: 1}
	state, by := in.m.Workers.Slot(in.channel, index, in.n)
	switch {
	case state == view.SlotUnused:
		text = ""
		pen = display.Pen{Color: assets.Faint, Width: 1, Dash: 3, Gap: 3}
	case state == view.SlotReserved:
		text = "reserved"
		ink = assets.Band
		pen = display.Pen{Color: assets.Band, Width: 1, Dash: 3, Gap: 3}
	case unread > 0:
		text = fmt.Sprint(unread, " to read")
		ink = assets.Text
		pen.Color = assets.Muted
		in.Fill(r, assets.Raised)
	}
	if state != view.SlotUnused {
		in.explain(r, fmt.Sprintf("%s's move, from worker %d", in.m.ID(by.Entity), by.Worker))
	}
	in.Outline(r.Inset(0.5).Corners(), pen)
	in.TextCentred(fmt.Sprint("#", index), r.Centre().Sub(display.V(0, 7)), display.Small, ink)
	in.TextCentred(text, r.Centre().Add(display.V(0, 7)), display.Small, ink)
}
