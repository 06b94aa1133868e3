package ui

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/internal/replays/draft"
)

func (a *app) useKeys() {
	if len(inpututil.AppendPressedKeys(nil)) > 0 {
		a.stir()
	}
	if f, typing := a.overlay.sheet.(form); typing {
		f.typed().edit()
		if struck(ebiten.KeyEnter, false) || struck(ebiten.KeyNumpadEnter, false) {
			f.accept(a)
		} else if dismiss.pressed() {
			a.dismiss()
		}
		return
	}
	if a.panel.typing {
		return
	}
	for _, action := range actions {
		if action.pressed() {
			a.stir()
			action.do(a)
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

// dismiss undoes the most recent kind of thing that is in the way.
func (a *app) dismiss() {
	switch {
	case a.overlay.modal():
	case a.hunt != nil:
		a.toggleHunt()
	case a.tool != nil:
		a.tool, a.sketch = nil, nil
	case len(a.chores) > 0 && a.chores[len(a.chores)-1].film == nil:
		a.chores[len(a.chores)-1].cancel()
	case a.loading != nil:
		a.stopLoading()
	case a.inside > 0 || a.worker != nil || a.job > 0 || a.recompute:
		a.inside, a.worker, a.job, a.recompute = 0, nil, 0, false
	case a.interval != nil || a.heat != nil || a.revealing:
		a.interval, a.heat, a.revealing, a.reading = nil, nil, false, ""
	case a.solving:
		a.setSolving(false)
	case a.sliceCm != nil:
		a.sliceCm = nil
	default:
		a.focus.Subject = ""
		a.focus.Selected = a.focus.Observer
		a.picked = draft.Ref{}
	}
	a.overlay = overlay{}
}
