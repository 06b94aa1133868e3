package gif

import (
	"image"
	"slices"
)

const (
	clearCode, endCode = 256, 257
	codes              = 4096
)

// packer is LZW with a choice. A pixel that has not changed may be written as
// transparent or as its colour, and it takes whichever continues a known string.
// That is why compress/lzw will not do.
type lzwEncoder struct {
	next *[codes][256]uint16 // the code of a string with one more pixel, or 0
	used []*uint16

	out      []byte
	bits     uint32
	bitCount int
	width    int
}

func (p *lzwEncoder) emit(code uint16) {
	p.bits, p.bitCount = p.bits|uint32(code)<<p.bitCount, p.bitCount+p.width
	for ; p.bitCount >= 8; p.bits, p.bitCount = p.bits>>8, p.bitCount-8 {
		p.out = append(p.out, byte(p.bits))
	}
}

func (p *lzwEncoder) reset() {
	p.emit(clearCode)
	for _, entry := range p.used {
		*entry = 0
	}
	p.used, p.width = p.used[:0], 9
}

// addCode follows an emit, as the decoder does. Entry is nil at the end.
func (p *lzwEncoder) addCode(entry *uint16) {
	code := endCode + 1 + len(p.used)
	if code == 1<<p.width && code < codes {
		p.width++
	}
	switch {
	case code == codes-1:
		p.reset()
	case entry != nil:
		*entry, p.used = uint16(code), append(p.used, entry)
	}
}

// encode appends an area's image data.
func (p *lzwEncoder) encode(out []byte, shown []uint8, changed []bool, stride int, area image.Rectangle) []byte {
	if p.next == nil {
		p.next = new([codes][256]uint16)
	}
	p.out, p.bits, p.bitCount, p.width = p.out[:0], 0, 0, 9
	p.reset()
	const none = endCode
	match := uint16(none)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := y*stride + area.Min.X; i < y*stride+area.Max.X; i++ {
			pixel := uint8(transparent)
			if changed[i] {
				pixel = shown[i]
			}
			switch after := &p.next[match]; {
			case match == none:
				match = uint16(pixel)
			case after[pixel] != 0:
				match = after[pixel]
			case after[shown[i]] != 0:
				match = after[shown[i]]
			default:
				p.emit(match)
				p.addCode(&after[pixel])
				match = uint16(pixel)
			}
		}
	}
	p.emit(match)
	p.addCode(nil)
	p.emit(endCode)
	if p.bitCount > 0 {
		p.out = append(p.out, byte(p.bits))
	}

	out = append(out, 8)
	for block := range slices.Chunk(p.out, 255) {
		out = append(append(out, byte(len(block))), block...)
	}
	return append(out, 0)
}
