package wire

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"

	"aoiviz/engine/world"
)

// The functions that read texts and lists take an offset and return the next offset. A function that fails
// returns the offset malformed, at which the others fail too, so a message needs only one check.
const malformed = -1

// Decode reads the first message of b into m, and returns its size. It returns 0 if b does not start
// with a whole and valid message.
func (c *Codec) Decode(b []byte, m *Message) (size int) {
	if cap(b) < windowSize {
		return c.decodePadded(b, m)
	}
	w := (*window)(b[:cap(b)]) // a message that uses bytes beyond len(b) is refused below
	if m.Kind = Kind(w[0]); m.Kind > Delta {
		return max(c.decodeOther(b, w, m), 0)
	}
	n, i := w.number(1)
	m.Number = int32(n)
	n, i = w.number(i)
	m.Version, m.Base = int32(n), int32(n)
	n, i = w.number(i)
	m.Granted = world.FieldSet(n)
	n, i = w.number(i)
	m.Set = world.FieldSet(n)
	if m.Kind == Delta {
		n, i = w.number(i)
		m.Base -= int32(n)
	}
	n, i = w.number(i)
	m.Serial = int32(n)
	n, i = w.number(i)
	m.Generation = int32(n)
	if m.Set&c.position != 0 {
		n, i = w.number(i)
		m.Pos.X = unzigzag(n)
		n, i = w.number(i)
		m.Pos.Y = unzigzag(n)
		n, i = w.number(i)
		m.Pos.Z = unzigzag(n)
	}
	switch {
	case i > uint(len(b)) || m.Number|m.Version|m.Base|m.Serial|m.Generation < 0 || m.Granted&^c.all|m.Set&^m.Granted != 0:
		return 0
	case m.Kind == Snapshot || m.Set&^c.position != 0:
		return max(c.decodeTexts(b, int(i), m), 0)
	}
	return int(i)
}

// Messages decodes each message of b into m and yields m. It stops at a message that is not valid.
func (c *Codec) Messages(b []byte, m *Message) iter.Seq[*Message] {
	return func(yield func(*Message) bool) {
		for len(b) > 0 {
			size := c.Decode(b, m)
			if size == 0 || !yield(m) {
				return
			}
			b = b[size:]
		}
	}
}

// decodePadded decodes a message that is too near the end of its array for a window.
func (c *Codec) decodePadded(b []byte, m *Message) (size int) {
	if m.padded == nil {
		m.padded = new(window)
	}
	return c.Decode(append(m.padded[:0], b...), m)
}

// decodeTexts finds the id and the values of a Snapshot or a Delta.
func (c *Codec) decodeTexts(b []byte, start int, m *Message) (end int) {
	end = start
	if m.Kind == Snapshot {
		_, end = readText(b, end)
	}
	for range (m.Set &^ c.position).Each {
		_, end = readText(b, end)
	}
	return m.setBody(b, start, end)
}

func (m *Message) setBody(b []byte, start, end int) int {
	if end != malformed {
		m.body = b[start:end]
	}
	return end
}

func (c *Codec) decodeOther(b []byte, w *window, m *Message) (end int) {
	m.Header = Header{Kind: m.Kind}
	switch m.Kind {
	case Delete, AckDelete, Ack, Request, Resync:
		var version uint32
		number, i := w.number(1)
		if m.Kind != Delete && m.Kind != AckDelete {
			version, i = w.number(i)
		}
		serial, i := w.number(i)
		generation, i := w.number(i)
		if i > uint(len(b)) || number|version|serial|generation > math.MaxInt32 {
			return malformed
		}
		m.Visit, m.Version = Visit{int32(serial), int32(generation), int32(number)}, int32(version)
		return int(i)
	case AckEvents, AckManifest:
		m.Sequence, end = readCount(b, 1)
		return end
	case Event:
		m.Sequence, end = readCount(b, 1)
		_, eventEnd := readEvent(b, end)
		return m.setBody(b, end, eventEnd)
	case Manifest:
		m.Sequence, end = readCount(b, 1)
		return m.setBody(b, end, readEntries(b, end, c.all, func(ManifestEntry) {}))
	default:
		return malformed
	}
}

// Clone returns a Message that does not refer to the bytes that m came from.
func (m *Message) Clone() Message {
	c := *m
	c.body, c.padded = bytes.Clone(m.body), nil
	return c
}

// ID returns the id of the entity in a Snapshot.
func (m *Message) ID() []byte {
	id, _ := readText(m.body, 0)
	return id
}

// Values calls visit for each field in a Snapshot or a Delta, except for the position.
func (c *Codec) Values(m *Message, visit func(field int, value []byte)) {
	var (
		value []byte
		i     int
	)
	if m.Kind == Snapshot {
		_, i = readText(m.body, i)
	}
	for field := range (m.Set &^ c.position).Each {
		value, i = readText(m.body, i)
		visit(field, value)
	}
}

// Event returns the content of an Event.
func (m *Message) Event() DurableEvent {
	e, _ := readEvent(m.body, 0)
	e.Sequence = m.Sequence
	return e
}

// Entries returns the entities that a Manifest lists, by Serial.
func (m *Message) Entries() map[int32]ManifestEntry {
	entries := map[int32]ManifestEntry{}
	readEntries(m.body, 0, math.MaxUint32, func(e ManifestEntry) { entries[e.Serial] = e })
	return entries
}

func readEvent(b []byte, i int) (e DurableEvent, next int) {
	reward, i := readNumber(b, i)
	text, i := readText(b, i)
	id, i := readText(b, i)
	if reward > 1 {
		i = malformed
	}
	return DurableEvent{Reward: reward == 1, Text: string(text), ID: string(id)}, i
}

func readEntries(b []byte, i int, allowed world.FieldSet, visit func(ManifestEntry)) (next int) {
	count, i := readNumber(b, i)
	for ; count > 0 && i != malformed; count-- {
		var (
			e       ManifestEntry
			granted uint32
		)
		e.Serial, i = readCount(b, i)
		e.Generation, i = readCount(b, i)
		granted, i = readNumber(b, i)
		if e.Granted = world.FieldSet(granted); e.Granted&^allowed != 0 {
			return malformed
		}
		visit(e)
	}
	return i
}

func readNumber(b []byte, i int) (n uint32, next int) {
	if uint(i) >= uint(len(b)) {
		return 0, malformed
	}
	number, size := binary.Uvarint(b[i:])
	if size <= 0 || number > math.MaxUint32 {
		return 0, malformed
	}
	return uint32(number), i + size
}

func readCount(b []byte, i int) (n int32, next int) {
	number, i := readNumber(b, i)
	if number > math.MaxInt32 {
		return 0, malformed
	}
	return int32(number), i
}

func readText(b []byte, i int) (text []byte, next int) {
	size, i := readNumber(b, i)
	if i == malformed || uint(size) > uint(len(b)-i) {
		return nil, malformed
	}
	return b[i : i+int(size)], i + int(size)
}
