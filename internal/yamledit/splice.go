package yamledit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Set gives an item's key a value, written in flow style; "" removes the key.
func (d *Editor) Set(r Ref, key, value string) {
	if r.Section == "" {
		d.SetTop(key, value)
		return
	}
	if d.unfold(r.Section); d.err != nil || !d.Item(r).Exists() {
		return
	}
	from, to, indent := d.itemSpan(r)
	n := d.Item(r).node
	if n.Kind == yaml.AliasNode {
		n = &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: []*yaml.Node{scalar("<<"), n}}
	}
	set(n, key, d.optional(value))
	d.splice(from, to, d.itemLines(indent, unframe(n)))
}

func (d *Editor) optional(value string) *yaml.Node {
	if value == "" {
		return nil
	}
	return d.value(value)
}

// SetTop is Set for the top level, where a setting may stand in its section or have a dotted key.
func (d *Editor) SetTop(key, value string) {
	if d.err != nil {
		return
	}
	i := find(d.root, key)
	if outer, _, _ := strings.Cut(key, "."); i < 0 {
		i = find(d.root, outer)
	}
	entry := &yaml.Node{Kind: yaml.MappingNode}
	from, to := d.room(-1), d.room(-1)
	if i >= 0 {
		from, to = d.span(i)
		entry.Content = slices.Clone(d.root.Content[i : i+2])
	}
	if set(unframe(entry), key, d.optional(value)); len(entry.Content) == 0 {
		d.splice(from, to, nil)
	} else {
		d.splice(from, to, d.encode(entry))
	}
}

// room returns the line for a new top-level entry: above the sections after the one with a rank.
func (d *Editor) room(rank int) int {
	for i := 0; i < len(d.root.Content); i += 2 {
		if slices.Index(sections, Section(d.root.Content[i].Value)) > rank {
			if line := d.before(d.root.Content[i].Line - 1); line > 0 {
				return line
			}
			return d.root.Content[i].Line - 1
		}
	}
	return d.before(len(d.lines))
}

// unfold gives a list in brackets a line for each item, so that those can be edited alone.
func (d *Editor) unfold(s Section) {
	i := find(d.root, string(s))
	if d.err != nil || i < 0 || d.root.Content[i+1].Style&yaml.FlowStyle == 0 && d.root.Content[i+1].Kind == yaml.SequenceNode {
		return
	}
	from, to := d.span(i)
	lines := []string{strings.TrimSpace(string(s) + ": " + d.root.Content[i+1].LineComment)}
	for _, it := range d.Items(s) {
		lines = append(lines, d.itemLines("  ", it.node)...)
	}
	d.splice(from, to, lines)
}

func (d *Editor) itemLines(indent string, n *yaml.Node) []string {
	lines := d.encode(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{n}})
	for i, line := range lines {
		if line != "" {
			lines[i] = indent + line
		}
	}
	return lines
}

// dash returns the line that an item starts on, which may be above its first key.
func (d *Editor) dash(n *yaml.Node) int {
	line := n.Line - 1
	for line > 0 && !strings.HasPrefix(strings.TrimSpace(d.lines[line]), "-") {
		line--
	}
	return line
}

func (d *Editor) itemSpan(r Ref) (from, to int, indent string) {
	items := d.Items(r.Section)
	if _, to = d.span(find(d.root, string(r.Section))); r.Index+1 < len(items) {
		to = d.before(d.dash(items[r.Index+1].node))
	}
	from = d.dash(items[r.Index].node)
	return from, to, d.lines[from][:strings.IndexByte(d.lines[from], '-')]
}

// Insert adds an item, written in flow style, after so many of its section; or at
// the end, if there are fewer.
func (d *Editor) Insert(s Section, after int, item string) Ref {
	if d.unfold(s); d.err != nil {
		return Ref{}
	}
	n, count, key := d.value(item), len(d.Items(s)), find(d.root, string(s))
	switch after = min(after, count); {
	case key < 0:
		line := d.room(slices.Index(sections, s))
		d.splice(line, line, append([]string{"", string(s) + ":"}, d.itemLines("  ", n)...))
	case count == 0:
		d.splice(d.root.Content[key].Line, d.root.Content[key].Line, d.itemLines("  ", n))
	default:
		from, line, indent := d.itemSpan(Ref{s, max(after-1, 0)})
		if after == 0 {
			line = d.before(from)
		}
		d.splice(line, line, d.itemLines(indent, n))
	}
	return Ref{s, after}
}

// Add adds an item at the end of its section.
func (d *Editor) Add(s Section, item string) Ref { return d.Insert(s, len(d.Items(s)), item) }

// Remove takes out the items that pass a test, and the section if that empties it.
func (d *Editor) Remove(s Section, test func(Item) bool) {
	for _, it := range slices.Backward(d.Items(s)) {
		if !test(it) {
			continue
		}
		if d.unfold(s); d.err != nil {
			return
		}
		from, to, _ := d.itemSpan(it.Ref)
		if key := d.root.Content[find(d.root, string(s))]; len(d.Items(s)) == 1 && from == key.Line && !strings.Contains(d.lines[from-1], "#") && len(d.root.Content) > 2 {
			if from--; from > 0 && d.lines[from-1] == "" {
				from--
			}
		}
		d.splice(from, to, nil)
	}
}
