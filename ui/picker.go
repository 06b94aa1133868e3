package ui

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

// picker is a sheet with one line to type in, and perhaps a list that follows it.
type picker struct {
	title, hint, verb string
	field             field
	list              func(typed string) []option // may be nil
	take              func(text string) error     // an error keeps the sheet open

	options []option
	listed  *string // what options are for
	current int     // one more than the index of the option that the arrows are on
	problem string
}

type option struct {
	label, value string
	partial      bool // it is only filled in, as a folder is
}

// prompt shows a picker with no list.
func (a *app) prompt(title, value, hint string, take func(string) error) {
	a.overlay.show(&picker{title: title, hint: hint, verb: "Set", field: field{value, true}, take: take})
}

func (p *picker) typed() *field {
	if p.list != nil && (p.listed == nil || *p.listed != p.field.text) {
		start := p.field.text
		if p.field.fresh { // only a suggestion, so it narrows nothing
			start, _ = filepath.Split(start)
		}
		p.options = p.list(start)
		p.listed = new(p.field.text)
		p.current = 0
		p.problem = ""
	}
	switch {
	case struck(ebiten.KeyArrowDown, true):
		p.current = min(p.current+1, len(p.options))
	case struck(ebiten.KeyArrowUp, true):
		p.current = max(p.current-1, 0)
	case struck(ebiten.KeyTab, false) && len(p.options) > 0:
		p.field = field{text: p.options[max(p.current-1, 0)].value}
	}
	return &p.field
}

func (p *picker) accept(a *app) {
	if p.current > 0 {
		p.choose(a, p.options[p.current-1])
	} else {
		p.choose(a, option{value: p.field.text})
	}
}

func (p *picker) choose(a *app, o option) {
	if o.partial {
		p.field = field{text: o.value}
		return
	}
	a.overlay.show(nil)
	if err := p.take(strings.TrimSpace(o.value)); err != nil {
		p.problem = err.Error()
		a.overlay.show(p)
	}
}

func (p *picker) draw(a *app) {
	const lineHeight = 22
	size := display.V(460, 178)
	if p.list != nil {
		size = display.V(620, 460)
	}
	r := a.sheetCard(p.title, size)
	a.drawField(r.CutTop(rowHeight+2), &p.field, p.hint)
	row := r.CutBottom(rowHeight)
	a.chipAtRight(&row, p.verb, true, &action{do: p.accept})
	a.chipAtRight(&row, "Cancel", false, dismiss)
	r.CutTop(8)
	foot := r.CutBottom(2*display.Body.LineHeight() + gap)
	a.paragraph(&foot, p.problem, 2, assets.Band)

	fit := max(int(r.Height()/lineHeight), 1)
	if wheel := a.pointer.wheel.Y; wheel != 0 {
		p.current = min(max(p.current+3*cmp.Compare(0, wheel), 0), len(p.options))
		a.pointer.wheel.Y = 0
	}
	for i := max(p.current-fit, 0); i < len(p.options) && r.Height() >= lineHeight; i++ {
		row := r.CutTop(lineHeight)
		if i+1 == p.current {
			a.list.FillRounded(row, 4, assets.Raised)
		}
		a.write(a.flat(row, &action{do: func(a *app) { p.choose(a, p.options[i]) }}).Inset(4), p.options[i].label, assets.Text)
	}
}
