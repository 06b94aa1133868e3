package poslog

import (
	"strings"

	"aoiviz/internal/document"
)

const previewRows = 8

func newPreview(columns []*column) *document.Preview {
	p := &document.Preview{Roles: allRoleNames()}
	for i, c := range columns {
		p.Columns = append(p.Columns, document.PreviewColumn{Name: c.String(), Role: roleOf(c).String()})
		for row, value := range c.Sample[:min(len(c.Sample), previewRows)] {
			if row == len(p.Rows) {
				p.Rows = append(p.Rows, make([]string, len(columns)))
			}
			p.Rows[row][i] = strings.Clone(value)
		}
	}
	return p
}
