package ui

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/render"
	"aoiviz/internal/words"
)

// retitle sums the view up for task bars and screen readers.
func (a *app) retitle() {
	m := a.view.Moment
	when := fmt.Sprint("tick ", m.Tick)
	if inside := min(a.shownInside(), m.Steps()); inside > 0 {
		when += fmt.Sprint(" step ", inside)
	}
	if a.solving && a.job > 0 {
		when += fmt.Sprint(" job ", a.job)
	}
	if a.playing {
		when = words.Either(a.tailing, "live", "playing")
	} else if m.Focus.Observer != "" {
		when += fmt.Sprintf(", %s sees %d", m.Focus.Observer, m.Sees)
	}
	tally, _ := render.Tally(&a.view.Timeline)
	if rival := a.view.rivalSide; rival != nil {
		beside, _ := render.Tally(&rival.Timeline)
		tally += fmt.Sprintf(", beside %s with %s", rival.Moment.Config.Ranges.Strategy.Title(), beside)
	}
	if failed := len(a.view.Timeline.Unmet()); failed > 0 && len(a.view.Findings) > 0 {
		tally += fmt.Sprint(", ", failed, " unmet")
	}
	if a.dirty() {
		tally += ", unsaved"
	}
	title := fmt.Sprintf("%s: %s, %s, %s - aoiviz", a.view.doc.Title, m.Config.Ranges.Strategy.Title(), when, tally)
	if title != a.title {
		a.title = title
		ebiten.SetWindowTitle(words.Plain(title))
	}
}
