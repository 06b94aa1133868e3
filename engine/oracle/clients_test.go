package oracle_test

import (
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/internal/wire"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// noSubjects is a replication.Sight in which a player sees only itself.
type noSubjects struct{}

func (noSubjects) Visible(world.Slot) []world.Slot    { return nil }
func (noSubjects) Fields(world.Slot) []world.FieldSet { return nil }

// The client really has every field, but the oracle is shown a snapshot without the appearance.
func TestAFieldThatASnapshotLeavesOutMustBeOptionalAndUnknown(t *testing.T) {
	const lacked, invented = "a snapshot lacked the required appearance", "the client has a value for appearance, which was never sent"
	for optional, want := range map[bool][]string{false: {lacked, invented}, true: {invented}} {
		rules := interest.DefaultConfig()
		rules.Fields = world.Schema{{Name: world.PositionField}, {Name: "appearance", Optional: optional}}
		var w world.World
		w.Spawn(0, world.Body{Player: true}, world.Entity{ID: "hero", Generation: 1})
		net := *replication.NewSystem(replication.Config{Enabled: true}, rules.Fields, 1).Tick(&w, noSubjects{}, nil)
		net.Sent = slices.Clone(net.Sent)
		var hero wire.Subject
		hero.Set(0, 1, geom.Point{})
		codec := wire.NewCodec(rules.Fields)
		net.Sent[0].Bytes = codec.AppendUpdate(nil, &wire.Header{
			Kind: wire.Snapshot, Visit: wire.Visit{Generation: 1, Number: 1}, Version: 1, Granted: 0b11, Set: 0b01,
		}, &hero, &w.Entities[0])

		var got []string
		o := oracle.New(oracle.DefaultConfig(), ranges.DefaultConfig(), rules)
		for _, f := range o.Check(oracle.Evidence{World: &w, Range: &ranges.Outcome{}, Net: &net}).Ended {
			got = append(got, f.Cause)
		}
		if !slices.Equal(got, want) {
			t.Errorf("optional is %t: findings = %q, want %q", optional, got, want)
		}
	}
}

// The oracle skips a delta of the visit that the client holds. It must not skip any other delta.
func TestALateDeltaIsFound(t *testing.T) {
	const snapshot, delta, deletion = replication.Snapshot, replication.Delta, replication.Delete
	applied := func(kind replication.MessageKind, number int32) replication.Receipt {
		return replication.Receipt{Kind: kind, Fate: replication.Applied, Visit: replication.Visit{Generation: 1, Number: number}}
	}
	for _, c := range []struct {
		receipts []replication.Receipt
		want     []oracle.Kind
	}{
		{[]replication.Receipt{applied(snapshot, 2), applied(delta, 2)}, nil},
		{[]replication.Receipt{applied(snapshot, 2), applied(deletion, 2), applied(delta, 2)}, []oracle.Kind{oracle.Resurrection}},
		{[]replication.Receipt{applied(snapshot, 2), applied(delta, 1), applied(delta, 1)}, []oracle.Kind{oracle.GenerationInversion, oracle.GenerationInversion}},
	} {
		var w world.World
		w.Spawn(0, world.Body{Player: true}, world.Entity{ID: "hero", Generation: 1})
		net := replication.Outcome{Sent: []replication.Transmission{{First: true, Connected: true}}, Receipts: c.receipts}

		var got []oracle.Kind
		o := oracle.New(oracle.DefaultConfig(), ranges.DefaultConfig(), interest.DefaultConfig())
		for _, f := range o.Check(oracle.Evidence{World: &w, Range: &ranges.Outcome{}, Net: &net}).Ended {
			got = append(got, f.Kind)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: findings = %v, want %v", c.receipts, got, c.want)
		}
	}
}
