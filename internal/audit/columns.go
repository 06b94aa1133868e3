package audit

import (
	"fmt"
	"maps"
	"slices"

	"aoiviz/engine"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
)

// Columns returns the latest value that an entity's rows gave for a column, or "".
type Columns func(id, column string) string

// Column is a column of a log that a Rule reads.
type Column struct {
	Name    string
	NamedAt string // where the user named it, for an error message
}

// columnValues holds the latest values of the columns that a Rule reads.
type columnValues struct {
	wanted []Column
	values map[[2]string]string // by id and column
	inLog  map[string]bool      // the name of every column that has had a value
}

func newColumnValues(rule Rule) columnValues {
	return columnValues{rule.Traits().Columns, map[[2]string]string{}, map[string]bool{}}
}

func (c *columnValues) get(id, column string) string { return c.values[[2]string{id, column}] }

func (c *columnValues) read(log document.EventLog, step int) {
	source, ok := log.(document.ColumnLog)
	if !ok || len(c.wanted) == 0 {
		return
	}
	for _, change := range source.ColumnChanges(step) {
		c.inLog[change.Column] = true
		if slices.ContainsFunc(c.wanted, func(w Column) bool { return w.Name == change.Column }) {
			c.values[[2]string{change.Entity, change.Column}] = change.Value
		}
	}
}

func (c *columnValues) clone() columnValues {
	return columnValues{c.wanted, maps.Clone(c.values), maps.Clone(c.inLog)}
}

// CheckColumns returns an error if the rule reads a column that has had no value so far.
func (a *Auditor) CheckColumns() error {
	for _, w := range a.columns.wanted {
		if !a.columns.inLog[w.Name] {
			known := append(slices.Sorted(maps.Keys(a.columns.inLog)), builtInFields...)
			return fmt.Errorf("%s: no entity has a value in a column named %s; %s", w.NamedAt, textio.Quote(w.Name), textio.Suggest(w.Name, known))
		}
	}
	return nil
}

// LogRule is a Rule that follows the steps of a log, for a caller that judges single pairs.
type LogRule struct {
	Rule
	log     document.EventLog
	columns columnValues
}

// NewLogRule returns the Rule that the settings select, before the first step of a log.
func NewLogRule(s settings.Settings, log document.EventLog) *LogRule {
	rule := NewRule(s)
	return &LogRule{rule, log, newColumnValues(rule)}
}

// Step prepares the Rule for the pairs of the next step.
func (r *LogRule) Step(f *engine.Frame, step int) {
	r.columns.read(r.log, step)
	r.BeginTick(f.World, r.columns.get)
}
