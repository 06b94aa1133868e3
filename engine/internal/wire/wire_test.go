package wire_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

var (
	codec = wire.NewCodec(world.Schema{{Name: "hp"}, {Name: world.PositionField}, {Name: "title"}})
	visit = wire.Visit{Serial: 300, Generation: 4, Number: 9}
	wolf  = world.Entity{ID: "늑대", Values: []string{"90"}}
	far   = geom.Point{X: math.MinInt32, Y: math.MaxInt32, Z: -1}
)

func update(h wire.Header, pos geom.Point, e *world.Entity) []byte {
	var s wire.Subject
	s.Set(h.Serial, h.Generation, pos)
	return codec.AppendUpdate(nil, &h, &s, e)
}

// samples holds the description of each encoded message.
var samples = map[string][]byte{
	"snapshot {300 4 9} v1 from 1, 111 of 111 at {-2147483648 2147483647 -1} 늑대 0=90 2=": update(wire.Header{Kind: wire.Snapshot, Visit: visit, Version: 1, Granted: 7, Set: 7}, far, &wolf),
	"delta {300 4 9} v23 from 20, 1 of 11 0=90":                                          update(wire.Header{Kind: wire.Delta, Visit: visit, Version: 23, Base: 20, Granted: 3, Set: 1}, far, &wolf),

	"delete {300 4 9} v0":        wire.AppendVisit(nil, wire.Delete, visit, 0),
	"request {300 4 9} v20":      wire.AppendVisit(nil, wire.Request, visit, 20),
	"event {5 true gold wolf}":   wire.AppendEvent(nil, &wire.DurableEvent{Sequence: 5, Reward: true, Text: "gold", ID: "wolf"}),
	"manifest 10 map[1:{1 2 6}]": wire.AppendManifest(nil, 10, []wire.ManifestEntry{{Serial: 1, Generation: 2, Granted: 6}}),
	"ack events 5":               wire.AppendSequence(nil, wire.AckEvents, 5),
}

// describe reads every part of a message.
func describe(m *wire.Message) string {
	switch m.Kind {
	case wire.Snapshot, wire.Delta:
		text := fmt.Sprintf("%v %v v%d from %d, %b of %b", m.Kind, m.Visit, m.Version, m.Base, m.Set, m.Granted)
		if m.Set&codec.Position() != 0 {
			text += fmt.Sprint(" at ", m.Pos)
		}
		if m.Kind == wire.Snapshot {
			text += " " + string(m.ID())
		}
		codec.Values(m, func(field int, value []byte) { text += fmt.Sprintf(" %d=%s", field, value) })
		return text
	case wire.Event:
		return fmt.Sprint(m.Kind, m.Event())
	case wire.Manifest:
		return fmt.Sprint(m.Kind, m.Sequence, m.Entries())
	case wire.AckEvents, wire.AckManifest:
		return fmt.Sprint(m.Kind, m.Sequence)
	default:
		return fmt.Sprintf("%v %v v%d", m.Kind, m.Visit, m.Version)
	}
}

func TestRoundTripAndTruncation(t *testing.T) {
	var m wire.Message // it is reused, as it is in a run
	for _, want := range slices.Sorted(maps.Keys(samples)) {
		encoded := samples[want]
		if size := codec.Decode(append(slices.Clip(encoded), 0xff), &m); size != len(encoded) || describe(&m) != want {
			t.Errorf("decoded %q from %d of %d bytes, want %q", describe(&m), size, len(encoded), want)
		}
		for n := range encoded {
			if codec.Decode(encoded[:n], &m) != 0 {
				t.Errorf("%d of the %d bytes of %q were accepted", n, len(encoded), want)
			}
		}
	}
}

func TestNumbersAreStandardVarints(t *testing.T) {
	for bit := range 31 {
		for _, n := range []int32{1<<bit - 1, 1 << bit, 1<<bit | (1<<bit - 1)} {
			var m wire.Message
			encoded := wire.AppendSequence(nil, wire.AckEvents, n)
			if want := binary.AppendUvarint([]byte{byte(wire.AckEvents)}, uint64(n)); !bytes.Equal(encoded, want) || codec.Decode(encoded, &m) != len(want) || m.Sequence != n {
				t.Errorf("%d was encoded as % x and came back as %d, want % x", n, encoded, m.Sequence, want)
			}
		}
	}
}

// FuzzDecode checks that a valid message can be read whole, and depends on its own bytes alone.
func FuzzDecode(f *testing.F) {
	for _, encoded := range samples {
		f.Add(encoded)
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var first, second wire.Message
		buffer := bytes.Clone(input)
		size := codec.Decode(buffer, &first)
		if size == 0 {
			return
		}
		first = first.Clone()
		clear(buffer)
		if codec.Decode(input[:size], &second) != size || describe(&first) != describe(&second) {
			t.Errorf("%q came back as %q", describe(&first), describe(&second))
		}
	})
}

func ExampleCodec() {
	codec := wire.NewCodec(world.Schema{{Name: world.PositionField}})
	var subject wire.Subject
	subject.Set(7, 4, geom.Point{X: 150})
	step := wire.Header{Kind: wire.Delta, Visit: wire.Visit{Number: 1}, Version: 21, Base: 20, Granted: 1, Set: 1}
	fmt.Printf("% x\n", codec.AppendUpdate(nil, &step, &subject, &world.Entity{}))
	// Output: 01 01 15 01 01 01 07 04 ac 02 00 00
}
