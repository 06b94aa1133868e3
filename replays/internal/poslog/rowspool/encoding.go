package rowspool

import (
	"encoding/binary"

	"aoiviz/engine/geom"
	"aoiviz/replays/internal/varint"
)

// WritePoint appends a position.
func WritePoint(b *varint.Buffer, p geom.Point) {
	*b = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(*b, int64(p.X)), int64(p.Y)), int64(p.Z))
}

// ReadPoint reads what WritePoint wrote.
func ReadPoint(r *varint.Reader) geom.Point {
	return geom.Point{X: int32(r.Int()), Y: int32(r.Int()), Z: int32(r.Int())}
}

// AppendText appends the length of a text, and then its bytes.
func AppendText(b *varint.Buffer, text string) {
	b.Uint(len(text))
	*b = append(*b, text...)
}

// ReadText reads what AppendText wrote. The result shares the Reader's bytes.
func ReadText(r *varint.Reader) (text []byte) {
	n := r.Uint()
	text, r.Rest = r.Rest[:n], r.Rest[n:]
	return text
}
