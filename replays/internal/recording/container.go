// Package recording reads and writes .aoiv files. docs/recordings.md gives the format.
//
// A recording holds the results of a run, and nothing about how the engine computed
// them, so every later version of the engine shows the same results.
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

// Version is the version of the format that is written, and the newest that can be read.
// Version 2 only adds chunks, keys and settings to version 1, so one reader reads both.
const Version = 2

const (
	preambleBytes = len(Magic) + 4
	headerBytes   = 16
	trailerBytes  = 8
	maxChunkBytes = 512 << 20 // compressed or not
)

// chunkKind says what a chunk holds.
type chunkKind string

const (
	headChunk    chunkKind = "HEAD"
	levelChunk   chunkKind = "LEVL"
	pictureChunk chunkKind = "PICT"
	tilesChunk   chunkKind = "TILE"
	eventsChunk  chunkKind = "EVNT"
	beliefChunk  chunkKind = "BLIF"
	ticksChunk   chunkKind = "TICK"
	indexChunk   chunkKind = "INDX"
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	byteOrder  = binary.LittleEndian

	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)) // only a bad option fails
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxChunkBytes))
		return d
	})

	errTruncated = errors.New("cut short")
	errDamaged   = errors.New("damaged")
)

func appendChunk(out []byte, k chunkKind, payload []byte) []byte {
	start := len(out)
	out = byteOrder.AppendUint32(byteOrder.AppendUint32(append(out, k...), uint32(len(payload))), crc32.Checksum(payload, castagnoli))
	return append(byteOrder.AppendUint32(out, crc32.Checksum(out[start:], castagnoli)), payload...)
}

// readChunk reads and checks the chunk at an offset. It reuses buffer if that is large enough.
func readChunk(r *io.SectionReader, offset int64, buffer []byte) (chunkKind, []byte, error) {
	var header [headerBytes]byte
	if err := readFull(r, header[:], offset); err != nil {
		return "", nil, err
	}
	size := int64(byteOrder.Uint32(header[4:]))
	switch {
	case crc32.Checksum(header[:12], castagnoli) != byteOrder.Uint32(header[12:]) || size > maxChunkBytes:
		return "", nil, errDamaged
	case offset+headerBytes+size > r.Size():
		return "", nil, errTruncated
	case int64(cap(buffer)) < size:
		buffer = make([]byte, size)
	}
	if err := readFull(r, buffer[:size], offset+headerBytes); err != nil {
		return "", nil, err
	}
	if crc32.Checksum(buffer[:size], castagnoli) != byteOrder.Uint32(header[8:]) {
		return "", nil, errDamaged
	}
	return chunkKind(header[:4]), buffer[:size], nil
}

func readFull(r io.ReaderAt, p []byte, offset int64) error {
	switch n, err := r.ReadAt(p, offset); {
	case n == len(p):
		return nil
	case errors.Is(err, io.EOF):
		return errTruncated
	default:
		return fmt.Errorf("unreadable (%w)", err)
	}
}
