package poslog

import (
	"slices"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/rowkind"
)

// newFileBit marks a packed row whose file differs from that of the previous row.
const newFileBit = 1 << 4

// indexRow records where a row came from. Each row stores its line as a difference from
// the previous row of the tick.
func (b *commandBuilder) indexRow(r *row) {
	out := &b.sections[rowSection]
	if len(*out) == 0 {
		b.lastFile, b.lastLine = 0, 0
	}
	if r.File == b.lastFile {
		out.Uint(int(r.Kind))
	} else {
		out.Uint(int(r.Kind) | newFileBit)
		out.Uint(int(r.File))
	}
	out.Int(int64(r.Line - b.lastLine))
	if out.Uint(int(r.ID)); r.Kind.IsPair() {
		out.Uint(int(r.Detail))
	}
	b.lastFile, b.lastLine = r.File, r.Line
}

// Rows implements [document.RawLog].
func (l *Log) Rows(q document.RowQuery) (rows []document.RawRow) {
	for step := min(q.Last, l.Len()-1); step >= max(q.First, 0); step-- {
		found, files := l.matchingRows(step, q)
		for _, r := range slices.Backward(found) {
			file, at := files[r.file], files[r.file].place(r.line)
			if rows = append(rows, document.RawRow{File: at.File, Line: at.Line, Text: file.line(r.line), Tick: l.Tick(step)}); len(rows) == q.Limit {
				slices.Reverse(rows)
				return rows
			}
		}
	}
	slices.Reverse(rows)
	return rows
}

type rowPlace struct{ file, line int }

// matchingRows returns the lines of a step that match a query. One line may have several rows.
func (l *Log) matchingRows(step int, q document.RowQuery) (found []rowPlace, files []logFile) {
	r, t := l.unpack(step, rowSection)
	for at := (rowPlace{}); len(r.Rest) > 0; {
		header := r.Uint()
		if header&newFileBit != 0 {
			at.file = r.Uint()
		}
		at.line += int(r.Int())
		var matches bool
		if kind, id := rowkind.Kind(header&^newFileBit), t.ids[r.Uint()]; kind.IsPair() {
			observer := t.ids[r.Uint()]
			matches = (q.Observer == "" || q.Observer == observer) && (q.Subject == "" || q.Subject == id)
		} else {
			matches = (id == q.Observer || id == q.Subject && kind != rowkind.Sees) && (!q.SkipMoves || kind != rowkind.Move && kind != rowkind.Sees)
		}
		if matches && (found == nil || found[len(found)-1] != at) {
			found = append(found, at)
		}
	}
	return found, t.files
}
