package recording

import (
	"bytes"
	"image/png"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/replays/internal/varint"
)

// Tiles is the picture of a level that is a tile map.
type Tiles struct {
	Area geom.Rect
	PNG  []byte
}

// NewTiles encodes a level's picture. It returns nil if there is no picture.
func NewTiles(tiles *document.Tiles) *Tiles {
	var file bytes.Buffer
	if tiles == nil || tiles.Picture() == nil || png.Encode(&file, tiles.Picture()) != nil {
		return nil
	}
	return &Tiles{Area: tiles.Area, PNG: file.Bytes()}
}

func (t *Tiles) encode() (b varint.Buffer) {
	appendJSON(&b, [2][3]int64{triple(t.Area.Min), triple(t.Area.Max)})
	return append(b, t.PNG...)
}

func decodeTiles(payload []byte) (*Tiles, error) {
	in, c := varint.Reader{Rest: payload}, validator{}
	corners := readJSON[[2][3]int64](&in)
	area := geom.Rect{Min: c.point(corners[0]), Max: c.point(corners[1])}
	if in.Bad || c.err != nil {
		return nil, errDamaged
	}
	return &Tiles{Area: area, PNG: slices.Clone(in.Rest)}, nil
}
