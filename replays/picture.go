package replays

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"sync"

	// The standard library's image formats, for maps.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	// More image formats, for maps.
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/scenario"
)

func lazyPicture(path string) func() (*image.RGBA, error) {
	return sync.OnceValues(func() (*image.RGBA, error) {
		picture, err := readPicture(path)
		if err != nil {
			return nil, fmt.Errorf("the map %s: %w", path, cmp.Or(errors.Unwrap(err), err))
		}
		return picture, nil
	})
}

func readPicture(path string) (*image.RGBA, error) {
	file, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var head bytes.Buffer
	config, _, err := image.DecodeConfig(io.TeeReader(file, &head))
	switch {
	case err != nil:
		return nil, errors.New("not a PNG, JPEG, GIF, BMP or WebP picture")
	case max(config.Width, config.Height) > document.MaxPictureSide || min(config.Width, config.Height) < 1:
		return nil, fmt.Errorf("%d by %d is past the picture limit of %d pixels a side", config.Width, config.Height, document.MaxPictureSide)
	}
	decoded, _, err := image.Decode(bufio.NewReader(io.MultiReader(&head, file)))
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return picture, nil
}

// IsPicture reports whether a file is an image that could be used as a map.
func IsPicture(path string) bool {
	file, err := openRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, _, err = image.DecodeConfig(file)
	return err == nil
}

// loadMap returns a scenario's map. If d.Map, from an earlier revision of the scenario,
// has the same file, its picture is reused and not read again.
func loadMap(d *document.Document, m *scenario.Map) *document.Map {
	if m == nil {
		return nil
	}
	b := &document.Map{Path: resolvePath(d.Name, m.Image), At: m.At, WidthCm: m.WidthCm}
	if b.Picture = lazyPicture(b.Path); d.Map != nil && relativePath(d.Map.Path, "") == relativePath(b.Path, "") {
		b.Picture = d.Map.Picture
	}
	return b
}
