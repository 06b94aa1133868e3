package yamlx

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/internal/textio"
)

// Value is one node of a document.
type Value struct {
	doc  *document
	node *yaml.Node
	key  string // the nearest key above, for messages
}

func (v Value) at(n *yaml.Node, key string) Value {
	return Value{doc: v.doc, node: resolveAlias(n), key: key}
}

// NodeID identifies a node in memory, for use as the key of a cache.
type NodeID struct{ node *yaml.Node }

// ID returns the identity of v's node.
func (v Value) ID() NodeID { return NodeID{v.node} }

// Place returns where v was written.
func (v Value) Place() textio.Place { return textio.Place{File: v.doc.file, Line: v.node.Line} }

// Err returns the document's first error.
func (v Value) Err() error { return v.doc.err }

// Fail records an error at v, unless the document already has one. The format is that of [fmt.Errorf].
func (v Value) Fail(format string, args ...any) {
	if v.doc.err != nil {
		return
	}
	cause := fmt.Errorf(format, args...)
	if v.key != "" {
		cause = fmt.Errorf("%s: %w", v.key, cause)
	}
	v.doc.err = v.Place().Errorf("%w", cause)
}

// Want records an error that says what was expected, and what v is instead.
func (v Value) Want(expected string) {
	found := textio.Quote(v.node.Value)
	switch {
	case v.IsMap():
		found = "a mapping"
	case v.IsList():
		found = fmt.Sprintf("a list of %d", len(v.node.Content))
	case v.IsNull():
		found = "nothing"
	}
	v.Fail("expected %s, found %s", expected, found)
}

// IsMap reports whether v is a mapping.
func (v Value) IsMap() bool { return v.node.Kind == yaml.MappingNode }

// IsList reports whether v is a sequence.
func (v Value) IsList() bool { return v.node.Kind == yaml.SequenceNode }

// IsNull reports whether v was left empty.
func (v Value) IsNull() bool { return isNull(v.node) }

// List returns the items of a sequence. An empty value has none.
func (v Value) List() []Value {
	if !v.IsList() {
		if !v.IsNull() {
			v.Want("a list")
		}
		return nil
	}
	items := make([]Value, len(v.node.Content))
	for i, n := range v.node.Content {
		items[i] = v.at(n, v.key)
	}
	return items
}

// OneOrMany returns the items of a sequence, or else v as the only item.
func (v Value) OneOrMany() []Value {
	if v.IsList() {
		return v.List()
	}
	return []Value{v}
}

// Entries yields the keys and values of a mapping in order, then those merged in with "<<".
// An empty value has none.
func (v Value) Entries() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for _, e := range v.entries() {
			if v.Err() != nil || !yield(v.at(e.key, v.key), v.at(e.value, resolveAlias(e.key).Value)) {
				return
			}
		}
	}
}

type entry struct{ key, value *yaml.Node }

func (v Value) entries() []entry {
	if !v.IsMap() {
		if !v.IsNull() {
			v.Want("keys and values")
		}
		return nil
	}
	own, merged := make([]entry, 0, len(v.node.Content)/2), []entry(nil)
	lines := map[string]int{}
	for i := 0; i+1 < len(v.node.Content); i += 2 {
		key, value := v.node.Content[i], v.at(v.node.Content[i+1], v.key)
		switch first, repeated := lines[key.Value]; {
		case repeated:
			v.at(key, v.key).Fail("%s is given twice; it is also on line %d", textio.Quote(key.Value), first)
		case key.Tag != "!!merge":
			own, lines[key.Value] = append(own, entry{key, v.node.Content[i+1]}), key.Line
		case value.IsList():
			for _, item := range value.List() {
				merged = append(merged, item.entries()...)
			}
		default:
			merged = append(merged, value.entries()...)
		}
	}
	for _, e := range merged {
		if _, overridden := lines[e.key.Value]; !overridden {
			own, lines[e.key.Value] = append(own, e), e.key.Line
		}
	}
	return own
}

// Fields says how to read each key of a mapping.
type Fields map[string]func(Value)

// Read passes each entry of a mapping to its field, and fails on any other key.
// A key with an empty value counts as absent.
func (v Value) Read(fields Fields) {
	for key, value := range v.Entries() {
		switch read, ok := fields[key.Text()]; {
		case !ok:
			key.Fail("%w", &UnknownKeyError{Key: key.Text(), Known: slices.Sorted(maps.Keys(fields))})
		case !value.IsNull():
			read(value)
		}
	}
}

// UnknownKeyError is the error of a key that a mapping does not accept.
type UnknownKeyError struct {
	Key   string
	Known []string // the keys that the mapping accepts, sorted
}

func (e *UnknownKeyError) Error() string {
	return fmt.Sprintf("unknown key %s; %s", textio.Quote(e.Key), e.advice())
}

// usualMistakes maps a key that people often guess to the key that they mean.
var usualMistakes = map[string]string{"pos": "at", "position": "at", "x": "at", "y": "at", "radius": "shape", "size": "shape", "name": "id"}

func (e *UnknownKeyError) advice() string {
	if key, _, joined := strings.Cut(e.Key, ":"); joined && slices.Contains(e.Known, key) {
		return "put a space after the colon"
	}
	if key, ok := usualMistakes[e.Key]; ok && slices.Contains(e.Known, key) {
		return textio.Suggest(key, []string{key})
	}
	return textio.Suggest(e.Key, e.Known)
}

// Text returns a scalar as it was written, so that an id such as 007 keeps its zeros.
func (v Value) Text() string {
	if v.node.Kind != yaml.ScalarNode {
		v.Want("a single value")
	}
	return v.node.Value
}

// Number returns a finite number.
func (v Value) Number() float64 {
	n, err := strconv.ParseFloat(textio.Decimal(strings.TrimSpace(v.node.Value)), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		v.Want("a finite number")
		return 0
	}
	return n
}

// Int returns a whole number from minimum to maximum.
func (v Value) Int(minimum, maximum int) int {
	n := v.Number()
	if n != math.Trunc(n) || n < float64(minimum) || n > float64(maximum) {
		v.Want(fmt.Sprintf("a whole number from %d to %d", minimum, maximum))
		return minimum
	}
	return int(n)
}

// Bool returns true or false.
func (v Value) Bool() bool {
	b, ok := textio.Bool(v.node.Value)
	if !ok {
		v.Want("true or false")
	}
	return b
}
