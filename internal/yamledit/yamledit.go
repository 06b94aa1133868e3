// Package yamledit edits a scenario's text. An edit writes only the lines of the item
// or setting that it changes, so comments, blank lines and layout all stay, and
// a diff shows just what was meant.
package yamledit

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Editor is a text being edited. The first error sticks, and later edits do nothing.
type Editor struct {
	lines []string
	crlf  bool
	root  *yaml.Node
	err   error
}

// Parse reads a scenario. One that is all in braces, as JSON is, is laid out in lines.
func Parse(text string) (*Editor, error) {
	d := &Editor{crlf: strings.Contains(text, "\r\n")}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	if d.load(strings.Split(strings.TrimRight(text, "\n"), "\n")); d.err == nil && (d.root.Style&yaml.FlowStyle != 0 || d.root.Column > 1) {
		for i, n := range d.root.Content {
			tidy(n, i%2 == 1 && slices.Contains(sections, Section(d.root.Content[i-1].Value)))
		}
		d.root.Style = 0
		d.load(d.encode(d.root))
	}
	return d, d.err
}

// tidy gives a value one line, or if it is a section, one line for each item.
func tidy(n *yaml.Node, section bool) {
	if n.Style = 0; n.Kind != yaml.ScalarNode && !section {
		n.Style = yaml.FlowStyle
	}
	for _, child := range n.Content {
		tidy(child, false)
	}
}

func (d *Editor) load(lines []string) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(strings.Join(lines, "\n")+"\n"), &doc); err != nil || len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		d.err = cmp.Or(d.err, err, errors.New("this is not a scenario that can be edited"))
		return
	}
	d.lines, d.root = lines, doc.Content[0]
}

// Err returns the first thing that went wrong.
func (d *Editor) Err() error { return d.err }

func (d *Editor) String() string {
	if d.crlf {
		return strings.Join(d.lines, "\r\n") + "\r\n"
	}
	return strings.Join(d.lines, "\n") + "\n"
}

func (d *Editor) encode(n *yaml.Node) []string {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	untagMerges(n)
	d.err = cmp.Or(d.err, encoder.Encode(n), encoder.Close())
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
func (d *Editor) value(text string) *yaml.Node {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte("["+text+"]"), &doc); err != nil || len(doc.Content[0].Content) != 1 {
		d.err = cmp.Or(d.err, errors.New(Quote(text)+" is not one value"))
		return &yaml.Node{Kind: yaml.ScalarNode}
	}
	return doc.Content[0].Content[0]
}

// splice replaces the lines in [from, to), counted from 0.
func (d *Editor) splice(from, to int, lines []string) {
	if d.err == nil {
		for i, line := range lines { // one that only the encoder has respaced stays as it was
			same := func(old string) bool { return respaced(old) == respaced(line) }
			if j := slices.IndexFunc(d.lines[from:to], same); j >= 0 {
				lines[i] = d.lines[from+j]
			}
		}
		d.load(slices.Concat(d.lines[:from], lines, d.lines[to:]))
	}
}

// respaced returns a line with one space before its comment.
func respaced(line string) string {
	if content, comment, has := strings.Cut(line, " #"); has && strings.TrimSpace(content) != "" && !strings.ContainsAny(content, `"'`) {
		return strings.TrimRight(content, " ") + " #" + comment
	}
	return line
}

// before returns where the content above a line ends: the comments just above it are its own.
func (d *Editor) before(line int) int {
	for ; line > 0; line-- {
		if text := strings.TrimSpace(d.lines[line-1]); text != "" && text[0] != '#' && text != "..." && text != "---" {
			break
		}
	}
	return line
}

// span returns the lines of the top-level entry whose key is at an index of the root.
func (d *Editor) span(key int) (from, to int) {
	if to = len(d.lines); key+2 < len(d.root.Content) {
		to = d.root.Content[key+2].Line - 1
	}
	return d.root.Content[key].Line - 1, d.before(to)
}

// unframe drops the comments that lie above and below a node's own lines, since those are not rewritten.
func unframe(n *yaml.Node) *yaml.Node {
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

func find(mapping *yaml.Node, key string) int {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// set changes one entry of a mapping; a nil value removes it. A dot in the key goes a level down.
func set(mapping *yaml.Node, key string, value *yaml.Node) {
	i := find(mapping, key)
	if outer, inner, dotted := strings.Cut(key, "."); dotted && i < 0 {
		below := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		if old := get(mapping, outer); old != nil && old.Kind == yaml.MappingNode {
			if below = old; find(mapping, outer) < 0 || mapping.Content[find(mapping, outer)+1] != old {
				below = &yaml.Node{Kind: yaml.MappingNode, Style: old.Style, Content: slices.Clone(old.Content)} // others share it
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

// get follows aliases, merges and dots.
func get(n *yaml.Node, key string) *yaml.Node {
	if n = follow(n); n == nil || n.Kind != yaml.MappingNode {
		return nil
	}
	if i := find(n, key); i >= 0 {
		return follow(n.Content[i+1])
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

func follow(n *yaml.Node) *yaml.Node {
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
	encoded, _ := yaml.Marshal(&list) // any text can be
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(string(encoded)), "["), "]")
}
