package poslog

import (
	"fmt"
	"slices"
	"strings"
)

const previewRows = 8

// Preview is the start of a log, as a table for someone to pick columns from.
type Preview struct {
	Columns []PreviewColumn
	Rows    [][]string // in JSON, each column's first values, whichever rows they were in
}

// PreviewColumn is a column, and the role that it was given, or "".
type PreviewColumn struct{ Name, Role string }

// Unclear is the error of a log that needs choices.
type Unclear struct {
	Preview *Preview
	error
}

// Roles returns what a column can be.
func Roles() []string { return slices.Clone(roleNames[1:]) }

func newPreview(columns []*column) *Preview {
	p := &Preview{}
	for i, c := range columns {
		p.Columns = append(p.Columns, PreviewColumn{c.String(), c.role.String()})
		for row, value := range c.sample[:min(len(c.sample), previewRows)] {
			if row == len(p.Rows) {
				p.Rows = append(p.Rows, make([]string, len(columns)))
			}
			p.Rows[row][i] = strings.Clone(value)
		}
	}
	return p
}

// Mapping writes the columns' roles as --columns takes them. A role that was had
// is said to be none, or else its column would get it back by name.
func (p *Preview) Mapping(was *Preview) string {
	var parts []string
	for _, role := range Roles() {
		has := func(c PreviewColumn) bool { return c.Role == role }
		i := slices.IndexFunc(p.Columns, has)
		switch {
		case i < 0 && slices.ContainsFunc(was.Columns, has):
			parts = append(parts, role+"="+noColumn)
		case i < 0:
		case strings.Contains(p.Columns[i].Name, ",") || slices.IndexFunc(p.Columns, func(c PreviewColumn) bool { return c.Name == p.Columns[i].Name }) != i:
			parts = append(parts, fmt.Sprint(role, "=", i+1))
		default:
			parts = append(parts, role+"="+p.Columns[i].Name)
		}
	}
	return strings.Join(parts, ",")
}
