package poslog

import (
	"cmp"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/poslog/templates"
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

// Templates implements [document.PatternLog].
func (l *Log) Templates() (all *document.Templates) {
	l.mu.RLock()
	files := l.tables.files
	l.mu.RUnlock()
	for _, f := range files {
		if f.patternLines != nil {
			all = cmp.Or(all, &document.Templates{Roles: allRoleNames()})
			all.Add(templates.Mine(f.patternLines))
		}
	}
	return all
}
