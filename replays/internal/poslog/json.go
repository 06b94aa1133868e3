package poslog

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/internal/document"
	"aoiviz/internal/textio"
)

// jsonLog is the format of JSON Lines and JSON arrays. Its columns are paths:
// pos.x in an object, pos.0 in a list of values, units[].x in a list of objects.
type jsonLog struct {
	lines   *lines
	next    objects
	sampled []line
	root    path
	cols    []*column
	mapping *mapping // nil while sampling
	wanted  record
}

// path is a node in the tree of all keys seen.
type path struct {
	name     string
	column   *column // if a plain value has been seen here
	children map[string]*path
}

// Keys past these are ignored, so that ids used as keys cannot fill memory.
const (
	maxKeys  = 1000
	maxDepth = 16
)

func newJSON(next objects, l *lines) (*jsonLog, error) {
	j := &jsonLog{lines: l, next: next}
	for size := 0; len(j.sampled) < sampleLines && size < sampleBytes && (len(l.queue) > 0 || l.ready()); {
		o, ok := next()
		if !ok {
			break
		}
		j.sampled, size = append(j.sampled, o), size+len(o.text)
		if text, ok := object(o.text); ok {
			if j.cols == nil {
				l.start = o.number
			}
			j.records(&j.root, gjson.Parse(text), record{}, 0, func(*record) {})
		}
	}
	if j.cols == nil && l.err == nil {
		l.err = textio.Place{File: l.file, Line: l.start}.Errorf("no row has a tick, an id, x and y")
	}
	if j.cols == nil {
		return nil, l.err
	}
	return j, nil
}

func (j *jsonLog) columns() []*column { return j.cols }

func (j *jsonLog) read(r *rows) (err error) {
	j.mapping, j.wanted = r.mapping, r.wanted
	each := func(o line) {
		text, ok := object(o.text)
		if !ok {
			r.skip(o.number, "not a JSON object")
			return
		}
		j.records(&j.root, gjson.Parse(text), record{}, 0, func(rec *record) {
			if err == nil {
				err = r.add(o.number, rec)
			}
		})
	}
	for _, o := range j.sampled {
		each(o)
	}
	for o, ok := j.next(); ok && err == nil; o, ok = j.next() {
		each(o)
	}
	if err := cmp.Or(err, j.lines.err); err != nil {
		return err
	}
	if err := j.mapping.unmet(j.cols, j.wanted); err != nil {
		return &document.AmbiguousColumnsError{Preview: r.preview, Err: textio.Place{File: j.lines.file, Line: j.lines.start}.Errorf("%w", err)}
	}
	return nil
}

type list struct {
	at    *path
	items gjson.Result
}

// records emits the record of an object, or else one for each entity in its
// lists. Those inherit what stands outside the list, such as the tick.
func (j *jsonLog) records(at *path, object gjson.Result, rec record, depth int, emit func(*record)) {
	var lists []list
	known := len(j.cols)
	if j.fill(at, object, &rec, &lists, depth); j.mapping != nil && len(j.cols) > known {
		// A late key may have given a role to one that was read before it.
		j.mapping.share(j.cols)
		lists = nil
		j.fill(at, object, &rec, &lists, depth)
	}
	listed := false
	for _, l := range lists {
		holds := func(r role) bool { return j.mapping[r] != nil && strings.HasPrefix(j.mapping[r].name, l.at.name) }
		if j.mapping != nil && !holds(roleID) && !holds(roleX) && !holds(roleSubject) && (!holds(roleEvent) || !j.mapping.framed()) {
			continue
		}
		listed = true
		if !l.items.Get("0").Exists() {
			empty := rec
			empty[roleEvent] = emptyFrame
			emit(&empty)
		}
		for _, item := range l.items.ForEach {
			j.records(l.at, item, rec, depth+1, emit)
		}
	}
	if !listed {
		emit(&rec)
	}
}

func (j *jsonLog) fill(at *path, v gjson.Result, rec *record, lists *[]list, depth int) {
	switch {
	case at == nil || depth > maxDepth:
	case v.Type == gjson.Null:
		if at.column != nil && at.column.role.isLabel() {
			rec[at.column.role] = emptied
		}
	case v.IsObject():
		for key, member := range v.ForEach {
			j.fill(at.child(key.Str), member, rec, lists, depth+1)
		}
	case v.IsArray():
		if first := v.Get("0"); first.IsObject() || !first.Exists() {
			if items := at.child("[]"); items != nil {
				*lists = append(*lists, list{items, v})
			}
			return
		}
		for i, item := range v.Array() {
			j.fill(at.child(strconv.Itoa(i)), item, rec, lists, depth+1)
		}
	default:
		text := v.Raw // so that a 64-bit id stays exact
		if v.Type == gjson.String {
			text = strings.TrimSpace(v.Str)
		}
		rec.set(j.columnAt(at, text).role, text)
	}
}

func (p *path) child(key string) *path {
	c, ok := p.children[key]
	if ok || key == "" || len(p.children) >= maxKeys { // a column with no name would be one of a headerless table
		return c
	}
	c = &path{name: p.name + "." + key}
	if p.name == "" || key == "[]" {
		c.name = strings.Clone(p.name + key)
	}
	if p.children == nil {
		p.children = map[string]*path{}
	}
	p.children[strings.Clone(key)] = c
	return c
}

// columnAt notes a value.
func (j *jsonLog) columnAt(at *path, text string) *column {
	late := at.column == nil && j.mapping != nil
	if at.column == nil {
		at.column = &column{name: at.name, number: len(j.cols) + 1}
		j.cols = append(j.cols, at.column)
	}
	c := at.column
	if j.mapping == nil || late {
		c.sample = append(c.sample, text)
	}
	if late {
		j.mapping.admit(c, j.wanted)
	}
	return c
}
