package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/render"
	"aoiviz/render/screen"
	"aoiviz/replays"
)

func drawBundled(name string) *display.List {
	doc, err := replays.OpenBundled(name)
	if err != nil {
		log.Fatal(err)
	}
	list, err := render.DrawTick(doc, render.ExportOptions{Size: image.Pt(1280, 720)}, func(int, int) error { return nil })
	if err != nil {
		log.Fatal(err)
	}
	return list
}

// listWindow shows one display list through the window's painter.
type listWindow struct {
	list    *display.List
	painter screen.Painter
}

func (*listWindow) Update() error              { return nil }
func (e *listWindow) Draw(dst *ebiten.Image)   { e.painter.Paint(dst, e.list.Ops) }
func (*listWindow) Layout(w, h int) (int, int) { return w, h }

// paint runs as a process of its own, because Ebitengine needs the main thread.
func paint() {
	ebiten.SetWindowTitle("painter test - aoiviz")
	ebiten.SetWindowSize(1280, 720)
	if err := ebiten.RunGame(&listWindow{list: drawBundled(os.Args[1])}); err != nil {
		log.Fatal(err)
	}
}

func TestBothPaintersGiveTheSamePicture(t *testing.T) {
	// The painters antialias edges and the ends of dashes differently, so the test compares the
	// mean colour of small squares. A missing mark, letter or line still exceeds maxGap.
	const side, maxGap = 4, 24
	for _, name := range []string{"tour", "ghost-enter", "solver"} {
		t.Run(name, func(t *testing.T) {
			d, want := newDesktop(t), paintedInSoftware(t, name)
			d.launch("paint", name)
			d.point(image.Pt(1279, 799))
			d.until("the same picture", func() string {
				pixel := d.screen().RGBAAt
				for square := range 1280 / side * 720 / side {
					var gaps [3]int
					left, top := square%(1280/side)*side, square/(1280/side)*side
					for i := range side * side {
						a, b := pixel(left+i%side, top+i/side), want.RGBAAt(left+i%side, top+i/side)
						gaps = [3]int{gaps[0] + int(a.R) - int(b.R), gaps[1] + int(a.G) - int(b.G), gaps[2] + int(a.B) - int(b.B)}
					}
					if gap := max(slices.Max(gaps[:]), -slices.Min(gaps[:])) / (side * side); gap > maxGap {
						return fmt.Sprintf("a gap of %d at %d, %d", gap, left, top)
					}
				}
				return ""
			})
		})
	}
}

func paintedInSoftware(t *testing.T, name string) *image.RGBA {
	t.Helper()
	var file bytes.Buffer
	if err := render.WritePNG(&file, drawBundled(name)); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.RGBA)
}
