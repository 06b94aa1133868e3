package role

import (
	"strings"

	"aoiviz/internal/document"
)

// PreviewRows is how many rows a preview has.
const PreviewRows = 8

// NewPreview returns the first rows of some columns, with their roles.
func NewPreview(columns []*column) *document.Preview {
	p := &document.Preview{Roles: AllNames()}
	for i, c := range columns {
		p.Columns = append(p.Columns, document.PreviewColumn{Name: c.String(), Role: Of(c).String()})
		for row, value := range c.Sample[:min(len(c.Sample), PreviewRows)] {
			if row == len(p.Rows) {
				p.Rows = append(p.Rows, make([]string, len(columns)))
			}
			p.Rows[row][i] = strings.Clone(value)
		}
	}
	return p
}
