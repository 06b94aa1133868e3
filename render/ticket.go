package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/internal/view/plot"
	"aoiviz/render/internal/html"
	"aoiviz/render/internal/widget"
)

// The limits that keep a ticket's page small enough to attach.
const (
	maxReplays, maxSections = 20, 200
	stepsBefore, stepsAfter = 20, 20 // round the first finding of a case
	maxReplaySteps          = 140
	plotMarginSteps         = 200 // the plot reaches this much further than the replay
)

var (
	replaySize   = image.Pt(1100, 620)
	replayPanels = Panels{Right: true, Bottom: true, Legend: true, Compact: true, Only: []string{"inspector", "timeline"}}
	plotSize     = display.V(1000, 280)
)

// WriteTicket writes the result of an audit or a check as one offline page. Each case that
// failed has a replay, a plot of its first pair, and that pair's lines in the file. If no case
// failed, the page has a replay of the start of the run.
func WriteTicket(out io.Writer, t *report.Ticket, progress Progress) error {
	// A scenario's cues would move the camera away from the pair, so only the captions stay.
	doc := *t.Document
	doc.Cues = slices.DeleteFunc(slices.Clone(doc.Cues), func(c document.Cue) bool { return c.Caption == nil })
	w := ticketWriter{
		Ticket: t, progress: progress, page: html.Page{Title: "aoiviz " + textfmt.Either(t.IsAudit, "audit: ", "check: ") + doc.Title},
		run: history.New(&doc, doc.Settings.Engine, history.DefaultBudget).WithAuditOnly(t.IsAudit),
	}
	for _, f := range t.Facts {
		w.page.Facts = append(w.page.Facts, html.Fact(f))
	}
	failed := slices.DeleteFunc(slices.Clone(t.Cases), func(c report.Case) bool { return len(c.Findings) == 0 })
	if len(failed) > maxReplays {
		w.page.Footnote = fmt.Sprintf("There are %d failures. The first %d have a replay, and the first %d are listed.", len(failed), maxReplays, min(len(failed), maxSections))
	}
	for i, c := range failed[:min(len(failed), maxSections)] {
		section, err := w.describeCase(c, i < maxReplays)
		if err != nil {
			return err
		}
		w.page.Sections = append(w.page.Sections, section)
	}
	if len(failed) == 0 && w.hasPositions() {
		if err := w.addOpening(); err != nil {
			return err
		}
	}
	return cmp.Or(doc.Err(), w.page.Write(out))
}

// ticketWriter holds the state of one call of WriteTicket.
type ticketWriter struct {
	*report.Ticket
	run      *history.History
	page     html.Page
	progress Progress
}

func (w *ticketWriter) hasPositions() bool {
	log, isLog := w.Document.EventLog()
	return !isLog || log.Summary().Has.Positions
}

func (w *ticketWriter) newAnimation(first, last int) (*animation, error) {
	w.run.RunAheadTo(w.Document.Steps() - 1) // so that every replay shows the same count of findings
	return newAnimation(w.run, ExportOptions{Size: replaySize, Simulate: !w.IsAudit}, first, last, w.progress)
}

func (w *ticketWriter) addOpening() error {
	a, err := w.newAnimation(0, min(w.Document.Steps(), maxReplaySteps)-1)
	if err != nil {
		return err
	}
	frames, err := a.record(&w.page.Pictures, w.progress, nil)
	w.page.Sections = []html.Section{{Heading: "Nothing failed. This is the start of the run.", Frames: frames}}
	return err
}

func (w *ticketWriter) describeCase(c report.Case, withReplay bool) (html.Section, error) {
	section := html.Section{Heading: c.Name, Paragraphs: c.Details}
	if withReplay && w.hasPositions() {
		if err := w.addReplay(&section, c); err != nil {
			return section, err
		}
	}
	section.Lines = w.lines(c, section.Lines)
	for i, row := range section.Lines {
		section.Lines[i].File = report.SharedName(row.File)
	}
	section.Unlisted = max(len(c.Findings)-maxListedFindings, 0)
	for _, f := range c.Findings[:len(c.Findings)-section.Unlisted] {
		listed := html.Finding{Frame: -1, When: w.When(f), What: f.Kind + ": " + f.Who, Cause: f.Cause}
		if section.Frames != nil {
			listed.Frame = frameAt(section.Frames, f.From, w.lastTick(f))
		}
		section.Findings = append(section.Findings, listed)
	}
	return section, nil
}

func (w *ticketWriter) lastTick(f analysis.Finding) world.Tick {
	return *cmp.Or(f.To, new(w.Document.Tick(w.Document.Steps()-1)))
}

