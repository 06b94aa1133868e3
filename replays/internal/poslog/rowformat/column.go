package rowformat

import (
	"slices"
	"strconv"
	"strings"
)

// Column is a field of a table, or a path in JSON such as pos.x or units[].id.
type Column struct {
	Name   string   // "" in a table with no header
	Number int      // counted from 1
	Sample []string // its values at the start of the file; a table has one for each row
	// SampleLines has the line of each value in the Sample. Only key=value pairs have it.
	SampleLines []int
	Binding
}

// Binding says where a column's values go in a [Record].
type Binding struct {
	Slot  int // the index in a Record; 0 means that the column is not used
	Nulls NullPolicy
	// In a text log, the value of a column with IsClock lasts for the lines that follow, and
	// the values of columns with IsExtra are not enough to make a line a record.
	IsClock, IsExtra bool
}

// NullPolicy says how to read a value that may stand for "no value".
type NullPolicy uint8

// The policies. In a table, a null is an empty field or a marker such as NA, NULL or "-".
const (
	NullIsAbsent NullPolicy = iota // a null is the same as a missing value
	NullIsBlank                    // a null or an empty string is stored as [Blank]
	DashIsAbsent                   // "-" is the only marker, so "None" can be a name
	NoNullMarker                   // every marker is ordinary text
)

// Blank is stored for a column that a row has, but has left empty. See [NullIsBlank].
const Blank = "\x00"

// Record is the text of one row, indexed by [Binding.Slot]. A missing value is "".
// The strings share memory with many lines, so clone any that you keep.
type Record []string

func (rec Record) set(b Binding, text string) {
	if text == "" && b.Nulls == NullIsBlank {
		text = Blank
	}
	rec[b.Slot] = text
}

// setField is like set, for a format in which a marker such as NA stands for a null.
func (rec Record) setField(b Binding, field string) {
	if b.Nulls != NoNullMarker && (b.Nulls != DashIsAbsent || field == "-") {
		field = dropNull(field)
	}
	rec.set(b, field)
}

// String returns the column's name, or its number if it has no name.
func (c *Column) String() string {
	if c.Name == "" {
		return strconv.Itoa(c.Number)
	}
	return c.Name
}

// Any reports whether match accepts any non-empty value of the sample.
func (c *Column) Any(match func(string) bool) bool {
	return slices.ContainsFunc(c.Sample, func(v string) bool { return v != "" && match(v) })
}

// IsEmpty reports whether the sample has no values.
func (c *Column) IsEmpty() bool { return !c.Any(func(string) bool { return true }) }

// List returns the column's path up to its innermost list: "units[]." for units[].pos.x.
// It returns "" for a column that is in no list.
func (c *Column) List() string {
	const mark = "[]."
	if i := strings.LastIndex(c.Name, mark); i >= 0 {
		return c.Name[:i+len(mark)]
	}
	return ""
}

// Key returns the part of the path after [Column.List]: "pos.x" for units[].pos.x.
func (c *Column) Key() string { return c.Name[len(c.List()):] }
