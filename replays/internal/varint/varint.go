// Package varint reads and writes runs of variable-length integers.
package varint

import "encoding/binary"

// Buffer holds the numbers that have been written.
type Buffer []byte

// Uint appends a number that is not negative.
func (b *Buffer) Uint(n int) { *b = binary.AppendUvarint(*b, uint64(n)) }

// Int appends any number.
func (b *Buffer) Int(n int64) { *b = binary.AppendVarint(*b, n) }

// Reader reads numbers from the start of Rest. After an error, Bad is true and every
// read returns zero, so a caller can check once at the end.
type Reader struct {
	Rest []byte
	Bad  bool
}

func (r *Reader) next() uint64 {
	// Nearly all numbers take at most three bytes, so those have a fast path.
	if b := r.Rest; len(b) >= 3 {
		switch {
		case b[0] < 0x80:
			r.Rest = b[1:]
			return uint64(b[0])
		case b[1] < 0x80:
			r.Rest = b[2:]
			return uint64(b[0]&0x7f) | uint64(b[1])<<7
		case b[2] < 0x80:
			r.Rest = b[3:]
			return uint64(b[0]&0x7f) | uint64(b[1]&0x7f)<<7 | uint64(b[2])<<14
		}
	}
	n, size := binary.Uvarint(r.Rest)
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.Rest = r.Rest[size:]
	return n
}

// Fail sets Bad, and discards the rest of the input.
func (r *Reader) Fail() { r.Rest, r.Bad = nil, true }

// Uint reads what Buffer.Uint wrote.
func (r *Reader) Uint() int { return int(r.next() & (1<<63 - 1)) }

// Below reads a number that must be below a limit.
func (r *Reader) Below(limit int) int {
	n := r.Uint()
	if n >= limit {
		r.Fail()
		return 0
	}
	return n
}

// Count reads how many items follow, each of which takes at least a byte.
func (r *Reader) Count() int { return r.Below(len(r.Rest) + 1) }

// Int reads what Buffer.Int wrote.
func (r *Reader) Int() int64 {
	n := r.next()
	return int64(n>>1) ^ -int64(n&1)
}
