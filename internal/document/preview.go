package document

import (
	"fmt"
	"slices"
	"strings"
)

// NoColumn stands in the columns setting for a role that no column has, as in "z=none".
const NoColumn = "none"

// Preview is the start of a log, as a table from which the user picks columns.
type Preview struct {
	Columns []PreviewColumn
	Rows    [][]string // for JSON, each column's first values, whichever rows they were in
	Roles   []string   // the roles that a column can be given
}

// PreviewColumn is a column, and the role that it was given, or "".
type PreviewColumn struct{ Name, Role string }

// AmbiguousColumnsError is the error of a log that can be read only after the user
// says which column is which.
type AmbiguousColumnsError struct {
	Preview *Preview
	Err     error
}

func (e *AmbiguousColumnsError) Error() string { return e.Err.Error() }
func (e *AmbiguousColumnsError) Unwrap() error { return e.Err }

// Mapping writes the columns' roles in the form that --columns takes. A role that
// a column had in the earlier Preview, and that no column has now, is written as
// [NoColumn]. Otherwise that column would get the role back by its name.
func (p *Preview) Mapping(earlier *Preview) string {
	var parts []string
	for _, role := range earlier.Roles {
		has := func(c PreviewColumn) bool { return c.Role == role }
		i := slices.IndexFunc(p.Columns, has)
		switch {
		case i < 0 && slices.ContainsFunc(earlier.Columns, has):
			parts = append(parts, role+"="+NoColumn)
		case i < 0:
		case strings.Contains(p.Columns[i].Name, ",") || slices.IndexFunc(p.Columns, func(c PreviewColumn) bool { return c.Name == p.Columns[i].Name }) != i:
			parts = append(parts, fmt.Sprint(role, "=", i+1))
		default:
			parts = append(parts, role+"="+p.Columns[i].Name)
		}
	}
	return strings.Join(parts, ",")
}
