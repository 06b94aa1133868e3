package server

import (
	"context"
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// eventKinds names each [document.EventKind].
var eventKinds = []string{document.Leave: "leave", document.Enter: "enter", document.Spawn: "spawn", document.Despawn: "despawn"}

// eventTable lists the server's events round the playhead.
type eventTable struct {
	entity string // the filter: one id, or the two ids of a pair; "" for all
	kind   int    // the filter: a document.EventKind plus 1, or 0 for all

	rows     job[eventQuery, eventPosition, eventWindow]
	anchor   int // the step that rows is centred on
	version  int // of rows
	table    widget.Table
	followed [2]int // the step and the version that the table has been scrolled to
}

type eventQuery struct {
	log    *document.Document
	entity string
	kind   int
}

type eventPosition struct{ anchor, steps int }

// eventWindow is the events of some steps that match an eventQuery.
type eventWindow struct {
	rows        []eventRow
	first, last int  // steps
	atEnd       bool // last was the last step of the log
	manyFiles   bool // the rows come from more than one file
}

type eventRow struct {
	document.ServerEvent
	tick world.Tick
}

// collect reads the steps on each side of an anchor, until it has enough events on that side.
func (q eventQuery) collect(ctx context.Context, at eventPosition) (w eventWindow, err error) {
	const eachSide = 50_000
	log, _ := q.log.EventLog()
	ids := strings.Fields(q.entity)
	read := func(step int) (rows []eventRow) {
		for _, e := range log.Events(step) {
			has := func(id string) bool { return e.Observer == id || e.Subject == id }
			ofEntity := q.entity != "" && has(q.entity) || !slices.ContainsFunc(ids, func(id string) bool { return !has(id) })
			if ofEntity && (q.kind == 0 || q.kind == int(e.Kind)+1) {
				rows = append(rows, eventRow{e, q.log.Tick(step)})
			}
		}
		return rows
	}
	w.first = min(at.anchor, at.steps)
	w.last = w.first - 1
	for ; w.first > 0 && len(w.rows) < eachSide && ctx.Err() == nil; w.first-- {
		rows := read(w.first - 1)
		slices.Reverse(rows)
		w.rows = append(w.rows, rows...)
	}
	slices.Reverse(w.rows)
	for limit := len(w.rows) + eachSide; w.last+1 < at.steps && len(w.rows) < limit && ctx.Err() == nil; w.last++ {
		w.rows = append(w.rows, read(w.last+1)...)
	}
	w.atEnd = w.last == at.steps-1
	w.manyFiles = slices.ContainsFunc(w.rows, func(row eventRow) bool { return row.File != w.rows[0].File })
	return w, ctx.Err()
}

func (s *logState) updateEvents() {
	t, step := &s.events, s.w.Playback().Step()
	if w := t.rows.value; t.rows.ready && t.rows.run == nil && (step < w.first || step > w.last && !w.atEnd) {
		t.anchor = step
	}
	query, at := eventQuery{s.log, strings.TrimSpace(t.entity), t.kind}, eventPosition{t.anchor, s.log.Steps()}
	if t.rows.want(query, at, func(ctx context.Context, _ func(int, int)) (eventWindow, error) { return query.collect(ctx, at) }) {
		t.version++
	}
}

// EventsPanel lists the server's events at the playhead.
type EventsPanel struct{ Logs *Logs }

// Shown implements [dock.Panel].
func (EventsPanel) Shown(w *workspace.Workspace) bool { return w.ShowsServer() }

// Draw implements [dock.Panel].
func (p EventsPanel) Draw(f *dock.Frame, r display.Rect) {
	const filtersWidth, minTableWidth = 132, 370
	s := p.Logs.current()
	f.List().Fill(r.CutTop(1), assets.Raised)
	r.CutRight(widget.Gap)
	var title, entity, kind display.Rect
	if r.Width() < filtersWidth+minTableWidth { // the filters go above the table
		r.CutLeft(widget.Gap)
		row := r.CutTop(widget.RowHeight + widget.Gap).Inset(1)
		kind, entity, title = row.CutRight(100), row.CutRight(filtersWidth), row
	} else {
		column := r.CutLeft(filtersWidth).Inset(margin - 2)
		title, entity, kind = column.CutTop(widget.RowHeight), column.CutTop(widget.RowHeight+2), column.CutTop(widget.RowHeight+2)
	}
	f.List().TextRow("Events", title.Inset(2), display.Heading, assets.Text)
	s.drawEventFilters(f, entity.Inset(2), kind.Inset(2))
	s.drawEvents(f, r)
}

func (s *logState) drawEventFilters(f *dock.Frame, entity, kind display.Rect) {
	t := &s.events
	widget.TextField{
		ID: "event filter", Text: t.entity, Hint: "an id, or two ids", Help: "list only the events of one entity, or of a pair, such as 17 42",
		Change: func(text string) { t.entity = text },
	}.Draw(f.Context, entity)
	widget.Choice{
		Help: "list only one kind of event", Options: append([]string{"all kinds"}, eventKinds...), Current: t.kind,
		Choose: func(i int) { t.kind = i },
	}.Draw(f.Context, kind)
}

func (s *logState) drawEvents(f *dock.Frame, r display.Rect) {
	t, snap := &s.events, f.Scene.Snapshot
	rows := t.rows.value.rows
	if len(rows) == 0 {
		drawMessage(f, r.Inset(widget.Gap), textfmt.Either(t.rows.ready, "No event matches these filters.", "Reading the events…"))
		return
	}
	if now := [2]int{snap.Step, t.version}; now != t.followed { // scrolling changes nothing but the picture
		t.followed = now
		latest := sort.Search(len(rows), func(i int) bool { return rows[i].tick > snap.Tick }) - 1
		if picked, ok := t.table.Selected(); !ok || picked >= len(rows) || rows[picked].tick != snap.Tick {
			t.table.Select(max(latest, 0))
		}
	}
	lineWidth := 0.0 // a share of the room, for a file's name too
	if !t.rows.value.manyFiles {
		lineWidth = max(f.List().TextWidth(place("", rows[len(rows)-1].Line), display.Body), 24) + 8
	}
	t.table.Draw(f.Context, r, widget.TableData{
		Rows: len(rows), Version: t.version,
		Columns: []widget.Column{
			timeColumn(f, textfmt.Either(snap.HasClock(), "time", "tick"), func(i int) world.Tick { return rows[i].tick }),
			{Title: "event", Width: 58, Text: func(i int) string { return eventKinds[rows[i].Kind] }},
			{Title: "observer", Text: func(i int) string { return rows[i].Observer }, Compare: func(a, b int) int { return compareIDs(rows[a].Observer, rows[b].Observer) }},
			{Title: "subject", Text: func(i int) string { return rows[i].Subject }, Compare: func(a, b int) int { return compareIDs(rows[a].Subject, rows[b].Subject) }},
			{Title: "line", Width: lineWidth, Text: func(i int) string {
				return place(textfmt.Either(t.rows.value.manyFiles, rows[i].File, ""), rows[i].Line)
			}, Compare: func(a, b int) int { return rows[a].Line - rows[b].Line }},
		},
		Pick: func(i int) {
			s.selectPair(view.JumpTo{Tick: rows[i].tick, Observer: rows[i].Observer, Subject: rows[i].Subject})
		},
		Ink: func(i int) color.NRGBA {
			if rows[i].tick == snap.Tick {
				return assets.Text
			}
			return assets.Muted
		},
	})
}

// place returns a file's base name and a line number, as far as they are known.
func place(file string, line int) string {
	switch {
	case line == 0:
		return ""
	case file == "":
		return fmt.Sprint(line)
	}
	return fmt.Sprint(filepath.Base(file), ":", line)
}
