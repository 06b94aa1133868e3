package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"aoiviz/internal/textio"
)

// gid is a global tile id, with flags in its highest four bits. The id 0 is no tile.
type gid uint32

const (
	flipX        gid = 1 << 31
	flipY        gid = 1 << 30
	flipDiagonal gid = 1 << 29 // swaps x and y, before the other two flips
)

// id returns g without its flags.
func (g gid) id() gid { return g & (1<<28 - 1) }

// maxCells limits the cells of all layers together. A small compressed file can claim any number.
const maxCells = 64 << 20

// grid is a rectangle of cells: a whole layer, or one chunk of an infinite map.
type grid struct {
	column, row, width int // the position is of the top left cell
	cells              []gid
}

func (g *grid) height() int { return len(g.cells) / g.width }

// grids decodes the cells of a layer.
func (r *reader) grids(l *layer) (grids []grid, _ error) {
	var chunks []tileData
	for _, c := range l.Chunks {
		c.Data.X, c.Data.Y, c.Data.Width, c.Data.Height = c.X, c.Y, c.Width, c.Height
		chunks = append(chunks, c.Data)
	}
	whole := valueOr(l.Data, tileData{})
	chunks = append(chunks, whole.Chunks...)
	// An empty layer of an infinite map has a size, but no cells.
	if isEmpty := strings.TrimSpace(whole.Text) == "" && whole.Tiles == nil; l.Data != nil && chunks == nil && (!isEmpty || !r.Infinite) {
		whole.Width, whole.Height = cmp.Or(l.Width, r.Width), cmp.Or(l.Height, r.Height)
		chunks = append(chunks, whole)
	}
	for _, c := range chunks {
		if c.Width <= 0 || c.Height <= 0 {
			return nil, fmt.Errorf("a size of %d by %d tiles is not possible", c.Width, c.Height)
		}
		count := int64(c.Width) * int64(c.Height)
		if r.cells += count; r.cells > maxCells {
			return nil, errors.New("past the limit of 67,108,864 cells in all layers")
		}
		c.Encoding, c.Compression = cmp.Or(c.Encoding, whole.Encoding), cmp.Or(whole.Compression, l.Compression)
		cells, err := c.decode(int(count))
		if err != nil {
			return nil, err
		}
		if len(cells) != int(count) {
			return nil, fmt.Errorf("the data does not have the %d tiles that a size of %d by %d needs", count, c.Width, c.Height)
		}
		grids = append(grids, grid{column: int(c.X), row: int(c.Y), width: int(c.Width), cells: cells})
	}
	return grids, nil
}

// decode returns the cells. It decompresses little more than the count that is expected.
func (d *tileData) decode(count int) (cells []gid, _ error) {
	switch d.Encoding {
	case "":
		for _, t := range d.Tiles {
			cells = append(cells, t.GID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(d.Text, func(c rune) bool { return c == ',' || c <= ' ' }) {
			n, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%s is not the number of a tile", textio.Quote(field))
			}
			cells = append(cells, gid(n))
		}
	case "base64":
		packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(d.Text), ""))
		if err != nil {
			return nil, errors.New("the data is not valid base64")
		}
		data, err := decompress(d.Compression, packed, 4*(int64(count)+1))
		if err != nil {
			return nil, fmt.Errorf("cannot decompress the data: %w", err)
		}
		cells = make([]gid, len(data)/4)
		for i := range cells {
			cells[i] = gid(binary.LittleEndian.Uint32(data[4*i:]))
		}
	default:
		return nil, fmt.Errorf("unknown encoding %s; expected csv or base64", textio.Quote(d.Encoding))
	}
	return cells, nil
}

func decompress(method string, packed []byte, maxBytes int64) (_ []byte, err error) {
	var in io.Reader = bytes.NewReader(packed)
	switch method {
	case "":
	case "zlib":
		in, err = zlib.NewReader(in)
	case "gzip":
		in, err = gzip.NewReader(in)
	case "zstd":
		// With a concurrency of 1, the decoder starts no goroutine, and so needs no Close.
		in, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(4*maxCells))
	default:
		err = fmt.Errorf("unknown compression %s; expected zlib, gzip or zstd", textio.Quote(method))
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(in, maxBytes))
}
