package serverproc

import (
	"bytes"
	"slices"

	"github.com/tidwall/gjson"

	"aoiviz/internal/document"
)

// columnTracker gives a scenario the columns that a log of its moves would have, for the
// user's own expressions. It holds the latest value by id and column.
type columnTracker map[[2]string]string

var notColumns = []string{"tick", "event", "id", "x", "y", "z"}

// changes returns the values in a tick's rows that differ from the earlier values. A nil columnTracker has none.
func (c columnTracker) changes(rows []byte) (changes []document.ColumnChange) {
	if c == nil {
		return nil
	}
	for line := range bytes.Lines(rows) {
		row := gjson.ParseBytes(line)
		id := row.Get("id").Str
		for column, value := range row.ForEach {
			if key := [2]string{id, column.Str}; !slices.Contains(notColumns, column.Str) && c[key] != value.String() {
				c[key] = value.String()
				changes = append(changes, document.ColumnChange{Entity: id, Column: column.Str, Value: c[key]})
			}
		}
	}
	return changes
}
