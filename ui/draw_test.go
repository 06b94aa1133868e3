package ui

import (
	"bytes"
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/assets"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

// Several updates may run between drawing a display list and painting it, and they lay the window out again.
func TestUpdatesDoNotDisturbAnUnpaintedPicture(t *testing.T) {
	d := openScene(t, uitest.Couple)
	d.wantBlobs(1, canvas, assets.Player)
	before := d.picture()

	ctrlN := uitest.Press(ebiten.KeyN)
	ctrlN.Control = true
	d.update(ctrlN)
	uitest.Poll(t, "the new scene", func() bool { d.update(input.State{}); return !d.current().Session().Starting() })
	if !bytes.Equal(d.picture().Pix, before.Pix) {
		t.Error("the picture changed before the next redraw")
	}
	d.redraw()
	d.wantBlobs(0, canvas.Intersect(canvas.Add(image.Pt(0, 40))), assets.Player) // below the buttons of Build mode
}

func TestAnIdleWindowStopsDrawing(t *testing.T) {
	d := openScene(t, uitest.Couple)
	for range 2 * tooltipDelay {
		d.waitIdle()
	}
	if d.needsRedraw() {
		t.Fatal("the window is still drawing")
	}
	if d.update(uitest.Press(ebiten.KeyTab)); !d.needsRedraw() {
		t.Fatal("a key did not wake the window")
	}
	d.redraw()
	if d.layout.Canvas.Width() != defaultWidth {
		t.Errorf("with the panels hidden, the canvas is %v", d.layout.Canvas)
	}
	d.wantBlobs(1, image.Rect(0, 40, defaultWidth, 760), assets.Seen)
}
