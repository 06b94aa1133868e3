package dialog

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/widget"
)

// SampleRows is how many rows of each file the [Import] dialog previews.
const SampleRows = 20_000

// Sample is what one reading of a log's start has shown. Any of its parts may be missing.
type Sample struct {
	problem       string // why the log could not be read, or ""
	templates     *document.Templates
	columns       *document.Preview
	unknownEvents []document.UnknownEvent

	trails, latest []display.Vec // on the ground, in metres
	bounds         display.Rect  // of most positions, in metres
	counts, notes  string
}

// ErrorSample returns the Sample of a log that could not be read. It reports whether the
// error is one that the [Import] dialog can solve.
func ErrorSample(err error) (s Sample, solvable bool) {
	s.problem = err.Error()
	if unknown, ok := errors.AsType[*document.UnknownLinesError](err); ok {
		s.templates, s.problem = unknown.Templates, "No line gives a row yet. Click the fields of a line that has a position."
	}
	if ambiguous, ok := errors.AsType[*document.AmbiguousColumnsError](err); ok {
		s.columns = ambiguous.Preview
	}
	if unknown, ok := errors.AsType[*document.UnknownEventsError](err); ok {
		s.unknownEvents = unknown.Events
	}
	return s, s.templates != nil || s.columns != nil || s.unknownEvents != nil
}

// SummarySample returns a Sample that has only a log's columns and its unknown event words.
func SummarySample(summary document.LogSummary) Sample {
	return Sample{columns: summary.Preview, unknownEvents: summary.UnknownEvents}
}

// NewSample examines the start of a log that is not growing. It is too slow for the window's goroutine.
func NewSample(doc *document.Document) Sample {
	log, isLog := doc.EventLog()
	if !isLog {
		return Sample{problem: doc.Name + " is no longer a log."}
	}
	summary := log.Summary()
	s := SummarySample(summary)
	if text, ok := doc.Source.(document.PatternLog); ok {
		s.templates = text.Templates()
	}
	s.collectPositions(doc)
	lo, hi := summary.Bounds.Min, summary.Bounds.Max
	s.bounds = display.Rect{Min: metres(lo.X, lo.Y), Max: metres(hi.X, hi.Y)}

	events := map[document.EventKind]int{}
	for step := range doc.Steps() {
		for _, event := range log.Events(step) {
			events[event.Kind]++
		}
	}
	s.counts = fmt.Sprintf("%s on %s, with %s and %s, in the first %s.",
		fmt.Sprint(len(s.latest), textfmt.Either(len(s.latest) == 1, " entity", " entities")), textfmt.Count(doc.Steps(), "tick"),
		textfmt.Count(events[document.Enter], "Enter"), textfmt.Count(events[document.Leave], "Leave"), textfmt.Count(summary.Rows, "row"))
	if summary.Skipped > 0 {
		s.counts += " " + textfmt.Count(summary.Skipped, "row") + " could not be read; point here to see why."
	}
	s.notes = strings.ReplaceAll(strings.Join(doc.Notes, "\n"), doc.Name+": ", "")
	return s
}

func metres(xCm, yCm int32) display.Vec { return display.V(float64(xCm), float64(yCm)).Mul(0.01) }

func (s *Sample) collectPositions(doc *document.Document) {
	latest := map[string]display.Vec{}
	for step := range doc.Steps() {
		for _, command := range doc.Commands(step) {
			if c, ok := command.Change(); ok && (c.Verb == engine.VerbSpawn || c.Verb == engine.VerbPlace || c.Verb == engine.VerbTeleport) {
				latest[c.ID] = metres(c.At.X, c.At.Y)
				s.trails = append(s.trails, latest[c.ID])
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(latest)) {
		s.latest = append(s.latest, latest[id])
	}
}

func (s *Sample) draw(c *widget.Context, r display.Rect, reading bool) {
	const maxProblemLines = 12
	header := r.CutTop(widget.RowHeight)
	c.Label(header, textfmt.Either(reading, "Preview (reading…)", "Preview"), assets.Text)
	if s.problem != "" {
		r.CutTop(10)
		c.Paragraph(&r, s.problem, maxProblemLines, assets.Band)
		return
	}
	c.Hotspot(r, widget.Action{Help: s.notes})
	c.Paragraph(&r, s.counts, 3, assets.Muted)
	if s.latest != nil {
		s.drawMap(c, r)
	}
}

// drawMap draws the positions from above, with north at the top.
func (s *Sample) drawMap(c *widget.Context, r display.Rect) {
	const margin, maxMarks = 1.15, 5000
	l, caption := c.List(), r.CutBottom(widget.ListRowHeight)
	if r.Empty() {
		return
	}
	metresPerPoint := margin * max(s.bounds.Width()/r.Width(), s.bounds.Height()/r.Height(), 0.01)
	l.Fill(r, assets.Background)
	l.TextRow(fmt.Sprintf("The positions cover %.1f m by %.1f m.", s.bounds.Width(), s.bounds.Height()), caption, display.Small, assets.Muted)
	mark := func(points []display.Vec, draw func(at display.Vec)) {
		for i := 0; i < len(points); i += len(points)/maxMarks + 1 {
			offset := points[i].Sub(s.bounds.Centre()).Mul(1 / metresPerPoint)
			if at := r.Centre().Add(display.V(offset.X, -offset.Y)); r.Contains(at) {
				draw(at)
			}
		}
	}
	mark(s.trails, func(at display.Vec) { l.Fill(display.R(at.X, at.Y, 1, 1), assets.Muted) })
	mark(s.latest, func(at display.Vec) { l.Mark(display.Mark{Shape: display.Round, Radius: 2.5}, at, assets.Player) })
}
