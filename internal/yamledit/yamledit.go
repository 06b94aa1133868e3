// Package yamledit edits a scenario's text. An edit writes only the lines of the item
// or setting that it changes. Comments, blank lines and layout are kept, so a diff
// shows only the intended change.
package yamledit

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"aoiviz/internal/yamlx"

	"go.yaml.in/yaml/v3"
)

// Editor holds a text that is being edited. It keeps its first error, and edits after that do nothing.
type Editor struct {
	src     source
	crlf    bool
	pending map[Ref]*yaml.Node // the items that the current Batch has changed; nil outside a Batch
	err     error
}

// Parse reads a scenario. A scenario in flow style, such as JSON, is reformatted
// with one line for each item.
func Parse(text string) (*Editor, error) {
	e := &Editor{}
	return e, e.Reset(text)
}

// Reset is Parse for an Editor that holds a similar text. It parses only the items that differ, and it clears the error.
func (e *Editor) Reset(text string) error {
	e.crlf, e.err = strings.Contains(text, "\r\n"), nil
	text = strings.ReplaceAll(strings.ReplaceAll(yamlx.Normalize(text), "\r\n", "\n"), "\r", "\n")
	if e.load(strings.Split(strings.TrimRight(text, "\n"), "\n")); e.err == nil && (e.src.root.Style&yaml.FlowStyle != 0 || e.src.root.Column > 1) {
		root := e.src.root
		for i, n := range root.Content {
			setLineStyle(n, i%2 == 1 && slices.Contains(sections, Section(root.Content[i-1].Value)))
		}
		root.Style, e.src.root = 0, nil
		e.load(e.encode(root))
	}
	return e.err
}

// load makes lines the text, unless they cannot be parsed.
func (e *Editor) load(lines []string) { e.err = cmp.Or(e.err, e.src.load(lines)) }

// Root returns the parsed text, for the scenario reader. It is valid until the next edit. The name file is used only in errors.
func (e *Editor) Root(file string) (yamlx.Value, error) { return yamlx.FromNode(file, e.src.root) }

// setLineStyle makes a value encode as one line, or a section as one line for each item.
func setLineStyle(n *yaml.Node, section bool) {
	if n.Style = 0; n.Kind != yaml.ScalarNode && !section {
		n.Style = yaml.FlowStyle
	}
	for _, child := range n.Content {
		setLineStyle(child, false)
	}
}

// Err returns the first error.
func (e *Editor) Err() error { return e.err }

func (e *Editor) String() string {
	if e.crlf {
		return strings.Join(e.src.lines, "\r\n") + "\r\n"
	}
	return strings.Join(e.src.lines, "\n") + "\n"
}

func (e *Editor) encode(n *yaml.Node) []string {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	untagMerges(n)
	e.err = cmp.Or(e.err, encoder.Encode(n), encoder.Close())
	return strings.Split(strings.TrimRight(out.String(), "\n"), "\n")
}

// untagMerges keeps the library from writing "!!merge <<".
func untagMerges(n *yaml.Node) {
	if n.Tag == "!!merge" {
		n.Tag = ""
	}
	for _, child := range n.Content {
		untagMerges(child)
	}
}

// value reads a value written in flow style.
func (e *Editor) value(text string) *yaml.Node {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte("["+text+"]"), &doc); err != nil || len(doc.Content[0].Content) != 1 {
		e.err = cmp.Or(e.err, errors.New(Quote(text)+" is not one value"))
		return &yaml.Node{Kind: yaml.ScalarNode}
	}
	return doc.Content[0].Content[0]
}

// replacement is new lines for the lines in [from, to), counted from 0.
type replacement struct {
	from, to int
	lines    []string
}

// splice replaces the lines in [from, to), counted from 0.
func (e *Editor) splice(from, to int, lines []string) { e.replace([]replacement{{from, to, lines}}) }

// replace applies replacements that do not overlap, and then parses the result once.
func (e *Editor) replace(all []replacement) {
	if e.err != nil || len(all) == 0 {
		return
	}
	slices.SortStableFunc(all, func(a, b replacement) int { return a.from - b.from })
	lines, next := make([]string, 0, len(e.src.lines)+len(all[0].lines)), 0
	for _, r := range all {
		lines, next = append(lines, e.src.lines[next:r.from]...), r.to
		old := map[string]string{}
		for _, line := range slices.Backward(e.src.lines[r.from:r.to]) {
			old[normalizeSpacing(line)] = line
		}
		for _, line := range r.lines { // keep the old line if the encoder changed only its spacing
			lines = append(lines, cmp.Or(old[normalizeSpacing(line)], line))
		}
	}
	e.load(append(lines, e.src.lines[next:]...))
}

