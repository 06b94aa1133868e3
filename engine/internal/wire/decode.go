package wire

import (
	"encoding/binary"
	"math"

	"aoiviz/engine/world"
)

// Decode reads the first message of b into m, and returns the rest.
func (c Codec) Decode(b []byte, m *Message) (rest []byte, err error) {
	if len(b) == 0 || Kind(b[0]) >= kindCount {
		return nil, ErrMalformed
	}
	*m = Message{}
	m.Kind = Kind(b[0])
	r := reader{data: b, offset: 1}
	var n [4]uint32
	switch m.Kind {
	case Event:
		r.numbers(n[:2])
		r.require(n[1] <= 1)
		m.Sequence, m.Reward = r.count(n[0]), n[1] == 1
		m.Text, m.ID = r.text(), r.text()
	case Manifest:
		r.numbers(n[:1])
		m.Sequence = r.count(n[0])
		for range r.length() {
			r.numbers(n[:3])
			m.Entries = append(m.Entries, ManifestEntry{r.count(n[0]), r.count(n[1]), r.fields(n[2], c.all)})
		}
	case AckEvents, AckManifest:
		r.numbers(n[:1])
		m.Sequence = r.count(n[0])
	case Delete, AckDelete:
		r.numbers(n[:3])
		m.Serial, m.Generation, m.Number = r.count(n[0]), r.count(n[1]), r.count(n[2])
	default:
		r.numbers(n[:4])
		m.Serial, m.Generation, m.Number, m.Version = r.count(n[0]), r.count(n[1]), r.count(n[2]), r.count(n[3])
		if m.Kind == Snapshot || m.Kind == Delta {
			c.decodeState(&r, m)
		}
	}
	if r.failed {
		return nil, ErrMalformed
	}
	return b[r.offset:], nil
}

func (c Codec) decodeState(r *reader, m *Message) {
	var n [3]uint32
	if m.Kind == Snapshot {
		m.ID = r.text()
		r.numbers(n[1:])
	} else {
		r.numbers(n[:])
		m.Base = m.Version - r.count(n[0])
	}
	m.Granted = r.fields(n[1], c.all)
	m.Set = r.fields(n[2], m.Granted)
	if m.Set&c.position != 0 {
		r.numbers(n[:])
		m.Pos.X, m.Pos.Y, m.Pos.Z = unzigzag(n[0]), unzigzag(n[1]), unzigzag(n[2])
	}
	for range (m.Set &^ c.position).Each {
		m.Values = append(m.Values, r.text())
	}
}

func unzigzag(n uint32) int32 { return int32(n>>1) ^ -int32(n&1) }

// reader reads the parts of a message, and remembers whether any part was malformed.
type reader struct {
	data   []byte
	offset int
	failed bool
}

func (r *reader) require(valid bool) {
	if !valid {
		r.failed = true
	}
}

// numbers fills a list with varints. Reading several in one call is much faster than a call for each.
func (r *reader) numbers(list []uint32) {
	data, offset := r.data, r.offset
	for i := range list {
		if offset < len(data) && data[offset] < 0x80 {
			list[i] = uint32(data[offset])
			offset++
			continue
		}
		n, size := binary.Uvarint(data[offset:])
		r.require(size > 0 && n <= math.MaxUint32)
		list[i], offset = uint32(n), offset+max(size, 0)
	}
	r.offset = offset
}

func (r *reader) count(n uint32) int32 {
	r.require(n <= math.MaxInt32)
	return int32(n)
}

func (r *reader) fields(n uint32, allowed world.FieldSet) world.FieldSet {
	r.require(world.FieldSet(n)&^allowed == 0)
	return world.FieldSet(n)
}

// length reads the length of a list. Each item takes at least one byte, so a length beyond the rest
// of the data is an error. A short message therefore cannot cause a large allocation.
func (r *reader) length() int {
	var n [1]uint32
	r.numbers(n[:])
	if r.require(int64(n[0]) <= int64(len(r.data)-r.offset)); r.failed {
		return 0
	}
	return int(n[0])
}

func (r *reader) text() string {
	n := r.length()
	r.offset += n
	return string(r.data[r.offset-n : r.offset])
}
