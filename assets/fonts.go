package assets

import (
	"sync"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

// The Go fonts, parsed on first use.
var (
	Regular = embedded(goregular.TTF)
	Bold    = embedded(gobold.TTF)
)

// Fallback returns a bitmap face, FallbackSize pixels high, with the Korean,
// Japanese and Chinese that the Go fonts lack.
func Fallback() font.Face { return bitmapfont.FaceEA }

// FallbackSize is the one size that Fallback comes in.
const FallbackSize = 12

func embedded(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		f, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // it is compiled in
		}
		return f
	})
}