// normalizeSpacing returns a line with one space before its comment.
func normalizeSpacing(line string) string {
	if content, comment, has := strings.Cut(line, " #"); has && strings.TrimSpace(content) != "" && !strings.ContainsAny(content, `"'`) {
		return strings.TrimRight(content, " ") + " #" + comment
	}
	return line
}

// dropOuterComments removes the comments above and below a node. Their lines stay in
// the text, so encoding them again would duplicate them.
func dropOuterComments(n *yaml.Node) *yaml.Node {
	for first := n; ; first = first.Content[0] {
		if first.HeadComment = ""; len(first.Content) == 0 || first.Style&yaml.FlowStyle != 0 {
			break
		}
	}
	for last := n; ; last = last.Content[len(last.Content)-1] {
		if last.FootComment = ""; len(last.Content) == 0 {
			return n
		}
		if last.Kind == yaml.MappingNode {
			last.Content[len(last.Content)-2].FootComment = ""
		}
	}
}

// clone returns a deep copy of a node. Its aliases still refer to the original anchors.
func clone(n *yaml.Node) *yaml.Node {
	c := *n
	c.Content = make([]*yaml.Node, len(n.Content))
	for i, child := range n.Content {
		c.Content[i] = clone(child)
	}
	return &c
}

// expand returns a deep copy of a node that can stand alone, because it has no aliases or anchors.
func expand(n *yaml.Node) *yaml.Node {
	c := *resolveAlias(n)
	c.Anchor, c.Content = "", slices.Clone(c.Content)
	for i, child := range c.Content {
		c.Content[i] = expand(child)
	}
	return &c
}

func find(mapping *yaml.Node, key string) int {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// set changes one entry of a mapping; a nil value removes it. A dotted key, such as
// shape.radius, names an entry of a nested mapping.
func set(mapping *yaml.Node, key string, value *yaml.Node) {
	i := find(mapping, key)
	if outer, inner, dotted := strings.Cut(key, "."); dotted && i < 0 {
		below := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		if old := get(mapping, outer); old != nil && old.Kind == yaml.MappingNode {
			if below = old; find(mapping, outer) < 0 || mapping.Content[find(mapping, outer)+1] != old {
				below = &yaml.Node{Kind: yaml.MappingNode, Style: old.Style, Content: slices.Clone(old.Content)} // copy it, because an alias or a merge shares it
			}
		}
		set(below, inner, value)
		key, value, i = outer, below, find(mapping, outer)
	}
	switch {
	case value == nil && i >= 0:
		mapping.Content = slices.Delete(mapping.Content, i, i+2)
	case value == nil:
	case i >= 0:
		value.LineComment, value.Anchor = mapping.Content[i+1].LineComment, mapping.Content[i+1].Anchor
		mapping.Content[i+1] = value
	default:
		mapping.Content = append(mapping.Content, scalar(key), value)
	}
}

// get returns the value of a key, or nil. It follows aliases, merges and dotted keys.
func get(n *yaml.Node, key string) *yaml.Node {
	if n = resolveAlias(n); n == nil || n.Kind != yaml.MappingNode {
		return nil
	}
	if i := find(n, key); i >= 0 {
		return resolveAlias(n.Content[i+1])
	}
	if outer, inner, dotted := strings.Cut(key, "."); dotted {
		return get(get(n, outer), inner)
	}
	if i := find(n, "<<"); i >= 0 {
		for _, merged := range append([]*yaml.Node{n.Content[i+1]}, n.Content[i+1].Content...) {
			if found := get(merged, key); found != nil {
				return found
			}
		}
	}
	return nil
}

func resolveAlias(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// Quote writes text as one YAML value, with quotes only if it needs them.
func Quote(text string) string {
	list := yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}}}
	if strings.ContainsAny(text, "\n\r") {
		list.Content[0].Style = yaml.DoubleQuotedStyle
	}
	encoded, _ := yaml.Marshal(&list) // a string cannot fail
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(string(encoded)), "["), "]")
}
