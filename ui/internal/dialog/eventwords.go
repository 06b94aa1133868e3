package dialog

import (
	"slices"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/widget"
)

// eventsPage lists the server's own event words, and makes log.events from their meanings.
type eventsPage struct {
	changed func()
	words   []eventWord
	scroll  widget.Scroll
}

type eventWord struct {
	settings.EventWord     // its Event is "" while the word is unknown
	count              int // how many rows had the word when it was unknown
	isGuess            bool
}

func newEventsPage(named []settings.EventWord, changed func()) *eventsPage {
	p := &eventsPage{changed: changed}
	for _, word := range named {
		p.words = append(p.words, eventWord{EventWord: word})
	}
	return p
}

func (p *eventsPage) title() string { return textfmt.Either(p.words == nil, "", "Event words") }

func (p *eventsPage) instructions() string {
	return "These are the server's own words for its events. Say what each word means. " +
		"While a word is unknown, only the positions in its rows are used."
}

func (p *eventsPage) update(s Sample) (guessed bool) {
	for _, unknown := range s.unknownEvents {
		if i := slices.IndexFunc(p.words, func(w eventWord) bool { return w.Word == unknown.Word }); i >= 0 {
			p.words[i].count = max(p.words[i].count, unknown.Count)
			continue
		}
		p.words = append(p.words, eventWord{settings.EventWord{Word: unknown.Word, Event: unknown.Guess}, unknown.Count, unknown.Guess != ""})
		guessed = guessed || unknown.Guess != ""
	}
	return guessed
}

func (p *eventsPage) assignments() []settings.Assignment {
	var named []settings.EventWord
	for _, w := range p.words {
		if w.Event != "" {
			named = append(named, w.EventWord)
		}
	}
	return []settings.Assignment{settings.Assign("the event words", settings.LogEvents, settings.FormatEventWords(named))}
}

func (p *eventsPage) draw(c *widget.Context, r display.Rect) {
	for i, row := range p.scroll.Rows(c, r, len(p.words), choiceRowHeight) {
		w := p.words[i]
		row.CutBottom(widget.Gap)
		c.Cell(row.CutLeft(220), excerpt(w.Word), assets.Text)
		c.Label(row.CutLeft(100), textfmt.Either(w.count > 0, textfmt.Count(w.count, "row"), ""), assets.Muted)
		nameChoice("unknown", settings.EventNames(), w.Event, func(event string) {
			p.words[i].Event, p.words[i].isGuess = event, false
			p.changed()
		}).Draw(c, row.CutLeft(120))
		if row.CutLeft(12); w.isGuess {
			c.Label(row, "a guess", assets.Muted)
		}
	}
}
