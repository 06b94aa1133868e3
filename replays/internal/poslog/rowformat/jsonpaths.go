package rowformat

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Keys beyond these limits are ignored, so that a log that uses ids as keys cannot exhaust memory.
const (
	maxKeys  = 1000 // for each path
	maxDepth = 16
)

// jsonDecoder flattens JSON objects into records, for both JSON formats. Its columns
// are paths: pos.x in an object, pos.0 in a list of values, and units[].x in a list
// of objects.
type jsonDecoder struct {
	in *input
	// next returns the next JSON value, or a line that should have been JSON. It reports
	// false at the end of the file, or if in.err is set.
	next    func() (line, bool)
	sampled []line // consumed while sampling, and not yet passed to the sink
	root    jsonPath
	cols    []*Column

	sink    Sink     // nil while sampling
	records []Record // one for each level of nested lists
}

// jsonPath is a node in the tree of all keys seen so far.
type jsonPath struct {
	name     string
	column   *Column // nil until a scalar value is seen at this path
	isList   bool    // see Options.IsListColumn
	children map[string]*jsonPath
}

// jsonList is a list of objects, or an empty list.
type jsonList struct {
	path  *jsonPath
	items gjson.Result
}

func newJSONDecoder(in *input, next func() (line, bool)) (decoder, error) {
	j := &jsonDecoder{in: in, next: next}
	j.allocateRecords(1)
	for size := 0; len(j.sampled) < sampleLines && size < sampleBytes && (len(in.queue) > 0 || in.ready()); {
		l, ok := next()
		if !ok {
			break
		}
		j.sampled, size = append(j.sampled, l), size+len(l.text)
		if object, ok := findObject(l.text); ok {
			if j.cols == nil {
				in.columnsLine = l.number
			}
			_ = j.flatten(l.number, &j.root, gjson.Parse(object), 0) // only a sink returns errors
		}
	}
	switch {
	case j.cols != nil:
		return j, nil
	case in.err != nil:
		return nil, in.err
	}
	return nil, in.place(in.columnsLine).Errorf("%w", ErrUnknownFormat)
}

func (j *jsonDecoder) allocateRecords(slots int) {
	j.records = make([]Record, maxDepth+2)
	for depth := range j.records {
		j.records[depth] = make(Record, slots)
	}
}

func (j *jsonDecoder) columns() []*Column { return j.cols }

func (j *jsonDecoder) read(sink Sink, slots int) error {
	j.sink = sink
	j.allocateRecords(slots)
	for _, l := range j.sampled {
		if err := j.readLine(l); err != nil {
			return err
		}
	}
	j.sampled = nil
	for l, ok := j.next(); ok; l, ok = j.next() {
		if err := j.readLine(l); err != nil {
			return err
		}
	}
	return j.in.err
}

func (j *jsonDecoder) readLine(l line) error {
	object, ok := findObject(l.text)
	if !ok {
		j.sink.Skip(l.number, "not a JSON object")
		return nil
	}
	return j.flatten(l.number, &j.root, gjson.Parse(object), 0)
}

// flatten passes an object to the sink as one record. If the object has row lists, it
// passes one record for each item instead. An item inherits the values from outside
// its list, such as the tick.
func (j *jsonDecoder) flatten(line int, path *jsonPath, object gjson.Result, depth int) error {
	rec := j.records[depth]
	if depth == 0 {
		clear(rec)
	} else {
		copy(rec, j.records[depth-1])
	}
	known := len(j.cols)
	lists := j.fill(rec, path, object, depth, nil)
	if j.sink != nil && len(j.cols) > known {
		j.sink.BindColumns(j.cols[known:])
		j.fill(rec, path, object, depth, nil) // again, with the new bindings
	}

	hasRowList := false
	for _, list := range lists {
		if j.sink != nil && !j.sink.IsRowList(list.path.name) {
			continue
		}
		hasRowList = true
		if j.sink != nil && !list.items.Get("0").Exists() {
			if err := j.sink.AddEmptyList(line, rec); err != nil {
				return err
			}
		}
		if err := j.flattenItems(line, list, depth+1); err != nil {
			return err
		}
	}
	if hasRowList || j.sink == nil {
		return nil
	}
	return j.sink.Add(line, rec)
}

func (j *jsonDecoder) flattenItems(line int, list jsonList, depth int) error {
	for _, item := range list.items.ForEach {
		if err := j.flatten(line, list.path, item, depth); err != nil {
			return err
		}
	}
	return nil
}

// fill stores the scalar values under v in rec. It does not enter lists of objects,
// but appends them to lists, and returns the result.
func (j *jsonDecoder) fill(rec Record, path *jsonPath, v gjson.Result, depth int, lists []jsonList) []jsonList {
	switch {
	case path == nil || depth > maxDepth:
	case v.Type == gjson.Null:
		if c := path.column; c != nil && c.Nulls == NullIsBlank {
			rec[c.Slot] = Blank
		}
	case v.IsObject():
		for key, member := range v.ForEach {
			lists = j.fill(rec, j.child(path, key.Str), member, depth+1, lists)
		}
	case v.IsArray() && path.isList && !v.Get("0").IsObject():
		rec.set(j.columnAt(path, v.Raw).Binding, v.Raw)
	case v.IsArray():
		if first := v.Get("0"); first.IsObject() || !first.Exists() {
			if items := j.child(path, "[]"); items != nil {
				lists = append(lists, jsonList{items, v})
			}
			break
		}
		for i, item := range v.Array() {
			lists = j.fill(rec, j.child(path, strconv.Itoa(i)), item, depth+1, lists)
		}
	default:
		text := v.Raw // not the parsed float, so that a 64-bit id stays exact
		if v.Type == gjson.String {
			text = strings.TrimSpace(v.Str)
		}
		rec.set(j.columnAt(path, text).Binding, text)
	}
	return lists
}

// child returns the node for a key, and creates the node if necessary. It returns nil
// if the key is ignored. An empty key is ignored, because a column with no name means
// a table with no header.
func (j *jsonDecoder) child(p *jsonPath, key string) *jsonPath {
	c, ok := p.children[key]
	if ok || key == "" || len(p.children) >= maxKeys {
		return c
	}
	c = &jsonPath{name: p.name + "." + key}
	if p.name == "" || key == "[]" {
		c.name = strings.Clone(p.name + key)
	}
	c.isList = j.in.IsListColumn(c.name)
	if p.children == nil {
		p.children = map[string]*jsonPath{}
	}
	p.children[strings.Clone(key)] = c
	return c
}

// columnAt returns the column of a path, and creates the column if necessary. The value
// is added to the column's sample while sampling, or if the column is new.
func (j *jsonDecoder) columnAt(path *jsonPath, value string) *Column {
	isNew := path.column == nil
	if isNew {
		path.column = &Column{Name: path.name, Number: len(j.cols) + 1}
		j.cols = append(j.cols, path.column)
	}
	if isNew || j.sink == nil {
		path.column.Sample = append(path.column.Sample, value)
	}
	return path.column
}
