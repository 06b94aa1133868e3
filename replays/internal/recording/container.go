// Package recording reads and writes .aoiv files. docs/recordings.md gives the format.
//
// A recording holds what happened, and nothing of how the engine got there, so
// that any later engine shows the same.
package recording

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"

	"aoiviz/internal/textio"
)

// Magic is how every recording starts.
const Magic = textio.RecordingMagic

// Version is the newest that can be read, and the one that is written.
const Version = 1

const (
	preambleBytes = len(Magic) + 4
	headerBytes   = 16
	trailerBytes  = 8
	maxChunkBytes = 512 << 20 // packed or not
)

// kind is what a chunk holds.
type kind string

const (
	headChunk  kind = "HEAD"
	levelChunk kind = "LEVL"
	ticksChunk kind = "TICK"
	indexChunk kind = "INDX"
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	order      = binary.LittleEndian

	packer = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)) // only a bad option fails
		return e
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxChunkBytes))
		return d
	})

	errCut     = errors.New("cut short")
	errDamaged = errors.New("damaged")
)

func appendChunk(out []byte, k kind, payload []byte) []byte {
	start := len(out)
	out = order.AppendUint32(order.AppendUint32(append(out, k...), uint32(len(payload))), crc32.Checksum(payload, castagnoli))
	return append(order.AppendUint32(out, crc32.Checksum(out[start:], castagnoli)), payload...)
}

// readChunk reads and checks the chunk at an offset, into buffer if it has room.
func readChunk(r *io.SectionReader, offset int64, buffer []byte) (kind, []byte, error) {
	var header [headerBytes]byte
	if err := readFull(r, header[:], offset); err != nil {
		return "", nil, err
	}
	size := int64(order.Uint32(header[4:]))
	switch {
	case crc32.Checksum(header[:12], castagnoli) != order.Uint32(header[12:]) || size > maxChunkBytes:
		return "", nil, errDamaged
	case offset+headerBytes+size > r.Size():
		return "", nil, errCut
	case int64(cap(buffer)) < size:
		buffer = make([]byte, size)
	}
	if err := readFull(r, buffer[:size], offset+headerBytes); err != nil {
		return "", nil, err
	}
	if crc32.Checksum(buffer[:size], castagnoli) != order.Uint32(header[8:]) {
		return "", nil, errDamaged
	}
	return kind(header[:4]), buffer[:size], nil
}

func readFull(r io.ReaderAt, p []byte, offset int64) error {
	switch n, err := r.ReadAt(p, offset); {
	case n == len(p):
		return nil
	case errors.Is(err, io.EOF):
		return errCut
	default:
		return fmt.Errorf("unreadable (%w)", err)
	}
}
