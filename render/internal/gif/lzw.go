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
type packer struct {
	next *[codes][256]uint16 // the code of a string with one more pixel, or 0
	used []*uint16

	out   []byte
	bits  uint32
	held  int
	width int
}

func (p *packer) emit(code uint16) {
	p.bits, p.held = p.bits|uint32(code)<<p.held, p.held+p.width
	for ; p.held >= 8; p.bits, p.held = p.bits>>8, p.held-8 {
		p.out = append(p.out, byte(p.bits))
	}
}

func (p *packer) restart() {
	p.emit(clearCode)
	for _, entry := range p.used {
		*entry = 0
	}
	p.used, p.width = p.used[:0], 9
}

// learn follows an emit, as the decoder does. Entry is nil at the end.
func (p *packer) learn(entry *uint16) {
	code := endCode + 1 + len(p.used)
	if code == 1<<p.width && code < codes {
		p.width++
	}
	switch {
	case code == codes-1:
		p.restart()
	case entry != nil:
		*entry, p.used = uint16(code), append(p.used, entry)
	}
}

// pack appends an area's image data.
func (p *packer) pack(out []byte, shown []uint8, changed []bool, stride int, area image.Rectangle) []byte {
	if p.next == nil {
		p.next = new([codes][256]uint16)
	}
	p.out, p.bits, p.held, p.width = p.out[:0], 0, 0, 9
	p.restart()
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
				p.learn(&after[pixel])
				match = uint16(pixel)
			}
		}
	}
	p.emit(match)
	p.learn(nil)
	p.emit(endCode)
	if p.held > 0 {
		p.out = append(p.out, byte(p.bits))
	}

	out = append(out, 8)
	for block := range slices.Chunk(p.out, 255) {
		out = append(append(out, byte(len(block))), block...)
	}
	return append(out, 0)
}
