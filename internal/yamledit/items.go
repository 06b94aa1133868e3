package yamledit

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/engine/geom"
	"aoiviz/internal/textio"
)

// Section is one of a scenario's lists.
type Section string

// The sections, in the order in which they are added to a file.
const (
	Walls    Section = "walls"
	Blocks   Section = "blocks"
	Entities Section = "entities"
	Crowds   Section = "crowds"
	Script   Section = "script"
	Expect   Section = "expect"
)

var sections = []Section{Walls, Blocks, Entities, Crowds, Script, Expect}

// Ref identifies an item of a section. The zero Ref is the scenario as a whole.
type Ref struct {
	Section Section
	Index   int
}

// Item gives read access to a mapping. It is valid until the next edit. Its methods
// accept dotted keys, such as shape.radius.
type Item struct {
	Ref
	node *yaml.Node
}

// Len returns how many items a section has.
func (e *Editor) Len(s Section) int { return len(e.src.list(s)) }

// Items returns the items of some sections.
func (e *Editor) Items(sections ...Section) (items []Item) {
	for _, s := range sections {
		items = slices.Grow(items, e.Len(s))
		for i, n := range e.src.list(s) {
			items = append(items, Item{Ref{s, i}, n})
		}
	}
	return items
}

// Item returns an item, or an empty Item if there is no such item.
func (e *Editor) Item(r Ref) Item {
	if r.Section == "" {
		return Item{node: e.src.root}
	}
	if items := e.src.list(r.Section); r.Index < len(items) {
		return Item{r, items[r.Index]}
	}
	return Item{Ref: r}
}

// Refs returns the Ref of each item.
func Refs(items []Item) []Ref {
	refs := make([]Ref, len(items))
	for i, it := range items {
		refs[i] = it.Ref
	}
	return refs
}

// Exists reports whether the item is in the text.
func (it Item) Exists() bool { return it.node != nil }

// Line returns the line on which an item that exists starts, counted from 1.
func (it Item) Line() int { return it.node.Line }

// Has reports whether the item has a key.
func (it Item) Has(key string) bool { return get(it.node, key) != nil }

// Text returns a value as it would be typed, or "".
func (it Item) Text(key string) string {
	if n := get(it.node, key); n != nil && n.Kind == yaml.ScalarNode {
		return n.Value
	}
	return strings.Join(it.names(key), ", ")
}

// YAML returns a value in flow style, or "". The key "" gives the whole item.
func (it Item) YAML(key string) string {
	n := it.node
	if key != "" {
		n = get(n, key)
	}
	if n == nil {
		return ""
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{expand(n)}}
	walk(list, func(n *yaml.Node) { n.HeadComment, n.LineComment, n.FootComment = "", "", "" })
	text := strings.Join(new(Editor).encode(list), " ")
	return strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")
}

// Child returns the mapping under a key, for reading.
func (it Item) Child(key string) Item { return Item{it.Ref, get(it.node, key)} }

// IsMapping reports whether a key's value has keys of its own.
func (it Item) IsMapping(key string) bool {
	n := get(it.node, key)
	return n != nil && n.Kind == yaml.MappingNode
}

func (it Item) isList(key string) bool {
	n := get(it.node, key)
	return n != nil && n.Kind == yaml.SequenceNode
}

// hasOnly reports whether the item has no key other than the given key.
func (it Item) hasOnly(key string) bool {
	keys := len(it.node.Content) / 2
	return keys == 0 || keys == 1 && it.Has(key)
}

// Bool returns a flag, or false.
func (it Item) Bool(key string) bool {
	on, _ := textio.Bool(it.Text(key))
	return on
}

func scalars(n *yaml.Node) (all []*yaml.Node) {
	switch n = resolveAlias(n); {
	case n == nil:
		return nil
	case n.Kind == yaml.ScalarNode:
		return []*yaml.Node{n}
	}
	for _, child := range n.Content {
		all = append(all, scalars(child)...)
	}
	return all
}

// Int returns a whole number, or 0.
func (it Item) Int(key string) int {
	n, _ := strconv.ParseFloat(it.Text(key), 64) // the scenario parser has already checked it
	return int(n)
}

func centimetres(n *yaml.Node) (all []int32) {
	for _, leaf := range scalars(n) {
		metres, _ := strconv.ParseFloat(leaf.Value, 64) // the scenario parser has already checked it
		cm, _ := geom.Cm(metres)
		all = append(all, cm)
	}
	return all
}

// Lengths returns a value's numbers as centimetres.
func (it Item) Lengths(key string) []int32 { return centimetres(get(it.node, key)) }

func point(n *yaml.Node) geom.Point {
	cm := append(centimetres(n), 0, 0, 0)
	return geom.Point{X: cm[0], Y: cm[1], Z: cm[2]}
}

// Point returns a position, or the origin.
func (it Item) Point(key string) geom.Point { return point(get(it.node, key)) }

// Points returns a list of positions.
func (it Item) Points(key string) (points []geom.Point) {
	if list := get(it.node, key); list != nil {
		for _, n := range list.Content {
			points = append(points, point(n))
		}
	}
	return points
}

// Metres writes lengths as a list.
func Metres(cm ...int32) string {
	parts := make([]string, len(cm))
	for i, n := range cm {
		parts[i] = geom.FormatMetres(n)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// At writes a position.
func At(p geom.Point) string {
	if p.Z == 0 {
		return Metres(p.X, p.Y)
	}
	return Metres(p.X, p.Y, p.Z)
}

// Path writes a list of positions.
func Path(points []geom.Point) string {
	parts := make([]string, len(points))
	for i, p := range points {
		parts[i] = At(p)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
