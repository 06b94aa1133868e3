package wire

import (
	"encoding/binary"
	"math"

	"aoiviz/engine/world"
)

// stream writes to data or reads from it. Once bad, it reads zeros.
type stream struct {
	data         []byte
	read         int
	writing, bad bool
}

func (s *stream) number(n, most uint64) uint64 {
	if s.writing {
		for rest := n; ; rest >>= 7 { // as binary.AppendUvarint, but in place
			if rest < 0x80 {
				s.data = append(s.data, byte(rest))
				return n
			}
			s.data = append(s.data, byte(rest)|0x80)
		}
	}
	n, size := binary.Uvarint(s.data[s.read:])
	s.bad = s.bad || size <= 0 || n > most
	if s.bad {
		return 0
	}
	s.read += size
	return n
}

func (s *stream) count(n *int32) { *n = int32(s.number(uint64(*n), math.MaxInt32)) }

func (s *stream) signed(n *int32) {
	zigzag := uint32(s.number(uint64(uint32(*n<<1^*n>>31)), math.MaxUint32))
	*n = int32(zigzag>>1) ^ -int32(zigzag&1)
}

func (s *stream) flag(b *bool) {
	var n uint64
	if *b {
		n = 1
	}
	*b = s.number(n, 1) == 1
}

func (s *stream) fields(set *world.FieldSet, allowed world.FieldSet) {
	*set = world.FieldSet(s.number(uint64(*set), math.MaxUint32))
	if *set&^allowed != 0 {
		*set, s.bad = 0, true
	}
}

// length is of something that takes at least a byte an item, so a short message
// cannot ask for much memory.
func (s *stream) length(n int) int {
	n = int(s.number(uint64(n), math.MaxInt32))
	s.bad = s.bad || !s.writing && n > len(s.data)-s.read
	if s.bad {
		return 0
	}
	return n
}

func (s *stream) text(t *string) {
	if n := s.length(len(*t)); s.writing {
		s.data = append(s.data, *t...)
	} else {
		*t, s.read = string(s.data[s.read:][:n]), s.read+n
	}
}

func sized[T any](s *stream, list *[]T, n int) int {
	if !s.writing && n > 0 {
		*list = make([]T, n)
	}
	return n
}
