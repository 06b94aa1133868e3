package html

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"image"
	"image/png"
	"math"

	"aoiviz/internal/display"
	"aoiviz/render/internal/vector"
)

// Pictures stores the display lists of a page in little space. The zero value is ready to use.
//
// Most of a frame is the same as the frame before it, or has only moved. So each distinct
// outline, text and image is stored once as a resource, and each distinct shape is stored once
// as a resource with a colour and a position. A picture is then a few runs of shape numbers.
// The function decode in player.js reads this format.
type Pictures struct {
	resources, shapes, pictures table

	resourceIDs map[string]int
	shapeIDs    map[placedShape]int
	lastShape   placedShape

	// Encoding an image is slow, so images are looked up by their pixels first.
	imageIDs map[uint64]int
	seed     maphash.Seed
}

// table is a list of encoded items.
type table struct {
	count int
	data  []byte
}

// add appends an item, and returns its index.
func (t *table) add(item []byte) int {
	t.count, t.data = t.count+1, append(t.data, item...)
	return t.count - 1
}

type placedShape struct{ resource, colour, x, y int }

// unitsPerPixel is the precision of every length. The function decode has the same number.
const unitsPerPixel = 8

// maxBytes keeps a page small enough for a browser to open.
const maxBytes = 128 << 20

// ErrTooLarge is returned by [Pictures.Add].
var ErrTooLarge = errors.New("the page would be too large for a browser; export fewer ticks, or draw fewer layers")

func units(pixels float64) int { return int(math.Round(pixels * unitsPerPixel)) }

func appendInts(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.AppendVarint(b, int64(v))
	}
	return b
}

// Add stores a list, and returns the number by which a [Frame] refers to it. The caller may reuse the list.
func (p *Pictures) Add(l *display.List) (int, error) {
	if p.shapeIDs == nil {
		p.resourceIDs, p.shapeIDs, p.imageIDs, p.seed = map[string]int{}, map[placedShape]int{}, map[uint64]int{}, maphash.MakeSeed()
	}
	type run struct{ first, end int }
	var runs []run
	for shape := range vector.Shapes(l) {
		id, err := p.shapeID(shape)
		if err != nil {
			return 0, err
		}
		if n := len(runs); n == 0 || runs[n-1].end != id {
			runs = append(runs, run{first: id})
		}
		runs[len(runs)-1].end = id + 1
	}
	encoded, end := appendInts(nil, l.Pixels().Dx(), l.Pixels().Dy(), len(runs)), 0
	for _, r := range runs {
		encoded, end = appendInts(encoded, r.first-end, r.end-r.first), r.end
	}
	if len(p.resources.data)+len(p.shapes.data)+len(p.pictures.data) > maxBytes {
		return 0, ErrTooLarge
	}
	return p.pictures.add(encoded), nil
}

func (p *Pictures) shapeID(shape vector.Shape) (int, error) {
	resource, err := p.resourceID(shape)
	if err != nil {
		return 0, err
	}
	c := shape.Color
	s := placedShape{resource, int(c.R)<<24 | int(c.G)<<16 | int(c.B)<<8 | int(c.A), units(shape.At.X), units(shape.At.Y)}
	id, known := p.shapeIDs[s]
	if !known {
		last := p.lastShape
		id = p.shapes.add(appendInts(nil, s.resource-last.resource, s.colour-last.colour, s.x-last.x, s.y-last.y))
		p.shapeIDs[s], p.lastShape = id, s
	}
	return id, nil
}

// resourceID stores what a shape is, apart from its colour and its position.
func (p *Pictures) resourceID(s vector.Shape) (int, error) {
	encoded := appendInts(nil, int(s.Kind))
	switch s.Kind {
	case vector.Polygon:
		encoded = appendInts(encoded, len(s.Outline))
		var last display.Vec
		for _, v := range s.Outline {
			encoded, last = appendInts(encoded, units(v.X)-units(last.X), units(v.Y)-units(last.Y)), v
		}
	case vector.Clip:
		encoded = appendInts(encoded, units(s.Size.X), units(s.Size.Y))
	case vector.Text:
		weight := 400
		if s.Bold {
			weight = 700
		}
		encoded = append(appendInts(encoded, units(s.Size.X), units(s.Size.Y), weight, len(s.Text)), s.Text...)
	case vector.Image:
		file, err := p.imageID(s.Image)
		if err != nil {
			return 0, err
		}
		encoded = appendInts(encoded, units(s.Size.X), units(s.Size.Y), file)
	}
	id, known := p.resourceIDs[string(encoded)]
	if !known {
		id = p.resources.add(encoded)
		p.resourceIDs[string(encoded)] = id
	}
	return id, nil
}

// pngFile is the kind of a resource that holds the pixels of a [vector.Image].
const pngFile = int(vector.Image) + 1

func (p *Pictures) imageID(picture *image.RGBA) (int, error) {
	hash := maphash.Bytes(p.seed, picture.Pix) ^ maphash.Comparable(p.seed, picture.Rect)
	id, known := p.imageIDs[hash]
	if !known {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return 0, err
		}
		id = p.resources.add(append(appendInts(nil, pngFile, file.Len()), file.Bytes()...))
		p.imageIDs[hash] = id
	}
	return id, nil
}

// encode returns the three tables, compressed with gzip and then written in base64.
func (p *Pictures) encode() (string, error) {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	for _, t := range []table{p.resources, p.shapes, p.pictures} {
		if _, err := w.Write(append(appendInts(nil, t.count), t.data...)); err != nil {
			return "", err
		}
	}
	err := w.Close()
	return base64.StdEncoding.EncodeToString(compressed.Bytes()), err
}
