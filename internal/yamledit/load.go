package yamledit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/internal/yamlx"
)

// load makes lines the text. Parsing is incremental: the items whose lines have not changed are
// left out of the text that the YAML library reads, and their old nodes are put back afterwards.
func (src *source) load(lines []string) error {
	kept := src.unchangedItems(lines)
	root, err := parseWithout(lines, kept)
	if len(kept) > 0 && (err != nil || !restore(root, kept)) {
		root, err = parseWithout(lines, nil)
	}
	if err == nil {
		src.lines, src.root = lines, root
	}
	return err
}

// keptItem is an item of the old text that the new text also has.
type keptItem struct {
	section  Section
	node     *yaml.Node
	from, to int // its lines in the new text, counted from 0
	shift    int // how far down it has moved
}

// unchangedItems returns items that lines also has, from top to bottom. It never returns the last
// item of a section, so the section is still a list without them. It never returns an item that
// has an anchor or an alias, because such an item is linked to other nodes.
func (src *source) unchangedItems(lines []string) (kept []keptItem) {
	if src.root == nil {
		return nil
	}
	prefix, suffix, shorter := 0, 0, min(len(lines), len(src.lines))
	for prefix < shorter && lines[prefix] == src.lines[prefix] {
		prefix++
	}
	for prefix+suffix < shorter && lines[len(lines)-1-suffix] == src.lines[len(src.lines)-1-suffix] {
		suffix++
	}
	growth := len(lines) - len(src.lines)
	for entry := range slices.Chunk(src.root.Content, 2) {
		s, list := Section(entry[0].Value), entry[1]
		if !slices.Contains(sections, s) || list.Kind != yaml.SequenceNode || list.Style&yaml.FlowStyle != 0 || list.Anchor != "" {
			continue
		}
		for i := 0; i+1 < len(list.Content); i++ {
			// The next item's first line must be unchanged too, or a new line could belong to this item.
			from, to := src.itemStartLine(list.Content[i]), src.itemStartLine(list.Content[i+1])
			switch n := list.Content[i]; {
			case slices.ContainsFunc(src.lines[from:to], mayLink) && isLinked(n):
			case to < prefix || growth == 0 && slices.Equal(lines[from:to+1], src.lines[from:to+1]):
				kept = append(kept, keptItem{s, n, from, to, 0})
			case from >= len(src.lines)-suffix:
				kept = append(kept, keptItem{s, n, from + growth, to + growth, growth})
			}
		}
	}
	return kept
}

// mayLink reports whether a line could have an anchor or an alias. It is much faster than isLinked.
func mayLink(line string) bool { return strings.Contains(line, "&") || strings.Contains(line, "*") }

func isLinked(n *yaml.Node) bool {
	return n.Anchor != "" || n.Kind == yaml.AliasNode || slices.ContainsFunc(n.Content, isLinked)
}

// parseWithout parses all the lines but those of some items. The nodes get the line numbers of the whole text.
func parseWithout(lines []string, omitted []keptItem) (*yaml.Node, error) {
	var (
		text    strings.Builder
		numbers []int // the number in lines of each line of text
	)
	for i := 0; i < len(lines); i++ {
		if len(omitted) > 0 && omitted[0].from == i {
			i, omitted = omitted[0].to-1, omitted[1:]
			continue
		}
		text.WriteString(lines[i])
		text.WriteByte('\n')
		numbers = append(numbers, i+1)
	}
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(yamlx.AcceptVersion(text.String())), &doc); err != nil || len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		return nil, cmp.Or(err, errors.New("this is not a scenario that can be edited"))
	}
	walk(doc.Content[0], func(n *yaml.Node) { n.Line = numbers[min(n.Line, len(numbers))-1] })
	return doc.Content[0], nil
}

// restore puts items back in their sections. It reports false if an item's lines are no longer in its section.
func restore(root *yaml.Node, kept []keptItem) bool {
	lists := map[*yaml.Node]bool{}
	for _, it := range kept {
		key := find(root, string(it.section))
		if key < 0 || root.Content[key].Line > it.from || key+2 < len(root.Content) && root.Content[key+2].Line <= it.to {
			return false
		}
		list := root.Content[key+1]
		list.Content, list.Line, lists[list] = append(list.Content, it.node), min(list.Line, it.from+1), true
	}
	for _, it := range kept {
		if it.shift != 0 {
			walk(it.node, func(n *yaml.Node) { n.Line += it.shift })
		}
	}
	for list := range lists {
		slices.SortFunc(list.Content, func(a, b *yaml.Node) int { return a.Line - b.Line })
	}
	return true
}

// walk visits a node and all the nodes under it. It does not follow aliases.
func walk(n *yaml.Node, visit func(*yaml.Node)) {
	visit(n)
	for _, child := range n.Content {
		walk(child, visit)
	}
}
