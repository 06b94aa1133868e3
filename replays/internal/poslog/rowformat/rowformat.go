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
	"errors"
	"io"
	"slices"

	"aoiviz/internal/settings"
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
	{detect: matchesPatterns, open: openPatterns, sparse: true},
	{detect: isKeyValue, open: openKeyValue, sparse: true},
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
	// IsEvent reports whether a word names any event.
	IsEvent func(word string) bool
	// IsListColumn reports whether a JSON list is one value, and not a column for each item.
	IsListColumn func(path string) bool

	Patterns []settings.Pattern
	// Copy, if set, receives all the text that is read.
	Copy io.Writer
	// SkipLongLines makes a line past the length limit a skipped line, and not an error.
	SkipLongLines bool
}

// Sink receives the content of a file.
type Sink interface {
	// Add receives a record, which is valid only during the call. An error stops the read.
	Add(line int, rec Record) error
	// Skip reports a line that is not a record.
	Skip(line int, cause string)
	// Unused reports a line of a text log that has no row. A text log often has many.
	Unused(line int, text string)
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

// ErrUnknownFormat is the error of text that is not a table, JSON or key=value pairs.
var ErrUnknownFormat = errors.New("no row has a tick, an id, x and y")

// Open detects the format and the columns of a file. The name is for messages. If the text
// can be read, Open returns a File even with an error, so that the caller can still use
// [File.UsePatterns] and [File.Lines].
func Open(name string, text *textio.Text, options Options) (*File, error) {
	in := newInput(name, text, options)
	f := formats[slices.IndexFunc(formats, func(f format) bool { return f.detect(in) })]
	if in.err != nil && len(in.queue) < sampleLines {
		return nil, in.err
	}
	d, err := f.open(in)
	return &File{Sparse: f.sparse, in: in, decoder: d}, err
}

// UsePatterns makes the File read its lines with the user's patterns, although no pattern
// matches the sample. A server may write thousands of other lines as it starts. It reports
// false if there are no patterns, or if the file is not read by lines.
func (f *File) UsePatterns() bool {
	if len(f.in.Patterns) == 0 || len(f.in.start) == 0 {
		return false
	}
	f.in.queue = f.in.start
	f.decoder, _ = openPatterns(f.in) // it cannot fail
	f.Sparse = true
	return true
}

// HasPatterns reports whether the columns are the groups of the user's patterns.
func (f *File) HasPatterns() bool {
	_, ok := f.decoder.(*patternDecoder)
	return ok
}

// HasProse reports whether the lines have words around their values. If such a file cannot
// be read, the remedy is a pattern, and not a choice of columns.
func (f *File) HasProse() bool { return f.in.hasProse }

// Lines yields the numbers and the text of the file's lines from the start, as patterns see them.
// It never waits for a live source. It consumes the lines, so the File cannot be read afterwards.
func (f *File) Lines(yield func(int, string) bool) {
	in := f.in
	for _, l := range in.start {
		if !yield(l.number, stripColours(l.text)) {
			return
		}
	}
	for in.start != nil && in.ready() {
		if l, ok := in.scan(); !ok || !yield(l.number, stripColours(l.text)) {
			return
		}
	}
}

// Columns returns the columns that have been found so far. There is at least one.
func (f *File) Columns() []*Column { return f.decoder.columns() }

// Read passes every record to the sink. Every [Binding.Slot] must be below slots.
func (f *File) Read(sink Sink, slots int) error {
	f.in.sink = sink
	for _, line := range f.in.longLines {
		sink.Skip(line, errLongLine.Error())
	}
	return f.decoder.read(sink, slots)
}

// Place returns a line of the file, for a message. Line 0 is the file as a whole.
func (f *File) Place(line int) textio.Place { return f.in.place(line) }

// ColumnsPlace returns the line that names the columns: the header, or else the first row.
func (f *File) ColumnsPlace() textio.Place { return f.in.place(f.in.columnsLine) }

// FirstConvertedLine returns the first line so far that was not UTF-8, or 0.
func (f *File) FirstConvertedLine() int {
	if f.in.scanner == nil {
		return 0
	}
	return f.in.scanner.Converted
}
