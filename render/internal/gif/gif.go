// Package gif is a streaming GIF encoder. It uses one palette for all frames, and writes only
// the pixels that change. The standard library's encoder needs every frame in memory.
package gif

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"
	"time"
)

const (
	hundredth = 10 * time.Millisecond

	// MinDelay is the shortest duration of a frame. Browsers show a shorter frame for a tenth of a
	// second.
	MinDelay = 2 * hundredth
)

// Writer writes one looping animation.
type Writer struct {
	out     io.Writer
	err     error
	palette *Palette
	lzw     lzwEncoder

	last    *image.RGBA
	shown   []uint8 // the palette index of each pixel, as a viewer now shows it
	changed []bool
	pending []byte // the latest encoded frame; its delay is known only when a different frame arrives

	elapsed time.Duration
	written int // the sum of the delays so far, in hundredths; it keeps rounding errors from accumulating
}

// NewWriter starts an animation.
func NewWriter(out io.Writer, size image.Point, p *Palette) *Writer {
	w := &Writer{out: out, palette: p, shown: bytes.Repeat([]byte{transparent}, size.X*size.Y), changed: make([]bool, size.X*size.Y)}
	w.last = image.NewRGBA(image.Rectangle{Max: size})
	const globalTableOf256 = 0xf7
	header := append(appendUint16s([]byte("GIF89a"), size.X, size.Y), globalTableOf256, 0, 0)
	for _, c := range p.colours {
		header = append(header, c[:]...)
	}
	w.write(append(header, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...))
	return w
}

func appendUint16s(b []byte, values ...int) []byte {
	for _, n := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(n))
	}
	return b
}

func (w *Writer) write(p []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(p)
	}
}

// Add appends an opaque picture, which must be the size of the animation. The caller may reuse
// the picture afterwards.
func (w *Writer) Add(picture *image.RGBA, duration time.Duration) error {
	if area := w.diff(picture); !area.Empty() {
		w.flush()
		w.pending = appendUint16s(append(w.pending[:0], ','), area.Min.X, area.Min.Y, area.Dx(), area.Dy())
		w.pending = w.lzw.encode(append(w.pending, 0), w.shown, w.changed, w.last.Rect.Dx(), area)
	}
	w.elapsed += duration
	return w.err
}

// diff updates shown and changed, and returns the bounding box of the pixels that changed.
func (w *Writer) diff(picture *image.RGBA) (area image.Rectangle) {
	clear(w.changed)
	width := w.last.Rect.Dx()
	for y := range w.last.Rect.Dy() {
		old := w.last.Pix[4*y*width:][:4*width]
		now := picture.Pix[y*picture.Stride:][:4*width]
		if bytes.Equal(old, now) {
			continue
		}
		for x := range width {
			colour := binary.LittleEndian.Uint32(now[4*x:])
			if colour == binary.LittleEndian.Uint32(old[4*x:]) {
				continue
			}
			if i, index := y*width+x, w.palette.index(colour); index != w.shown[i] {
				w.shown[i], w.changed[i] = index, true
			}
		}
		row := w.changed[y*width:][:width]
		if first, end := slices.Index(row, true), width; first >= 0 {
			for !row[end-1] {
				end--
			}
			area = area.Union(image.Rect(first, y, end, y+1))
		}
		copy(old, now)
	}
	return area
}

func (w *Writer) flush() {
	const keepAndTransparent, longest = 0x05, 0xffff
	for first := true; w.pending != nil; first = false {
		due := int((w.elapsed+hundredth/2)/hundredth) - w.written
		if !first && due <= 0 {
			return
		}
		delay := min(max(due, int(MinDelay/hundredth)), longest)
		w.written += delay
		w.write(append(appendUint16s([]byte{'!', 0xf9, 4, keepAndTransparent}, delay), transparent, 0))
		w.write(w.pending)
	}
}

// Close ends the animation.
func (w *Writer) Close() error {
	w.flush()
	w.write([]byte{';'})
	return w.err
}
