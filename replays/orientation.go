package replays

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
)

// jpegOrientation returns a JPEG's EXIF orientation, from 1 to 8. It returns 1, which
// means upright, if the metadata is missing or broken, as picture viewers do.
func jpegOrientation(file []byte) (orientation int) {
	orientation = 1
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(file), ImageFormat: imagemeta.JPEG, Sources: imagemeta.EXIF,
		HandleTag: func(tag imagemeta.TagInfo) error {
			if n, ok := tag.Value.(uint16); ok && tag.Tag == "Orientation" && 1 <= n && n <= 8 {
				orientation = int(n)
				return imagemeta.ErrStopWalking
			}
			return nil
		},
	})
	return orientation
}

// upright turns and mirrors a stored picture as its EXIF orientation says.
func upright(stored *image.RGBA, orientation int) *image.RGBA {
	if orientation == 1 {
		return stored
	}
	steps := [...]struct{ mirrorX, mirrorY, transpose bool }{
		2: {true, false, false}, 3: {true, true, false}, 4: {false, true, false},
		5: {false, false, true}, 6: {false, true, true}, 7: {true, true, true}, 8: {true, false, true},
	}[orientation]
	size := stored.Rect.Size()
	transpose := func(p image.Point) image.Point {
		if steps.transpose {
			return image.Pt(p.Y, p.X)
		}
		return p
	}
	out := image.NewRGBA(image.Rectangle{Max: transpose(size)})
	for y := range size.Y {
		for x := range size.X {
			p := image.Pt(x, y)
			if steps.mirrorX {
				p.X = size.X - 1 - x
			}
			if steps.mirrorY {
				p.Y = size.Y - 1 - y
			}
			p = transpose(p)
			out.SetRGBA(p.X, p.Y, stored.RGBAAt(x, y))
		}
	}
	return out
}
