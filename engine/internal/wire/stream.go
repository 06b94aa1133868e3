package wire

import (
	"encoding/binary"
	"math"

	"aoiviz/engine/world"
)

// stream writes to data or reads from data. After a read fails, every later read returns zero.
type stream struct {
	data            []byte
	offset          int
	writing, failed bool
}

func (s *stream) uvarint(n, limit uint64) uint64 {
	if s.writing {
		for rest := n; ; rest >>= 7 { // the same as binary.AppendUvarint, but in place
			if rest < 0x80 {
				s.data = append(s.data, byte(rest))
				return n
			}
			s.data = append(s.data, byte(rest)|0x80)
		}
	}
	n, size := binary.Uvarint(s.data[s.offset:])
	s.failed = s.failed || size <= 0 || n > limit
	if s.failed {
		return 0
	}
	s.offset += size
	return n
}

func (s *stream) count(n *int32) { *n = int32(s.uvarint(uint64(*n), math.MaxInt32)) }

func (s *stream) signed(n *int32) {
	zigzag := uint32(s.uvarint(uint64(uint32(*n<<1^*n>>31)), math.MaxUint32))
	*n = int32(zigzag>>1) ^ -int32(zigzag&1)
}

func (s *stream) flag(b *bool) {
	var n uint64
	if *b {
		n = 1
	}
	*b = s.uvarint(n, 1) == 1
}

func (s *stream) fields(set *world.FieldSet, allowed world.FieldSet) {
	*set = world.FieldSet(s.uvarint(uint64(*set), math.MaxUint32))
	if *set&^allowed != 0 {
		*set, s.failed = 0, true
	}
}

// length reads or writes the length of a list. Each item takes at least one byte, so a length
// beyond the rest of the data is an error. A short message therefore cannot cause a large
// allocation.
func (s *stream) length(n int) int {
	n = int(s.uvarint(uint64(n), math.MaxInt32))
	s.failed = s.failed || !s.writing && n > len(s.data)-s.offset
	if s.failed {
		return 0
	}
	return n
}

func (s *stream) text(t *string) {
	if n := s.length(len(*t)); s.writing {
		s.data = append(s.data, *t...)
	} else {
		*t, s.offset = string(s.data[s.offset:][:n]), s.offset+n
	}
}

// allocate makes a list of n items when reading, and returns n.
func allocate[T any](s *stream, list *[]T, n int) int {
	if !s.writing && n > 0 {
		*list = make([]T, n)
	}
	return n
}
