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

func stillOf(name string) *display.List {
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

// easel shows one display list through the window's painter.
type easel struct {
	list    *display.List
	painter screen.Painter
}

func (*easel) Update() error              { return nil }
func (e *easel) Draw(dst *ebiten.Image)   { e.painter.Paint(dst, e.list.Ops) }
func (*easel) Layout(w, h int) (int, int) { return w, h }

// paint is a program, since Ebitengine needs the main thread of one.
func paint() {
	ebiten.SetWindowTitle("easel - aoiviz")
	ebiten.SetWindowSize(1280, 720)
	if err := ebiten.RunGame(&easel{list: stillOf(os.Args[1])}); err != nil {
		log.Fatal(err)
	}
}

func TestBothPaintersGiveOnePicture(t *testing.T) {
	// They smooth edges and the ends of dashes differently, so small squares are compared
	// by their mean. A missing mark, letter or line is still well past this.
	const side, mostGap = 4, 24
	for _, name := range []string{"tour", "ghost-enter", "solver"} {
		t.Run(name, func(t *testing.T) {
			d, want := newDesktop(t), paintedInSoftware(t, name)
			d.launch("paint", name)
			d.point(image.Pt(1279, 799))
			d.until("the same picture", func() string {
				pixel := d.screen()
				for square := range 1280 / side * 720 / side {
					var gaps [3]int
					left, top := square%(1280/side)*side, square/(1280/side)*side
					for i := range side * side {
						a, b := pixel(left+i%side, top+i/side), want.RGBAAt(left+i%side, top+i/side)
						gaps = [3]int{gaps[0] + int(a.R) - int(b.R), gaps[1] + int(a.G) - int(b.G), gaps[2] + int(a.B) - int(b.B)}
					}
					if gap := max(slices.Max(gaps[:]), -slices.Min(gaps[:])) / (side * side); gap > mostGap {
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
	if err := render.WritePNG(&file, stillOf(name)); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.RGBA)
}
