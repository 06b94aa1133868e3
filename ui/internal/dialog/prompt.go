package dialog

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// PromptOptions describes a [Prompt].
type PromptOptions struct {
	Title  string
	Text   string // the initial text, which typing replaces
	Hint   string // shown while the field is empty
	Button string // the label of the button that accepts; the default is "Set"

	// Complete, if set, lists completions of what has been typed.
	Complete func(typed string) []Completion
	// Detail, if set, returns a line about what has been typed, such as the folder that it is in.
	Detail func(typed string) string
	// Accept takes the answer. An error is shown, and keeps the Dialog open.
	Accept func(text string) error
}

// Completion is a row of a [Prompt]'s list.
type Completion struct {
	Label, Value string
	Partial      bool // choosing it fills in the field but does not accept, as for a folder
}

type prompt struct {
	options     PromptOptions
	field       widget.Field
	completions []Completion
	listedText  string // the text that completions is for
	list        widget.Table
	problem     string
}

// Prompt returns a Dialog that asks for one line of text.
func Prompt(options PromptOptions) Dialog {
	p := &prompt{options: options}
	p.field.Suggest(options.Text)
	p.listCompletions()
	return p
}

func (p *prompt) listCompletions() {
	if p.options.Complete == nil {
		return
	}
	typed := p.field.Text()
	p.listedText, p.list, p.problem = typed, widget.Table{}, ""
	if p.field.AllSelected() { // a suggested file name must not narrow the list
		typed, _ = filepath.Split(typed)
	}
	p.completions = p.options.Complete(typed)
}

func (p *prompt) handleInput(h *Host, in input.State) {
	p.list.HandleKeys(in, p.rows(h))
	if row, _ := p.list.Selected(); in.JustPressed(ebiten.KeyTab) && len(p.completions) > 0 {
		p.field.Set(p.completions[max(row, 0)].Value)
	}
	p.field.HandleInput(in)
	if p.field.Text() != p.listedText {
		p.listCompletions()
	}
	if in.Triggered(input.Accept, false) {
		p.accept(h)
	}
}

func (p *prompt) rows(h *Host) widget.TableData {
	return widget.TableData{
		Rows:    len(p.completions),
		Columns: []widget.Column{{Text: func(row int) string { return p.completions[row].Label }}},
		Pick:    func(row int) { p.choose(h, p.completions[row]) },
	}
}

func (p *prompt) accept(h *Host) {
	if row, ok := p.list.Selected(); ok {
		p.choose(h, p.completions[row])
	} else {
		p.choose(h, Completion{Value: p.field.Text()})
	}
}

func (p *prompt) choose(h *Host, choice Completion) {
	if choice.Partial {
		p.field.Set(choice.Value)
		p.listCompletions()
		return
	}
	h.Close() // first, since Accept may open another Dialog
	if err := p.options.Accept(strings.TrimSpace(choice.Value)); err != nil {
		p.problem = err.Error()
		h.Show(p)
	}
}

func (p *prompt) draw(h *Host, c *widget.Context) {
	size := display.V(460, 178)
	if p.options.Complete != nil {
		size = display.V(620, 460)
	}
	r := h.drawCard(c, p.options.Title, size)
	p.field.Draw(c, r.CutTop(widget.RowHeight+2), p.options.Hint)
	buttons := r.CutBottom(widget.RowHeight)
	c.ButtonRight(&buttons, cmp.Or(p.options.Button, "Set"), true, widget.Action{Do: func() { p.accept(h) }})
	h.drawCancel(c, &buttons)
	r.CutTop(8)
	footer := r.CutBottom(2*display.Body.LineHeight() + widget.Gap)
	c.Paragraph(&footer, p.problem, 2, assets.Band)
	if p.options.Detail != nil {
		c.Cell(r.CutTop(widget.ListRowHeight), p.options.Detail(p.field.Text()), assets.Muted)
	}
	p.list.Draw(c, r, p.rows(h))
}

// Problem returns why the open [Prompt] or [GIF] dialog refused its last answer, or "".
func (h *Host) Problem() string {
	switch d := h.current.(type) {
	case *prompt:
		return d.problem
	case *GIF:
		return d.problem
	}
	return ""
}
