// Package rowformat reads a log file as named columns and records of text. It
// hides the file's format, and knows nothing of what the columns mean.
//
// Reading has three steps:
//
//  1. [Open] detects the format, and finds the columns in a sample from the start of the file.
//  2. The caller sets the [Binding] of each column that it needs.
//  3. [File.Read] passes every record to a [Sink].
//
// To add a format, write a file with a detect function and a decoder, and add a row
// to the formats table.
package rowformat

import (
	"slices"

	"aoiviz/internal/textio"
)

// format is one way in which a log can be written.
type format struct {
	// detect reports whether the input has this format. It may look ahead, but it consumes nothing.
	detect func(*input) bool
	// open finds the columns. It must keep any lines that it consumes, for decoder.read.
	open func(*input) (decoder, error)
	// sparse is copied to [File.Sparse].
	sparse bool
}

// formats is tried in order. The last row accepts every file.
var formats = []format{
	{detect: isJSONDocument, open: openJSONDocument, sparse: true},
	{detect: isJSONLines, open: openJSONLines, sparse: true},
	{detect: func(*input) bool { return true }, open: openTable},
}

// decoder reads one file in one format.
type decoder interface {
	// columns returns the columns that have been found so far.
	columns() []*Column
	// read passes every record to the sink. Each record has that many slots.
	read(sink Sink, slots int) error
}

// Options has what a format needs to know from the caller.
type Options struct {
	// IsColumnName reports whether text is a usual name of a column, such as "pos_x".
	// It helps to find a table's header among title lines.
	IsColumnName func(text string) bool
	// IsPairEvent reports whether text names an Enter or a Leave. A line with such a
	// word counts as data, even though it has few numbers.
	IsPairEvent func(text string) bool
}

// Sink receives the content of a file.
type Sink interface {
	// Add receives a record, which is valid only during the call. An error stops the read.
	Add(line int, rec Record) error
	// Skip reports a line that is not a record.
	Skip(line int, cause string)
	// RepeatedHeader reports a second copy of the header, as in concatenated files.
	RepeatedHeader(line int)

	// BindColumns lets the Sink bind columns of a sparse file that were not in the sample.
	// It is called before the first record that has them. It may rebind older columns too.
	BindColumns(added []*Column)
	// IsRowList reports whether each item of a nested list is a record of its own.
	// The path of a list ends in "[]", as in "units[]".
	IsRowList(path string) bool
	// AddEmptyList is like Add, for a row list with no items. The record has only the
	// values from outside the list, such as the tick.
	AddEmptyList(line int, rec Record) error
}

// File is a log whose format and columns have been detected.
type File struct {
	// Sparse is true if each row names its own columns, as in JSON. Then a row can omit
	// a column, and new columns can appear after the sample.
	Sparse bool

	in      *input
	decoder decoder
}

// Open detects the format and the columns of a file. The name is for messages.
func Open(name string, text *textio.Text, options Options) (*File, error) {
	in := newInput(name, text, options)
	f := formats[slices.IndexFunc(formats, func(f format) bool { return f.detect(in) })]
	if in.err != nil && len(in.queue) < sampleLines {
		return nil, in.err
	}
	d, err := f.open(in)
	if err != nil {
		return nil, err
	}
	return &File{Sparse: f.sparse, in: in, decoder: d}, nil
}

// Columns returns the columns that have been found so far. There is at least one.
func (f *File) Columns() []*Column { return f.decoder.columns() }

// Read passes every record to the sink. Every [Binding.Slot] must be below slots.
func (f *File) Read(sink Sink, slots int) error { return f.decoder.read(sink, slots) }

// Place returns a line of the file, for a message. Line 0 is the file as a whole.
func (f *File) Place(line int) textio.Place { return f.in.place(line) }

// ColumnsPlace returns the line that names the columns: the header, or else the first row.
func (f *File) ColumnsPlace() textio.Place { return f.in.place(f.in.columnsLine) }

// FirstConvertedLine returns the first line so far that was not UTF-8, or 0.
func (f *File) FirstConvertedLine() int { return f.in.scanner.Converted }
