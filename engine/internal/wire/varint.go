package wire

import "slices"

// window is the memory at the start of a message. It holds all the numbers that come before the texts, at
// offsets that are taken modulo windowSize so that an access needs no bounds check.
type window [windowSize]byte

const windowSize = 64

// putNumber writes a varint at an offset, and returns the next offset.
func (w *window) putNumber(i uint, n uint32) (next uint) {
	for ; n >= 0x80; i, n = i+1, n>>7 {
		w[i%windowSize] = byte(n | 0x80)
	}
	w[i%windowSize] = byte(n)
	return i + 1
}

// number reads the varint at an offset, and returns the next offset. It reads at most five bytes.
// Unlike binary.Uvarint it is inlined, so the CPU predicts the size of each number of a message separately.
func (w *window) number(i uint) (n uint32, next uint) {
	n = uint32(w[i%windowSize])
	// Adding the next byte less one cancels the continuation bit of the byte before it.
	for more := uint32(0x80); n >= more && more != 0; more <<= 7 {
		i++
		n += (uint32(w[i%windowSize]) - 1) * more
	}
	return n, i + 1
}

// spareWindow returns b with room for a window after its end, and that window.
func spareWindow(b []byte) ([]byte, *window) {
	b = slices.Grow(b, windowSize)
	return b, (*window)(b[len(b):cap(b)])
}

func zigzag(n int32) uint32 { return uint32(n<<1 ^ n>>31) }

func unzigzag(n uint32) int32 { return int32(n>>1) ^ -int32(n&1) }
