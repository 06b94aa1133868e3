package yamledit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// source is a text and its parsed nodes. It keeps the two in step, and finds the lines of each entry and item.
type source struct {
	lines []string
	root  *yaml.Node
}

func (src *source) list(s Section) []*yaml.Node {
	if list := get(src.root, string(s)); list != nil && list.Kind == yaml.SequenceNode {
		return list.Content
	}
	return nil
}

// contentEnd returns where the content above a line ends. It skips the comments and
// blank lines just above the line, because they belong to that line.
func (src *source) contentEnd(line int) int {
	for ; line > 0; line-- {
		if text := strings.TrimSpace(src.lines[line-1]); text != "" && text[0] != '#' && text != "..." && text != "---" {
			break
		}
	}
	return line
}

// span returns the lines of the top-level entry whose key is at an index of the root.
func (src *source) span(key int) (from, to int) {
	if to = len(src.lines); key+2 < len(src.root.Content) {
		to = src.root.Content[key+2].Line - 1
	}
	return src.root.Content[key].Line - 1, src.contentEnd(to)
}

// insertionLine returns the line for a new top-level entry. That is above the first
// section whose index in sections is greater than rank.
func (src *source) insertionLine(rank int) int {
	for i := 0; i < len(src.root.Content); i += 2 {
		if slices.Index(sections, Section(src.root.Content[i].Value)) > rank {
			if line := src.contentEnd(src.root.Content[i].Line - 1); line > 0 {
				return line
			}
			return src.root.Content[i].Line - 1
		}
	}
	return src.contentEnd(len(src.lines))
}

// itemStartLine returns the line of an item's dash, which may be above its first key.
func (src *source) itemStartLine(n *yaml.Node) int {
	line := n.Line - 1
	for line > 0 && !strings.HasPrefix(strings.TrimSpace(src.lines[line]), "-") {
		line--
	}
	return line
}

func (src *source) itemSpan(r Ref) (from, to int, indent string) {
	items := src.list(r.Section)
	if _, to = src.span(find(src.root, string(r.Section))); r.Index+1 < len(items) {
		to = src.contentEnd(src.itemStartLine(items[r.Index+1]))
	}
	from = src.itemStartLine(items[r.Index])
	return from, to, src.lines[from][:strings.IndexByte(src.lines[from], '-')]
}

// lineAfter returns the line that follows a number of items of a section, and the indent of those items.
func (src *source) lineAfter(s Section, items int) (line int, indent string) {
	from, to, indent := src.itemSpan(Ref{s, max(items-1, 0)})
	if items == 0 {
		return src.contentEnd(from), indent
	}
	return to, indent
}
