package wire

import (
	"encoding/binary"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

const subjectSize = 32 // five varints take at most 25 bytes

// Subject is the encoded identity and position of an entity, which are the same for all its observers.
type Subject struct {
	bytes            [subjectSize]byte
	identityEnd, end uint8
}

// Set encodes an entity.
func (s *Subject) Set(serial, generation int32, pos geom.Point) {
	b := appendCount(appendCount(s.bytes[:0], serial), generation)
	s.identityEnd = uint8(len(b))
	s.end = uint8(len(appendNumber(appendNumber(appendNumber(b, zigzag(pos.X)), zigzag(pos.Y)), zigzag(pos.Z))))
}

// AppendUpdate appends a Snapshot or a Delta. It reads e only for the id and the values, so a Delta
// that has only a position does not load e into the CPU cache.
func (c *Codec) AppendUpdate(b []byte, h *Header, s *Subject, e *world.Entity) []byte {
	b, w := spareWindow(b)
	w[0] = byte(h.Kind)
	i := w.putNumber(w.putNumber(1, uint32(h.Number)), uint32(h.Version))
	i = w.putNumber(w.putNumber(i, uint32(h.Granted)), uint32(h.Set))
	if h.Kind == Delta {
		i = w.putNumber(i, uint32(h.Version-h.Base))
	}
	size := s.identityEnd
	if h.Set&c.position != 0 {
		size = s.end
	}
	// Two fixed copies are inlined, whereas a copy of size bytes would be a call. The header has at most 26 bytes.
	to := w[i%subjectSize:]
	*(*[16]byte)(to), *(*[16]byte)(to[16:]) = [16]byte(s.bytes[:16]), [16]byte(s.bytes[16:])
	if b = b[:len(b)+int(i)+int(size)]; h.Kind == Snapshot || h.Set&^c.position != 0 {
		return c.appendTexts(b, h, e)
	}
	return b
}

func (c *Codec) appendTexts(b []byte, h *Header, e *world.Entity) []byte {
	if h.Kind == Snapshot {
		b = appendText(b, e.ID)
	}
	for field := range (h.Set &^ c.position).Each {
		b = appendText(b, e.Value(field))
	}
	return b
}

// AppendVisit appends a Delete, an AckDelete, an Ack, a Request or a Resync. The first two have no version.
func AppendVisit(b []byte, kind Kind, visit Visit, version int32) []byte {
	b, w := spareWindow(b)
	w[0] = byte(kind)
	i := w.putNumber(1, uint32(visit.Number))
	if kind != Delete && kind != AckDelete {
		i = w.putNumber(i, uint32(version))
	}
	i = w.putNumber(w.putNumber(i, uint32(visit.Serial)), uint32(visit.Generation))
	return b[:len(b)+int(i)]
}

// AppendEvent appends an Event.
func AppendEvent(b []byte, e *DurableEvent) []byte {
	var reward uint32
	if e.Reward {
		reward = 1
	}
	return appendText(appendText(appendNumber(AppendSequence(b, Event, e.Sequence), reward), e.Text), e.ID)
}

// AppendManifest appends a Manifest.
func AppendManifest(b []byte, sequence int32, entries []ManifestEntry) []byte {
	b = appendCount(AppendSequence(b, Manifest, sequence), int32(len(entries)))
	for _, e := range entries {
		b = appendNumber(appendCount(appendCount(b, e.Serial), e.Generation), uint32(e.Granted))
	}
	return b
}

// AppendSequence appends an AckEvents or an AckManifest.
func AppendSequence(b []byte, kind Kind, sequence int32) []byte {
	return appendCount(append(b, byte(kind)), sequence)
}

func appendNumber(b []byte, n uint32) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendCount(b []byte, n int32) []byte { return appendNumber(b, uint32(n)) }

func appendText(b []byte, text string) []byte {
	return append(appendNumber(b, uint32(len(text))), text...)
}
