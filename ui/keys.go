package ui

import (
	"cmp"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/internal/textfmt"
)

// chord is a key, and the modifiers that must be down with it. Cmd counts as Ctrl.
type chord struct {
	key            ebiten.Key
	shift, control bool
}

func press(keys ...ebiten.Key) []chord     { return chord{}.with(keys) }
func shift(keys ...ebiten.Key) []chord     { return chord{shift: true}.with(keys) }
func ctrl(keys ...ebiten.Key) []chord      { return chord{control: true}.with(keys) }
func ctrlShift(keys ...ebiten.Key) []chord { return chord{control: true, shift: true}.with(keys) }

func (c chord) with(keys []ebiten.Key) (all []chord) {
	for _, key := range keys {
		all = append(all, chord{key, c.shift, c.control})
	}
	return all
}

// keyCaps are what is printed on the keys that Ebitengine calls something else.
var keyCaps = map[ebiten.Key]string{
	ebiten.KeyComma: ",", ebiten.KeyPeriod: ".", ebiten.KeyBracketLeft: "[", ebiten.KeyBracketRight: "]",
	ebiten.KeyPageUp: "Page Up", ebiten.KeyPageDown: "Page Down", ebiten.KeyEscape: "Esc", ebiten.KeyEqual: "=",
}

func (c chord) String() string {
	name := cmp.Or(keyCaps[c.key], strings.TrimPrefix(c.key.String(), "Digit"))
	return textfmt.Either(c.control, "Ctrl-", "") + textfmt.Either(c.shift, "Shift-", "") + name
}

func (c chord) struck(repeats bool) bool {
	return struck(c.key, repeats) && c.shift == ebiten.IsKeyPressed(ebiten.KeyShift) && c.control == controlHeld()
}

var arrows = []ebiten.Key{ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowLeft, ebiten.KeyArrowDown}

// arrowsStruck returns the way that the arrow keys ask to go.
func arrowsStruck(cm int64) (dxCm, dyCm int64) {
	along := func(key ebiten.Key) int64 {
		if struck(key, true) {
			return cm
		}
		return 0
	}
	return along(ebiten.KeyArrowRight) - along(ebiten.KeyArrowLeft), along(ebiten.KeyArrowUp) - along(ebiten.KeyArrowDown)
}

func (a *app) useKeys() {
	if len(inpututil.AppendPressedKeys(nil)) > 0 {
		a.stir()
	}
	if f, ok := a.overlay.sheet.(form); ok {
		f.typed().edit()
	}
	switch d, asking := a.overlay.sheet.(dialog); {
	case asking && finish.pressed():
		d.accept(a)
	case asking && dismiss.pressed():
		a.dismiss()
	case !asking && !a.panel.typing:
		for action := range allActions {
			if action.pressed() {
				a.stir()
				action.do(a)
			}
		}
	}
}

func struck(key ebiten.Key, repeats bool) bool {
	const delay, interval = 24, 3 // updates
	held := inpututil.KeyPressDuration(key)
	return inpututil.IsKeyJustPressed(key) || repeats && held > delay && held%interval == 0
}

func controlHeld() bool {
	return ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
}
