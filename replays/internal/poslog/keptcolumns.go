package poslog

import (
	"strings"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowformat"
	"aoiviz/replays/internal/poslog/rowspool"
	"aoiviz/replays/internal/varint"
)

// maxKeptColumns is how many columns with no role a file may give to a [document.ColumnLog].
// In a record, their slots follow those of the roles.
const maxKeptColumns = 256

// keptColumn is a column whose values go to a [document.ColumnLog].
type keptColumn struct {
	*column
	name int32 // an index into logState.columnNames
}

// recordSlots returns the length of a record.
func (p *rowParser) recordSlots() int {
	if p.settings.Log.KeepColumns {
		return len(role.Names) + maxKeptColumns
	}
	return len(role.Names)
}

// keepColumns lists the columns to keep, and gives a slot to each one that has no role.
func (p *rowParser) keepColumns() {
	if !p.settings.Log.KeepColumns {
		return
	}
	p.kept = p.kept[:0]
	for _, c := range p.file.Columns() {
		if c.Slot == 0 && p.keptSlots < maxKeptColumns {
			c.Binding = rowformat.Binding{Slot: len(role.Names) + p.keptSlots, IsExtra: true}
			p.keptSlots++
		}
		if r := role.Of(c); c.Slot != 0 && (r < role.ID || r > role.Position) && r != role.Sees {
			p.kept = append(p.kept, keptColumn{c, p.columnNames.intern(strings.TrimPrefix(c.String(), c.List()))})
		}
	}
}

// packColumns returns the values of an entity's record, for row.payload.
func (p *rowParser) packColumns(rec record) string {
	p.packBuffer = p.packBuffer[:0]
	for _, c := range p.kept {
		text := rec[c.Slot]
		switch {
		case text == "":
			continue
		case text != rowformat.Blank:
		case p.rowValues[role.Of(c.column).PropertyIndex()].given:
			text = ""
		default: // resolveBlanks has decided that this blank means "unchanged"
			continue
		}
		p.packBuffer.Uint(int(c.name))
		rowspool.AppendText(&p.packBuffer, text)
	}
	return string(p.packBuffer)
}

// emitColumnChanges emits the values of a row that differ from the entity's earlier values.
func (b *commandBuilder) emitColumnChanges(e *entity, r *row) {
	out := &b.sections[columnSection]
	for packed := (&varint.Reader{Rest: []byte(r.Payload)}); len(packed.Rest) > 0; {
		name, value := packed.Uint(), rowspool.ReadText(packed)
		if missing := name + 1 - len(e.columns); missing > 0 {
			e.columns = append(e.columns, make([]string, missing)...)
		}
		if e.columns[name] != string(value) {
			e.columns[name] = string(value)
			out.Uint(int(r.ID))
			out.Uint(name)
			rowspool.AppendText(out, e.columns[name])
		}
	}
}

// ColumnChanges implements [document.ColumnLog].
func (l *Log) ColumnChanges(step int) (changes []document.ColumnChange) {
	for r, t := l.unpack(step, columnSection); len(r.Rest) > 0; {
		changes = append(changes, document.ColumnChange{Entity: t.ids[r.Uint()], Column: t.columnNames[r.Uint()], Value: string(rowspool.ReadText(r))})
	}
	return changes
}
