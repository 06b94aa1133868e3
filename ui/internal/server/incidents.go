package server

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
)

// incidentList is the table of incidents, and the table of the selected incident's findings.
type incidentList struct {
	table, findings widget.Table
	audits          int // how many audits have finished
}

// timeColumn returns a column of ticks, which it writes in the log's own clock.
func timeColumn(f *dock.Frame, title string, tick func(row int) world.Tick) widget.Column {
	snap := f.Scene.Snapshot
	return widget.Column{
		Title: title, Width: max(f.List().TextWidth(snap.TimeOf(snap.Tick), display.Body), 36) + 10,
		Text:    func(row int) string { return snap.TimeOf(tick(row)) },
		Compare: func(a, b int) int { return cmp.Compare(tick(a), tick(b)) },
	}
}

func countColumn(title string, width float64, count func(row int) int) widget.Column {
	return widget.Column{
		Title: title, Width: width, Text: func(row int) string { return strconv.Itoa(count(row)) },
		Compare: func(a, b int) int { return count(a) - count(b) },
	}
}

// compareIDs sorts ids so that 9 comes before 10.
func compareIDs(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

func (s *logState) drawIncidents(f *dock.Frame, r display.Rect) {
	if !s.hasAudit(f, r) {
		return
	}
	result, list := s.audit.value, &s.incidents
	incidents := result.Incidents
	if len(incidents) == 0 {
		drawMessage(f, r, describeCleanAudit(result))
		return
	}
	data := widget.TableData{
		Rows: len(incidents), Version: result.serial,
		Columns: []widget.Column{
			{Title: "likely cause", Text: func(i int) string { return incidentName(&incidents[i]) }},
			timeColumn(f, "from", func(i int) world.Tick { return incidents[i].From }),
			countColumn("count", max(f.List().TextWidth(strconv.Itoa(incidents[0].Count), display.Body)+10, 44), func(i int) int { return incidents[i].Count }),
		},
		Pick: func(i int) { s.showIncident(result, &incidents[i]) },
		Ink:  func(int) color.NRGBA { return assets.Finding },
	}
	rows := float64(min(len(incidents), max(int(r.Height()/100), 2)))
	height := (rows + 1) * widget.ListRowHeight
	if len(incidents) > 1 {
		data.Search, height = "search the incidents", height+widget.RowHeight+2
	}
	list.table.Draw(f.Context, r.CutTop(height), data)
	r.CutTop(widget.Gap)

	selected, _ := list.table.Selected()
	selected = max(selected, 0)
	in := &incidents[selected]
	lines := max(int(r.Height()/90), 2)
	drawParagraph(f, &r, in.Summary+".", lines, assets.Text)
	drawParagraph(f, &r, widget.Advice(in.Advice), lines, assets.Muted)
	for _, note := range result.Notes {
		drawParagraph(f, &r, describeNote(note), 2, assets.Muted)
	}
	drawMessage(f, r.CutBottom(lineHeight), "Click a finding for its plot and its lines in the log.")
	r.CutTop(margin)
	s.drawFindings(f, r, result, selected)
}

func incidentName(in *auditrun.Incident) string {
	if in.Entity == nil {
		return in.Likely
	}
	return *in.Entity + ": " + in.Likely
}

func describeNote(n auditrun.Note) string { return "Note: " + widget.Advice(n.Summary) + "." }

func describeCleanAudit(result *auditResult) string {
	if err := result.Inconclusive(); err != nil {
		return widget.Advice(err.Error()) + "."
	}
	text := fmt.Sprintf("No incidents. The rule explains the server's %s.", textfmt.Count(result.Metrics.Events(), "event"))
	if n := result.Metrics.Tolerated; n > 0 {
		text += fmt.Sprintf(" %s within the grace for late events.", textfmt.Count(n, "finding")+textfmt.Either(n == 1, " is", " are"))
	}
	lines := []string{text}
	for _, note := range result.Notes {
		lines = append(lines, describeNote(note))
	}
	return strings.Join(lines, "\n")
}

func (s *logState) drawFindings(f *dock.Frame, r display.Rect, result *auditResult, incident int) {
	indexes := result.Incidents[incident].Findings
	finding := func(row int) *oracle.Finding { return result.findings[indexes[row]] }
	pair, tick := s.pair.selected, f.Scene.Snapshot.Tick
	columns := []widget.Column{
		{Title: "pair", Text: func(row int) string { return pairOf(finding(row)).String() }, Compare: func(a, b int) int {
			return cmp.Or(compareIDs(finding(a).Observer, finding(b).Observer), compareIDs(finding(a).Subject, finding(b).Subject))
		}},
		{Title: "kind", Width: 64, Text: func(row int) string {
			return textfmt.Either(finding(row).Kind.Lasting(), finding(row).Kind.String(), "duplicate")
		}},
		timeColumn(f, "from", func(row int) world.Tick { return finding(row).From }),
	}
	// Long ids take the room of the times. The rows are in order of time anyway.
	if room := r.Width() - columns[1].Width - columns[2].Width - margin; f.List().TextWidth(columns[0].Text(0), display.Body) > room {
		columns, columns[1].Width = columns[:2], 0.35*r.Width()
	}
	s.incidents.findings.Draw(f.Context, r, widget.TableData{
		Rows: len(indexes), Version: result.serial<<20 + incident, Search: "search its findings",
		Columns:  columns,
		Pick:     func(row int) { s.readPair(view.JumpToFinding(finding(row))) },
		Selected: func(row int) bool { return pairOf(finding(row)) == pair },
		Ink: func(row int) color.NRGBA { // the findings that are open at the playhead stand out
			if finding(row).From <= tick && tick <= finding(row).To {
				return assets.Text
			}
			return assets.Muted
		},
	})
}

// showIncident frames an incident, and goes to its first tick. It selects the observer's own
// finding if there is one, and otherwise the first finding.
func (s *logState) showIncident(result *auditResult, in *auditrun.Incident) {
	focus := s.w.Selection().Focus()
	own := slices.IndexFunc(in.Findings, func(i int) bool { return focus.ObserverFixed && result.findings[i].Observer == focus.Observer })
	jump := view.JumpToFinding(result.findings[in.Findings[max(own, 0)]])
	jump.Tick = in.From
	if width, height := in.Area.Min.To(in.Area.Max); result.Has.Positions {
		pad := max(max(width, height)/5, int64(result.Settings.Engine.Interest.LeaveCm))
		s.w.Viewport().Fit(geom.Rect{Min: in.Area.Min.Offset(-pad, -pad), Max: in.Area.Max.Offset(pad, pad)})
	}
	s.selectPair(jump)
}