// addReplay adds the replay and the plot of a case's first finding.
func (w *ticketWriter) addReplay(section *html.Section, c report.Case) error {
	doc, f := w.Document, c.Findings[0]
	began := doc.StepAt(f.From)
	first := max(began-stepsBefore, 0)
	a, err := w.newAnimation(first, min(doc.StepAt(w.lastTick(f))+stepsAfter, first+maxReplaySteps-1, doc.Steps()-1))
	if err != nil {
		return err
	}
	panels := replayPanels
	panels.Right = !w.IsAudit // a server's verdict is the map's caption, so an inspector would only repeat it
	a.opts.Observer, a.opts.Subject, a.opts.Panels = f.Observer, f.Subject, &panels
	a.initialArea = a.pairArea(began)

	simulated := &pairhistory.History{Observer: f.Observer, Subject: f.Subject, From: doc.Tick(a.first), To: doc.Tick(a.last)}
	if section.Frames, err = a.record(&w.page.Pictures, w.progress, func(snap *view.Snapshot) { addSimulatedSample(simulated, snap) }); err != nil {
		return err
	}
	section.Start = frameAt(section.Frames, f.From, f.From)
	if f.Observer == f.Subject || f.Observer == "" { // a solver finding has no pair, and a team may have no player
		return nil
	}
	if !w.IsAudit {
		for _, other := range a.scene.Findings {
			if other.Observer == f.Observer && other.Subject == f.Subject && other.Layer.String() == f.Layer && other.Kind.String() == f.Kind && other.From <= simulated.To {
				simulated.Wrong = append(simulated.Wrong, *other)
			}
		}
		return w.addPlot(section, simulated)
	}
	query := pairhistory.Query{Observer: f.Observer, Subject: f.Subject, First: a.first - plotMarginSteps, Last: a.last + plotMarginSteps, Findings: a.scene.Findings}
	traced, err := pairhistory.Trace(context.Background(), doc, query)
	if err != nil {
		return err
	}
	section.Lines = traced.Rows
	return w.addPlot(section, traced)
}

func (w *ticketWriter) addPlot(section *html.Section, h *pairhistory.History) (err error) {
	var l display.List
	l.Reset(plotSize, 1)
	l.Fill(l.Bounds, assets.Panel)
	r := l.Bounds.Inset(widget.Margin)
	plot.DrawKey(&l, r.CutTop(widget.RowHeight+widget.Margin), plot.PairKey)
	plot.DrawPair(&l, r, h, func(tick world.Tick) string { return cmp.Or(w.Document.TimeOf(tick), fmt.Sprint("tick ", tick)) })
	section.Plot = &html.Plot{Caption: fmt.Sprintf("The distance from %s to %s, with the rule's limits and %s Enter and Leave events.",
		h.Observer, h.Subject, textfmt.Either(w.IsAudit, "the server's", "the aoi layer's"))}
	section.Plot.Picture, err = w.page.Pictures.Add(&l)
	return err
}

// pairArea returns the ground that the pair and the observer's limits cover, on the step that a
// finding began and at both ends of the animation. It is nil if neither entity is there.
func (a *animation) pairArea(began int) (area *geom.Rect) {
	include := func(r geom.Rect) { area = new(cmp.Or(area, &r).Union(r)) }
	for _, step := range []int{a.first, max(began-1, a.first), began, a.last} {
		a.seek(step, a.focus)
		snap := a.scene.Snapshot
		if b, alive := snap.Body(a.opts.Subject); alive {
			include(geom.Around(b.Pos, b.ExtentCm))
		}
		b, alive := snap.Body(a.opts.Observer)
		switch {
		case !alive:
		case a.opts.Observer == a.opts.Subject:
			const closeUpCm = 500
			include(geom.Around(b.Pos, closeUpCm))
		case snap.Server != nil:
			include(geom.Around(b.Pos, snap.Server.Boundary.Leave.RadiusCm))
			for _, corner := range snap.Server.Boundary.Leave.Corners {
				include(geom.Around(corner, 0))
			}
		default:
			include(geom.Around(b.Pos, snap.LeaveCm))
		}
	}
	if area != nil { // leave room for the caption
		_, height := area.Min.To(area.Max)
		area.Max = area.Max.Offset(0, height/10)
	}
	return area
}

// addSimulatedSample adds the focused pair of a simulation's Snapshot to its History.
func addSimulatedSample(h *pairhistory.History, snap *view.Snapshot) {
	sample := pairhistory.Sample{Tick: snap.Tick}
	if snap.Observer != world.Nobody && snap.Subject != world.Nobody {
		sample.Present, sample.DistanceCm, sample.EnterCm, sample.LeaveCm = true, snap.DistanceCm(world.Pair{Observer: snap.Observer, Subject: snap.Subject}), float64(snap.EnterCm), float64(snap.LeaveCm)
	}
	h.Samples = append(h.Samples, sample)
	for _, e := range snap.Events {
		if snap.ID(e.Subject) == h.Subject {
			h.Marks = append(h.Marks, pairhistory.Mark{ServerEvent: document.ServerEvent{Kind: document.EventKind(e.Transition)}, Sample: sample})
		}
	}
}

// lines returns the lines of the file that a case is about. It returns traced if that has any.
func (w *ticketWriter) lines(c report.Case, traced []document.RawRow) []document.RawRow {
	const lastRows = 12
	doc, f := w.Document, c.Findings[0]
	if traced != nil {
		return traced
	}
	if log, ok := doc.Source.(document.RawLog); ok {
		return log.Rows(document.RowQuery{Observer: f.Observer, Subject: f.Subject, Last: doc.StepAt(f.From), Limit: lastRows})
	}
	if scenario, ok := doc.Editable(); ok {
		if lines := strings.Split(scenario.Text(), "\n"); 0 < c.Line && c.Line <= len(lines) {
			return []document.RawRow{{File: doc.Name, Line: c.Line, Text: strings.TrimSpace(lines[c.Line-1])}}
		}
	}
	return nil
}
