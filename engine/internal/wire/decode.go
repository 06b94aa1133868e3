package wire

import (
	"bytes"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// The readers in this file take an offset and return the next offset. A reader that fails returns the
// offset malformed, at which every later reader fails too, so a message needs only one check.
const malformed = -1

// Decode reads the first message of b into m, and returns its size. It returns 0 if b does not start
// with a whole and valid message.
func (c *Codec) Decode(b []byte, m *Message) (size int) {
	if len(b) == 0 {
		return 0
	}
	if m.Kind = Kind(b[0]); m.Kind > Delta {
		return max(c.decodeOther(b, m), 0)
	}
	number, i := readNumber(b, 1)
	version, i := readNumber(b, i)
	granted, i := readNumber(b, i)
	set, i := readNumber(b, i)
	var age uint32
	if m.Kind == Delta {
		age, i = readNumber(b, i)
	}
	serial, i := readNumber(b, i)
	generation, i := readNumber(b, i)
	m.Visit, m.Version, m.Base = Visit{int32(serial), int32(generation), int32(number)}, int32(version), int32(version-age)
	m.Granted, m.Set = world.FieldSet(granted), world.FieldSet(set)
	if number|version|age|serial|generation > math.MaxInt32 || m.Granted&^c.all|m.Set&^m.Granted != 0 {
		return 0
	}
	if m.Set&c.position != 0 {
		var x, y, z uint32
		x, i = readNumber(b, i)
		y, i = readNumber(b, i)
		z, i = readNumber(b, i)
		m.Pos = geom.Point{X: unzigzag(x), Y: unzigzag(y), Z: unzigzag(z)}
	}
	if m.Kind == Snapshot || m.Set&^c.position != 0 {
		i = c.decodeTexts(b, i, m)
	}
	return max(i, 0)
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

func (c *Codec) decodeOther(b []byte, m *Message) (end int) {
	m.Header = Header{Kind: m.Kind}
	switch m.Kind {
	case Delete, AckDelete, Ack, Request, Resync:
		var version uint32
		number, i := readNumber(b, 1)
		if m.Kind != Delete && m.Kind != AckDelete {
			version, i = readNumber(b, i)
		}
		serial, i := readNumber(b, i)
		generation, i := readNumber(b, i)
		if number|version|serial|generation > math.MaxInt32 {
			return malformed
		}
		m.Visit, m.Version = Visit{int32(serial), int32(generation), int32(number)}, int32(version)
		return i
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
	c.body = bytes.Clone(m.body)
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

// readNumber reads a varint, and ignores any bits beyond the first 32. Unlike binary.Uvarint it is
// inlined, so the CPU predicts the length of each number of a message separately.
func readNumber(b []byte, i int) (n uint32, next int) {
	if uint(i) < uint(len(b)) && b[i] < 0x80 {
		return uint32(b[i]), i + 1
	}
	for shift := 0; uint(i) < uint(len(b)) && shift < 32; shift += 7 {
		n |= uint32(b[i]&0x7f) << shift
		if i++; b[i-1] < 0x80 {
			return n, i
		}
	}
	return 0, malformed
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

func unzigzag(n uint32) int32 { return int32(n>>1) ^ -int32(n&1) }
