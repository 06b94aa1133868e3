package ui

import (
	"fmt"
	"strings"

	"aoiviz/internal/analysis/explore"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
)

func (a *app) hunt() *chore {
	return a.latestChore(func(c *chore) bool { return c.kind == exploring })
}

// toggleHunt explores the history on show, drags included, or gives that up.
func (a *app) toggleHunt() {
	if c := a.hunt(); c != nil {
		a.dropChore(c)
		return
	}
	a.playing = false
	a.start(exploring, "Exploring", func(c *chore, h *history.History) func(*app) {
		summary, err := explore.Summarize(c.ctx, h, explore.Options{Progress: func(schedules int, done float64) {
			c.detail.Store(new(textfmt.Count(schedules, "schedule") + " so far"))
			c.percent.Store(int64(100 * done))
		}})
		result := report.NewExplore(h.Document().Name, summary)
		return func(a *app) { a.openSmallest(result, err) }
	})
}

func (a *app) openSmallest(result report.Explore, err error) {
	tried := "Tried " + result.Coverage() + ". "
	if err != nil {
		a.overlay.say(tried + err.Error())
		return
	}
	if result.Smallest == nil {
		a.overlay.say(tried + "None has a finding that the strategy does not tolerate.")
		return
	}
	doc, err := replays.Read(fmt.Sprint("found ", len(a.shelf)), strings.NewReader(result.Smallest.Scenario))
	if a.try(err) {
		doc.About = tried + doc.About
		a.shelve(doc)
	}
}
