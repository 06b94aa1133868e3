package wire_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/world"
)

var (
	codec = wire.NewCodec(world.Schema{{Name: "hp"}, {Name: world.PositionField}, {Name: "title"}})
	visit = wire.Visit{Serial: 300, Generation: 4, Number: 9}

	samples = []wire.Message{
		{Kind: wire.Snapshot, Visit: visit, Version: 1, ID: "늑대", Granted: 7, Set: 7, Pos: geom.Point{X: math.MinInt32, Y: math.MaxInt32, Z: -1}, Values: []string{"90", ""}},
		{Kind: wire.Delta, Visit: visit, Version: 23, Base: 20, Granted: 3, Set: 1, Values: []string{"80"}},
		{Kind: wire.Delete, Visit: visit},
		{Kind: wire.Event, Sequence: 5, Reward: true, Text: "gold"},
		{Kind: wire.Manifest, Sequence: 10, Entries: []wire.ManifestEntry{{Serial: 1, Generation: 2, Granted: 6}}},
		{Kind: wire.Request, Visit: visit, Version: 20},
		{Kind: wire.AckEvents, Sequence: 5},
	}
)

func TestRoundTripAndTruncation(t *testing.T) {
	for _, want := range samples {
		bytes := codec.Append(nil, &want)
		var got wire.Message
		if rest, err := codec.Decode(append(bytes, 0xff), &got); err != nil || len(rest) != 1 || !reflect.DeepEqual(got, want) {
			t.Errorf("decoded %+v, %v; want %+v", got, err, want)
		}
		for n := range bytes {
			if _, err := codec.Decode(bytes[:n], &got); err == nil {
				t.Errorf("%d of the %d bytes of a %v were accepted", n, len(bytes), want.Kind)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, m := range samples {
		f.Add(codec.Append(nil, &m))
	}
	f.Fuzz(func(t *testing.T, bytes []byte) {
		var first, second wire.Message
		if _, err := codec.Decode(bytes, &first); err != nil {
			return
		}
		if _, err := codec.Decode(codec.Append(nil, &first), &second); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}

func ExampleCodec() {
	codec := wire.NewCodec(world.Schema{{Name: world.PositionField}})
	step := wire.Message{Kind: wire.Delta, Visit: wire.Visit{Serial: 7, Generation: 4, Number: 1}, Version: 21, Base: 20, Granted: 1, Set: 1, Pos: geom.Point{X: 150}}
	fmt.Printf("% x\n", codec.Append(nil, &step))
	// Output: 01 07 04 01 15 01 01 01 ac 02 00 00
}
