package screen

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"

	"aoiviz/internal/display"
)

// pictures holds the textures of the images that were drawn last, newest first.
type textureCache []cachedTexture

type cachedTexture struct {
	source  *image.RGBA
	texture *ebiten.Image
}

func (p *textureCache) draw(dst *ebiten.Image, op *display.Op) {
	texture := p.texture(op.Image)
	size, options := op.Points[1].Sub(op.Points[0]), ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(size.X/float64(texture.Bounds().Dx()), size.Y/float64(texture.Bounds().Dy()))
	options.GeoM.Translate(op.Points[0].X, op.Points[0].Y)
	options.ColorScale.ScaleAlpha(float32(op.Color.A) / 0xff)
	dst.DrawImage(texture, &options)
}

func (p *textureCache) texture(source *image.RGBA) *ebiten.Image {
	const kept = 4
	wanted := cachedTexture{source: source}
	if i := slices.IndexFunc(*p, func(held cachedTexture) bool { return held.source == source }); i >= 0 {
		wanted = (*p)[i]
		*p = slices.Delete(*p, i, i+1)
	} else {
		wanted.texture = ebiten.NewImageFromImage(shrinkToTextureLimit(source))
	}
	*p = slices.Insert(*p, 0, wanted)
	if len(*p) > kept {
		(*p)[kept].texture.Deallocate()
		*p = (*p)[:kept]
	}
	return wanted.texture
}

// shrinkToTextureLimit shrinks a picture until any graphics card takes it. Ebitengine panics at one that is too large.
func shrinkToTextureLimit(source *image.RGBA) *image.RGBA {
	const maxSide = 4094 // it adds a border
	size := source.Rect.Size()
	longest := max(size.X, size.Y)
	if longest <= maxSide {
		return source
	}
	size = size.Mul(maxSide).Div(longest)
	small := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.NearestNeighbor.Scale(small, small.Rect, source, source.Rect, draw.Src, nil)
	return small
}
