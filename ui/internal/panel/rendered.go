package panel

import (
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/workspace"
)

// Rendered docks a panel that package render draws, because exported pictures have it too.
type Rendered struct{ Panel render.Panel }

// Shown implements [dock.Panel].
func (Rendered) Shown(w *workspace.Workspace) bool { return !w.Session().Starting() && !w.IsBlank() }

// Length implements [dock.FixedPanel].
func (p Rendered) Length(f *dock.Frame, side display.Rect) float64 {
	return p.Panel.Length(f.Scene, side)
}

// Draw implements [dock.Panel].
func (p Rendered) Draw(f *dock.Frame, r display.Rect) {
	if hit := p.Panel.Draw(f.List(), f.Scene, r); hit != (view.Hit{}) {
		f.Hit = hit
	}
}
