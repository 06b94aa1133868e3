package wire

import (
	"encoding/binary"

	"aoiviz/engine/world"
)

// Append appends the bytes of m. It must write the fields in the order that Decode reads them.
func (c Codec) Append(b []byte, m *Message) []byte {
	b = append(b, byte(m.Kind))
	switch m.Kind {
	case Event:
		var reward int32
		if m.Reward {
			reward = 1
		}
		b = appendCount(appendCount(b, m.Sequence), reward)
		return appendText(appendText(b, m.Text), m.ID)
	case Manifest:
		b = appendCount(appendCount(b, m.Sequence), int32(len(m.Entries)))
		for _, e := range m.Entries {
			b = appendFields(appendCount(appendCount(b, e.Serial), e.Generation), e.Granted)
		}
		return b
	case AckEvents, AckManifest:
		return appendCount(b, m.Sequence)
	default:
		b = appendCount(appendCount(appendCount(b, m.Serial), m.Generation), m.Number)
		if m.Kind != Delete && m.Kind != AckDelete {
			b = appendCount(b, m.Version)
		}
		if m.Kind == Snapshot || m.Kind == Delta {
			b = c.appendState(b, m)
		}
		return b
	}
}

func (c Codec) appendState(b []byte, m *Message) []byte {
	if m.Kind == Snapshot {
		b = appendText(b, m.ID)
	} else {
		b = appendCount(b, m.Version-m.Base)
	}
	b = appendFields(appendFields(b, m.Granted), m.Set)
	if m.Set&c.position != 0 {
		b = binary.AppendVarint(b, int64(m.Pos.X))
		b = binary.AppendVarint(b, int64(m.Pos.Y))
		b = binary.AppendVarint(b, int64(m.Pos.Z))
	}
	for _, value := range m.Values {
		b = appendText(b, value)
	}
	return b
}

func appendCount(b []byte, n int32) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendFields(b []byte, set world.FieldSet) []byte { return binary.AppendUvarint(b, uint64(set)) }

func appendText(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}
