package screen

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"

	"aoiviz/internal/display"
)

// textureCache is an LRU cache of the textures of images, with the most recently used first.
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
	const capacity = 8 // more than one frame can use
	wanted := cachedTexture{source: source}
	if i := slices.IndexFunc(*p, func(c cachedTexture) bool { return c.source == source }); i >= 0 {
		wanted = (*p)[i]
		*p = slices.Delete(*p, i, i+1)
	} else {
		wanted.texture = ebiten.NewImageFromImage(shrinkToTextureLimit(source))
	}
	*p = slices.Insert(*p, 0, wanted)
	if len(*p) > capacity {
		(*p)[capacity].texture.Deallocate()
		*p = (*p)[:capacity]
	}
	return wanted.texture
}

// shrinkToTextureLimit scales a picture down to a size that every graphics card accepts.
// Ebitengine panics on a texture that is too large.
func shrinkToTextureLimit(source *image.RGBA) *image.RGBA {
	const maxSide = 4094 // 4096, less the border that Ebitengine adds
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
