package wire

import (
	"encoding/binary"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Subject is the encoded identity and position of an entity, which are the same for all its observers.
type Subject struct {
	bytes            [5 * binary.MaxVarintLen32]byte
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
	b = appendCount(appendCount(append(b, byte(h.Kind)), h.Number), h.Version)
	b = appendNumber(appendNumber(b, uint32(h.Granted)), uint32(h.Set))
	if h.Kind == Delta {
		b = appendCount(b, h.Version-h.Base)
	}
	end := s.identityEnd
	if h.Set&c.position != 0 {
		end = s.end
	}
	b = append(b, s.bytes[:end]...)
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
	b = appendCount(append(b, byte(kind)), visit.Number)
	if kind != Delete && kind != AckDelete {
		b = appendCount(b, version)
	}
	return appendCount(appendCount(b, visit.Serial), visit.Generation)
}

// AppendEvent appends an Event.
func AppendEvent(b []byte, e *DurableEvent) []byte {
	var reward byte
	if e.Reward {
		reward = 1
	}
	return appendText(appendText(append(AppendSequence(b, Event, e.Sequence), reward), e.Text), e.ID)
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

func zigzag(n int32) uint32 { return uint32(n<<1 ^ n>>31) }

func appendNumber(b []byte, n uint32) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendCount(b []byte, n int32) []byte { return appendNumber(b, uint32(n)) }

func appendText(b []byte, text string) []byte {
	return append(appendNumber(b, uint32(len(text))), text...)
}
