package yamledit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Set gives an item's key a value, written in flow style; "" removes the key.
func (e *Editor) Set(r Ref, key, value string) {
	if r.Section == "" {
		e.SetTop(key, value)
		return
	}
	if e.toBlockStyle(r.Section); e.err != nil || !e.Item(r).Exists() {
		return
	}
	e.Batch(func() {
		n := e.pending[r]
		if n == nil {
			n = clone(e.Item(r).node)
		}
		if n.Kind == yaml.AliasNode {
			n = &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: []*yaml.Node{scalar("<<"), n}}
		}
		set(n, key, e.valueOrNil(value))
		e.pending[r] = n
	})
}

// Batch makes many calls of Set cost about as much as one. The changes appear only
// when the Batch ends, and change must not add, remove or reorder items.
func (e *Editor) Batch(change func()) {
	if e.pending != nil {
		change()
		return
	}
	e.pending = map[Ref]*yaml.Node{}
	change()
	var all []replacement
	for r, n := range e.pending {
		from, to, indent := e.src.itemSpan(r)
		all = append(all, replacement{from, to, e.itemLines(indent, dropOuterComments(n))})
	}
	e.pending = nil
	e.replace(all)
}

func (e *Editor) valueOrNil(value string) *yaml.Node {
	if value == "" {
		return nil
	}
	return e.value(value)
}

// SetTop is Set for the top level, where a setting may be in its section or have a dotted key.
func (e *Editor) SetTop(key, value string) {
	if e.err != nil {
		return
	}
	i := find(e.src.root, key)
	if outer, _, _ := strings.Cut(key, "."); i < 0 {
		i = find(e.src.root, outer)
	}
	entry := &yaml.Node{Kind: yaml.MappingNode}
	from, to := e.src.insertionLine(-1), e.src.insertionLine(-1)
	if i >= 0 {
		from, to = e.src.span(i)
		entry.Content = slices.Clone(e.src.root.Content[i : i+2])
	}
	if set(dropOuterComments(entry), key, e.valueOrNil(value)); len(entry.Content) == 0 {
		e.splice(from, to, nil)
	} else {
		e.splice(from, to, e.encode(entry))
	}
}

// toBlockStyle rewrites a list in brackets with one line for each item, so that each can be edited alone.
func (e *Editor) toBlockStyle(s Section) {
	i := find(e.src.root, string(s))
	if e.err != nil || i < 0 || e.src.root.Content[i+1].Style&yaml.FlowStyle == 0 && e.src.root.Content[i+1].Kind == yaml.SequenceNode {
		return
	}
	from, to := e.src.span(i)
	lines := []string{strings.TrimSpace(string(s) + ": " + e.src.root.Content[i+1].LineComment)}
	for _, it := range e.Items(s) {
		lines = append(lines, e.itemLines("  ", it.node)...)
	}
	e.splice(from, to, lines)
}

func (e *Editor) itemLines(indent string, n *yaml.Node) []string {
	lines := e.encode(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{n}})
	for i, line := range lines {
		if line != "" {
			lines[i] = indent + line
		}
	}
	return lines
}

// Insert adds an item, written in flow style, at the index after in its section.
// If the section has fewer items than that, the item goes at the end.
func (e *Editor) Insert(s Section, after int, item string) Ref {
	return e.insert(s, after, e.value(item))
}

// insert is Insert for any number of items. It returns the first of them.
func (e *Editor) insert(s Section, after int, items ...*yaml.Node) Ref {
	if e.toBlockStyle(s); e.err != nil {
		return Ref{}
	}
	count, key := e.Len(s), find(e.src.root, string(s))
	line, indent, lines := 0, "  ", []string(nil)
	switch after = min(after, count); {
	case key < 0:
		line, lines = e.src.insertionLine(slices.Index(sections, s)), []string{"", string(s) + ":"}
	case count == 0:
		line = e.src.root.Content[key].Line
	default:
		line, indent = e.src.lineAfter(s, after)
	}
	for _, n := range items {
		lines = append(lines, e.itemLines(indent, n)...)
	}
	e.splice(line, line, lines)
	return Ref{s, after}
}

// Add adds an item at the end of its section.
func (e *Editor) Add(s Section, item string) Ref { return e.Insert(s, e.Len(s), item) }

// Remove removes the items that pass a test, and removes the section if it becomes empty.
func (e *Editor) Remove(s Section, test func(Item) bool) {
	items := slices.DeleteFunc(e.Items(s), func(it Item) bool { return !test(it) })
	if len(items) == 0 {
		return
	}
	if e.toBlockStyle(s); e.err != nil {
		return
	}
	all := make([]replacement, len(items))
	for i, it := range items {
		all[i].from, all[i].to, _ = e.src.itemSpan(it.Ref)
	}
	first, key := &all[0], e.src.root.Content[find(e.src.root, string(s))]
	if len(items) == e.Len(s) && first.from == key.Line && !strings.Contains(e.src.lines[first.from-1], "#") && len(e.src.root.Content) > 2 {
		if first.from--; first.from > 0 && e.src.lines[first.from-1] == "" {
			first.from--
		}
	}
	e.replace(all)
}
