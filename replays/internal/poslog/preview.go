package poslog

import (
	"slices"
	"strings"

	"aoiviz/internal/document"
)

const previewRows = 8

func newPreview(columns []*column) *document.Preview {
	p := &document.Preview{Roles: slices.Clone(roleNames[1:])}
	for i, c := range columns {
		p.Columns = append(p.Columns, document.PreviewColumn{Name: c.String(), Role: c.role.String()})
		for row, value := range c.sample[:min(len(c.sample), previewRows)] {
			if row == len(p.Rows) {
				p.Rows = append(p.Rows, make([]string, len(columns)))
			}
			p.Rows[row][i] = strings.Clone(value)
		}
	}
	return p
}
