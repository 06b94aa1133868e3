package server

import (
	"cmp"
	"context"
	"image/color"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/oracle"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
)

// entityRow is one id of a log.
type entityRow struct {
	id               string
	firstStep        int
	events, findings int // in which it is the observer or the subject
}

// listEntities returns every id of a log. The ids with the most failing findings come first.
func listEntities(ctx context.Context, doc *document.Document, findings []*oracle.Finding) (rows []entityRow) {
	log, _ := doc.EventLog()
	indexes := map[string]int{}
	row := func(id string, step int) *entityRow {
		i, ok := indexes[id]
		if !ok {
			i, rows = len(rows), append(rows, entityRow{id: id, firstStep: step})
			indexes[id] = i
		}
		return &rows[i]
	}
	for step, steps := 0, doc.Steps(); step < steps && ctx.Err() == nil; step++ {
		for _, c := range doc.Commands(step) {
			row(c.Entity(), step)
		}
		for _, e := range log.Events(step) {
			row(e.Observer, step).events++
			row(e.Subject, step).events++
		}
	}
	for _, f := range findings {
		if !f.Tolerated {
			row(f.Observer, 0).findings++
			row(f.Subject, 0).findings++
		}
	}
	rows = slices.DeleteFunc(rows, func(r entityRow) bool { return r.id == "" }) // a spawn has no observer
	slices.SortFunc(rows, func(a, b entityRow) int { return cmp.Or(b.findings-a.findings, compareIDs(a.id, b.id)) })
	return rows
}

func (s *logState) drawEntities(f *dock.Frame, r display.Rect) {
	if !s.hasAudit(f, r) {
		return
	}
	rows, selection := s.audit.value.entities, s.w.Selection()
	focus := selection.Focus()
	drawMessage(f, r.CutBottom(2*lineHeight), "Click to select an entity. Ctrl-click to pair it with the observer.")
	s.entities.Draw(f.Context, r, widget.TableData{
		Rows: len(rows), Version: s.audit.value.serial, Search: "search by id",
		Columns: []widget.Column{
			{Title: "id", Text: func(i int) string { return rows[i].id }, Compare: func(a, b int) int { return compareIDs(rows[a].id, rows[b].id) }},
			unsearched(countColumn("events", 60, func(i int) int { return rows[i].events })),
			unsearched(countColumn("findings", 64, func(i int) int { return rows[i].findings })),
		},
		Pick: func(i int) {
			if f.Input().Control {
				selection.SetSubject(rows[i].id)
			} else {
				s.w.ShowEntity(rows[i].id, rows[i].firstStep)
			}
		},
		Menu: func(i int) []widget.Action {
			return []widget.Action{
				{Label: "Pair with the observer", Do: func() { selection.SetSubject(rows[i].id) }},
				{Label: "List its events", Do: func() { s.events.entity = rows[i].id }},
			}
		},
		Selected: func(i int) bool { return rows[i].id == focus.Observer || rows[i].id == focus.Subject },
		Ink: func(i int) color.NRGBA {
			if rows[i].findings > 0 {
				return assets.Finding
			}
			return assets.Text
		},
	})
}

func unsearched(c widget.Column) widget.Column {
	c.Unsearched = true
	return c
}
