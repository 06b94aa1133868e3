package gif

import (
	"image"
	"slices"
)

const (
	clearCode, endCode = 256, 257
	codes              = 4096
)

// lzwEncoder is an LZW encoder that has a choice at each unchanged pixel. It may write that
// pixel as transparent or as its colour, and it picks whichever extends a string in the
// dictionary. The package compress/lzw cannot make that choice.
type lzwEncoder struct {
	next *[codes][256]uint16 // the dictionary: the code for a string followed by one more pixel, or 0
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

// addCode adds a string to the dictionary after each emit, exactly as the decoder will. After
// the last code, entry is nil.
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

// encode appends the compressed image data of an area.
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
