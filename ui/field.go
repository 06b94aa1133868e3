package ui

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

// field is a line that is being typed.
type field struct {
	text  string
	fresh bool // it is all selected, so the first key replaces it
}

// edit applies this update's keys.
func (f *field) edit() {
	if typed := string(ebiten.AppendInputChars(nil)); typed != "" && !controlHeld() {
		if f.fresh {
			f.text = ""
		}
		f.text, f.fresh = f.text+typed, false
	}
	switch {
	case struck(ebiten.KeyBackspace, true) && (f.fresh || controlHeld()):
		f.text, _ = filepath.Split(strings.TrimRight(f.text, `/\`))
		f.fresh = false
	case struck(ebiten.KeyBackspace, true):
		_, size := utf8.DecodeLastRuneInString(f.text)
		f.text = f.text[:len(f.text)-size]
	case inpututil.IsKeyJustPressed(ebiten.KeyA) && controlHeld():
		f.fresh = true
	case inpututil.IsKeyJustPressed(ebiten.KeyArrowRight):
		f.fresh = false
	}
}

func (a *app) drawField(r display.Rect, f *field, hint string) {
	l := &a.list
	l.FillRounded(r, 4, assets.Player)
	l.FillRounded(r.Inset(1), 3, assets.Background)
	r = r.Inset(5)
	text := l.Tail(f.text, display.Body, r.Width()-4) // the end is where the typing is
	if f.fresh {
		l.Fill(display.R(r.Min.X, r.Min.Y, l.TextWidth(text, display.Body), r.Height()), assets.Lit)
	}
	if text == "" {
		a.write(r.Inset(3), hint, assets.Faint)
	}
	x := l.Text(text, display.V(r.Min.X, r.Centre().Y), display.Body, assets.Text)
	l.Fill(display.R(x+1, r.Min.Y, 1, r.Height()), assets.Text)
}
