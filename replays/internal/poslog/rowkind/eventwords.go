package rowkind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/templates"
)

// Table parses event words: the server's own from log.events, and then the usual ones.
type Table struct {
	own   map[string]Kind // by the word as it is written, and by its normalized form
	cache map[string]eventMeaning
}

type eventMeaning struct {
	kind  Kind
	known bool
}

// NewTable returns a Table that also knows the words of log.events.
func NewTable(words []settings.EventWord) Table {
	t := Table{own: map[string]Kind{}, cache: map[string]eventMeaning{}}
	for _, w := range words {
		t.own[normalizeEvent(w.Word)] = eventWords[w.Event]
	}
	for _, w := range words {
		t.own[w.Word] = eventWords[w.Event]
	}
	delete(t.own, "")
	return t
}

// Parse parses an event column. An unknown word gives Move, so that the row's position is still used.
func (t *Table) Parse(text string) (kind Kind, known bool) {
	const maxCached, maxCachedBytes = 4096, 100
	if text == "" {
		return Move, true
	}
	m, cached := t.cache[text]
	if !cached {
		if m.kind, m.known = t.parseOwn(text); !m.known {
			m.kind, m.known = Parse(text)
		}
		if len(t.cache) < maxCached && len(text) < maxCachedBytes {
			t.cache[strings.Clone(text)] = m
		}
	}
	return m.kind, m.known
}

func (t *Table) parseOwn(text string) (kind Kind, known bool) {
	if kind, known = t.own[text]; !known && len(t.own) > 0 {
		kind, known = t.own[normalizeEvent(text)]
	}
	return kind, known
}

// HasOwn reports whether log.events gives any words.
func (t *Table) HasOwn() bool { return len(t.own) > 0 }

// IsOwn reports whether log.events gives a word.
func (t *Table) IsOwn(text string) bool {
	_, known := t.parseOwn(text)
	return known
}

// IsKnown reports whether a word has a meaning.
func (t *Table) IsKnown(text string) bool {
	_, known := t.Parse(text)
	return known
}

// IsPair reports whether a word means Enter or Leave.
func (t *Table) IsPair(text string) bool {
	kind, _ := t.Parse(text)
	return kind.IsPair()
}

// WordCounter counts the rows of each unknown event word.
type WordCounter struct {
	counts map[string]*int
	total  int
}

// Add counts one row.
func (c *WordCounter) Add(word string) {
	const maxWords = 1000
	c.total++
	if n := c.counts[word]; n != nil {
		*n++
	} else if len(c.counts) < maxWords && len(word) <= textio.MaxNameBytes {
		if c.counts == nil {
			c.counts = map[string]*int{}
		}
		c.counts[strings.Clone(word)] = new(1)
	}
}

// Total returns how many rows have been counted.
func (c *WordCounter) Total() int { return c.total }

// Merge adds the counts of another file.
func (c *WordCounter) Merge(other *WordCounter) {
	if c.total += other.total; c.counts == nil {
		c.counts = map[string]*int{}
	}
	for word, n := range other.counts {
		c.counts[word] = new(*n + *cmp.Or(c.counts[word], new(0)))
	}
}

// List returns the words, the commonest first.
func (c *WordCounter) List() (events []document.UnknownEvent) {
	for word, n := range c.counts {
		events = append(events, document.UnknownEvent{Word: word, Count: *n, Guess: templates.GuessEvent(word)})
	}
	slices.SortFunc(events, func(a, b document.UnknownEvent) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Word, b.Word)) })
	return events
}

// String lists the commonest words with their counts, and says how to give them a meaning.
func (c *WordCounter) String() string {
	const maxListed = 12
	var listed, guesses []string
	events, others := c.List(), c.total
	for _, e := range events[:min(len(events), maxListed)] {
		listed, others = append(listed, fmt.Sprintf("%s (%d)", textio.Quote(e.Word), e.Count)), others-e.Count
		if e.Guess != "" && !strings.ContainsFunc(e.Word, needsShellQuotes) {
			guesses = append(guesses, e.Word+"="+e.Guess)
		}
	}
	if others > 0 {
		listed = append(listed, fmt.Sprintf("others (%d)", others))
	}
	return fmt.Sprintf("unknown event words: %s; say what they mean, as in --set %s=%s",
		strings.Join(listed, ", "), settings.LogEvents, cmp.Or(strings.Join(guesses, ","), "WORD=enter,WORD=ignore"))
}

func needsShellQuotes(c rune) bool {
	return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_.-", c)
}
