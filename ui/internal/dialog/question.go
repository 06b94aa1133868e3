package dialog

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

type question struct {
	title, text string
	answers     []widget.Action
}

// Question returns a Dialog with a button for each answer, and Cancel. Enter gives the first answer.
func Question(title, text string, answers ...widget.Action) Dialog {
	return &question{title, text, answers}
}

func (q *question) handleInput(h *Host, in input.State) {
	if in.Triggered(input.Accept, false) {
		h.closeThen(q.answers[0].Do).Do()
	}
}

func (q *question) draw(h *Host, c *widget.Context) {
	r := h.drawCard(c, q.title, display.V(480, 160))
	c.Paragraph(&r, q.text, 3, assets.Text)
	row := r.CutBottom(widget.RowHeight)
	for i, answer := range q.answers {
		c.ButtonRight(&row, answer.Label, i == 0, h.closeThen(answer.Do))
	}
	h.drawCancel(c, &row)
}
