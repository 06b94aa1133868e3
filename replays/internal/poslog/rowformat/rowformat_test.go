package rowformat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/textio"
)

// recorder is a Sink that writes down each call. It binds each column to the slot of its number.
type recorder struct {
	nulls NullPolicy
	calls []string
}

func (r *recorder) note(line int, text string) error {
	r.calls = append(r.calls, fmt.Sprint(line, ":", strings.ReplaceAll(text, Blank, "<blank>")))
	return nil
}

func (r *recorder) Add(line int, rec Record) error { return r.note(line, strings.Join(rec[1:], ",")) }
func (r *recorder) Skip(line int, cause string)    { _ = r.note(line, cause) }
func (r *recorder) Unused(line int, _ string)      { _ = r.note(line, "unused") }
func (r *recorder) RepeatedHeader(line int)        { _ = r.note(line, "header") }
func (r *recorder) IsRowList(path string) bool     { return path == "u[]" }

func (r *recorder) AddEmptyList(line int, rec Record) error { return r.note(line, "empty "+rec[1]) }

func (r *recorder) BindColumns(added []*Column) {
	for _, c := range added {
		c.Binding = Binding{Slot: c.Number, Nulls: r.nulls}
	}
}

func TestFilesBecomeColumnsAndRecords(t *testing.T) {
	const nulls = "a,b,c\n1,2,NA\n1,2,-\n1,2,\n"
	for _, c := range []struct {
		text           string
		nulls          NullPolicy
		columns, calls string
	}{
		{"a,b,c\n1,2,3\n4,5\na,b,c\n#6,7,8\n1,2,3\n", NullIsAbsent, "[a b c]", "2:1,2,3 3:4,5, 4:header 5:commented out 6:1,2,3"},
		{"1 2 3\n", NullIsAbsent, "[1 2 3]", "1:1,2,3"},
		{nulls, NullIsAbsent, "[a b c]", "2:1,2, 3:1,2, 4:1,2,"},
		{nulls, NullIsBlank, "[a b c]", "2:1,2,<blank> 3:1,2,<blank> 4:1,2,<blank>"},
		{nulls, DashIsAbsent, "[a b c]", "2:1,2,NA 3:1,2, 4:1,2,"},
		{nulls, NoNullMarker, "[a b c]", "2:1,2,NA 3:1,2,- 4:1,2,"},
		{`{"a":1,"p":[2,3]}` + "\noops\n" + `{"a":null}`, NullIsBlank, "[a p.0 p.1]", "1:1,2,3 2:not a JSON object 3:<blank>,,"},
		{`[{"t":1,"u":[{"x":2,"y":3},{"x":4}]},` + "\n" + `{"t":5,"u":[]}]`, NullIsAbsent, "[t u[].x u[].y]", "1:1,2,3 1:1,4, 2:empty 5"},
	} {
		text, err := textio.NewText(strings.NewReader(c.text))
		if err != nil {
			t.Fatal(err)
		}
		never := func(string) bool { return false }
		file, err := Open("file", text, Options{IsColumnName: never, IsPairEvent: never, IsEvent: never, IsListColumn: never})
		if err != nil {
			t.Fatal(err)
		}
		sink := &recorder{nulls: c.nulls}
		sink.BindColumns(file.Columns())
		err = file.Read(sink, 4)
		if got := []string{fmt.Sprint(file.Columns()), strings.Join(sink.calls, " ")}; err != nil || !slices.Equal(got, []string{c.columns, c.calls}) {
			t.Errorf("%q:\n got %q, %v\nwant %q %q", c.text, got, err, c.columns, c.calls)
		}
	}
}
