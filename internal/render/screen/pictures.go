package screen

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/render/display"
)

// pictures holds the textures of the images that were drawn last, newest first.
type pictures []picture

type picture struct {
	source  *image.RGBA
	texture *ebiten.Image
}

func (p *pictures) draw(dst *ebiten.Image, op *display.Op) {
	const kept = 4
	i := slices.IndexFunc(*p, func(held picture) bool { return held.source == op.Image })
	if i < 0 {
		if len(*p) == kept {
			(*p)[kept-1].texture.Deallocate()
			*p = (*p)[:kept-1]
		}
		i = len(*p)
		*p = append(*p, picture{op.Image, ebiten.NewImageFromImage(op.Image)})
	}
	held := (*p)[i]
	*p = slices.Insert(slices.Delete(*p, i, i+1), 0, held)

	size := op.Points[1].Sub(op.Points[0])
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(size.X/float64(op.Image.Rect.Dx()), size.Y/float64(op.Image.Rect.Dy()))
	options.GeoM.Translate(op.Points[0].X, op.Points[0].Y)
	options.ColorScale.ScaleAlpha(float32(op.Color.A) / 0xff)
	dst.DrawImage(held.texture, &options)
}
