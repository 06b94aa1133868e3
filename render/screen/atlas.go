package screen

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"
)

const atlasSide = 1024

// solid is a point inside an opaque block of the atlas. Plain fills sample the texture there.
var solid = image.Pt(2, 2)

// atlas packs masks into one texture, in rows.
type atlas struct {
	image     *ebiten.Image
	placed    map[*image.Alpha]image.Rectangle
	next      image.Point
	rowHeight int
}

func (a *atlas) reset() {
	*a = atlas{image: ebiten.NewImage(atlasSide, atlasSide), placed: map[*image.Alpha]image.Rectangle{}}
	block := image.NewAlpha(image.Rectangle{Max: solid.Mul(2)})
	draw.Draw(block, block.Rect, image.NewUniform(color.Opaque), image.Point{}, draw.Src)
	a.place(block)
}

// place returns where a mask is in the texture, and adds the mask if it is new. It returns
// false if the texture is full.
func (a *atlas) place(mask *image.Alpha) (image.Rectangle, bool) {
	r, ok := a.placed[mask]
	if ok {
		return r, true
	}
	size := mask.Rect.Size()
	if a.next.X+size.X > atlasSide {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight+1), 0
	}
	r = image.Rectangle{Min: a.next, Max: a.next.Add(size)}
	if r.Max.Y > atlasSide {
		return r, false
	}
	a.placed[mask] = r
	a.next.X = r.Max.X + 1
	a.rowHeight = max(a.rowHeight, size.Y)

	white := make([]byte, 0, 4*len(mask.Pix))
	for _, alpha := range mask.Pix {
		white = append(white, alpha, alpha, alpha, alpha)
	}
	if part, ok := a.image.SubImage(r).(*ebiten.Image); ok {
		part.WritePixels(white)
	}
	return r, true
}
