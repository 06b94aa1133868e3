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
	return w, ctx.Err()
}

func (s *logState) updateEvents() {
	t, step := &s.events, s.w.Playback().Step()
	if s.bottomTab != eventsTab {
		t.rows.stop()
		return
	}
	if w := t.rows.value; t.rows.ready && t.rows.run == nil && (step < w.first || step > w.last && !w.atEnd) {
		t.anchor = step
	}
	query, at := eventQuery{s.log, strings.TrimSpace(t.entity), t.kind}, eventPosition{t.anchor, s.log.Steps()}
	if t.rows.want(query, at, func(ctx context.Context, _ func(int, int)) (eventWindow, error) { return query.collect(ctx, at) }) {
		t.version++
	}
}

func (s *logState) drawEventFilters(f *dock.Frame, row display.Rect) {
	t := &s.events
	widget.Choice{
		Help: "list only one kind of event", Options: append([]string{"all kinds"}, eventKinds...), Current: t.kind,
		Choose: func(kind int) { t.kind = kind },
	}.Draw(f.Context, row.CutRight(96))
	row.CutRight(widget.Gap)
	widget.TextField{
		ID: "event filter", Text: t.entity, Hint: "an id, or two ids", Help: "list only the events of one entity, or of a pair, such as 17 42",
		Change: func(text string) { t.entity = text },
	}.Draw(f.Context, row.CutRight(min(row.Width(), 170)))
}

func (s *logState) drawEvents(f *dock.Frame, r display.Rect) {
	t, snap := &s.events, f.Scene.Snapshot
	rows := t.rows.value.rows
	if len(rows) == 0 {
		drawMessage(f, r.Inset(margin), textfmt.Either(t.rows.ready, "No event matches these filters.", "Reading the events…"))
		return
	}
	if now := [2]int{snap.Step, t.version}; now != t.followed { // scrolling changes nothing but the picture
		t.followed = now
		latest := sort.Search(len(rows), func(i int) bool { return rows[i].tick > snap.Tick }) - 1
		if picked, ok := t.table.Selected(); !ok || picked >= len(rows) || rows[picked].tick != snap.Tick {
			t.table.Select(max(latest, 0))
		}
	}
	t.table.Draw(f.Context, r, widget.TableData{
		Rows: len(rows), Version: t.version,
		Columns: []widget.Column{
			timeColumn(f, textfmt.Either(snap.HasClock(), "time", "tick"), func(i int) world.Tick { return rows[i].tick }),
			{Title: "event", Width: 76, Text: func(i int) string { return eventKinds[rows[i].Kind] }},
			{Title: "observer", Text: func(i int) string { return rows[i].Observer }, Compare: func(a, b int) int { return compareIDs(rows[a].Observer, rows[b].Observer) }},
			{Title: "subject", Text: func(i int) string { return rows[i].Subject }, Compare: func(a, b int) int { return compareIDs(rows[a].Subject, rows[b].Subject) }},
			{Title: "line", Width: r.Width() / 3, Text: func(i int) string { return place(rows[i].File, rows[i].Line) }, Compare: func(a, b int) int { return rows[a].Line - rows[b].Line }},
		},
		Pick: func(i int) {
			s.w.JumpTo(view.JumpTo{Tick: rows[i].tick, Observer: rows[i].Observer, Subject: rows[i].Subject})
			s.pair.selected = selectedPair(s.w) // so that the table stays open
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
