package replays

import (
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
	"aoiviz/replays/internal/recording"
	"aoiviz/replays/internal/scenario"
)

// maxPictureBytes is the size limit of a picture's file. It is enough for the largest picture with no compression.
const maxPictureBytes = 5 * document.MaxPictureSide * document.MaxPictureSide

// newMap returns a Map whose picture comes from read. Its errors start with the prefix.
func newMap(prefix string, read func() ([]byte, error)) *document.Map {
	explain := func(err error) error {
		if err == nil {
			return nil
		}
		return fmt.Errorf("%s: %w", prefix, cmp.Or(errors.Unwrap(err), err))
	}
	m := &document.Map{}
	m.File = func() ([]byte, error) {
		file, err := read()
		if err == nil {
			err = checkPicture(file)
		}
		return file, explain(err)
	}
	m.Picture = sync.OnceValues(func() (*image.RGBA, error) {
		file, err := m.File()
		if err != nil {
			return nil, err
		}
		picture, err := decodePicture(file)
		return picture, explain(err)
	})
	return m
}

func readPicture(path string) (*image.RGBA, error) {
	return newMap(path, func() ([]byte, error) { return readPictureFile(path) }).Picture()
}

func readPictureFile(path string) ([]byte, error) {
	file, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxPictureBytes {
		return nil, fmt.Errorf("past the size limit of %d MiB for a picture", maxPictureBytes>>20)
	}
	return io.ReadAll(file)
}

func checkPicture(file []byte) error {
	switch config, _, err := image.DecodeConfig(bytes.NewReader(file)); {
	case err != nil:
		return errors.New("not a PNG, JPEG, GIF, BMP or WebP picture")
	case max(config.Width, config.Height) > document.MaxPictureSide || min(config.Width, config.Height) < 1:
		return fmt.Errorf("%d by %d is past the picture limit of %d pixels a side", config.Width, config.Height, document.MaxPictureSide)
	}
	return nil
}

func decodePicture(file []byte) (*image.RGBA, error) {
	decoded, format, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	if format == "jpeg" {
		picture = upright(picture, jpegOrientation(file))
	}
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
	path := resolvePath(d.Name, m.Image)
	loaded := newMap(fmt.Sprintf("%v: the map %s", m.Place, path), func() ([]byte, error) { return readPictureFile(path) })
	loaded.Path, loaded.At, loaded.WidthCm = path, m.At, m.WidthCm
	if d.Map != nil && relativePath(d.Map.Path, "") == relativePath(path, "") {
		loaded.Picture = d.Map.Picture
	}
	return loaded
}

// embeddedMap returns a recording's map.
func embeddedMap(name string, m *recording.Map) *document.Map {
	if m == nil {
		return nil
	}
	loaded := newMap(name+": the map", func() ([]byte, error) { return m.File, nil })
	loaded.At, loaded.WidthCm = m.At, m.WidthCm
	return loaded
}

// embeddedTiles returns the picture of a recording's tile map.
func embeddedTiles(name string, t *recording.Tiles) *document.Tiles {
	if t == nil {
		return nil
	}
	decode := newMap(name, func() ([]byte, error) { return t.PNG, nil }).Picture
	return &document.Tiles{Area: t.Area, Picture: func() *image.RGBA {
		picture, _ := decode() // the level is drawn without a picture that cannot be decoded
		return picture
	}}
}
