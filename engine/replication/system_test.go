package replication_test

import (
	"testing"

	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// alone is a Sight in which a player sees only itself.
type alone struct{}

func (alone) Visible(world.Slot) []world.Slot    { return nil }
func (alone) Fields(world.Slot) []world.FieldSet { return nil }

func TestACloneOfADrainedSystemGoesOnSending(t *testing.T) {
	var w world.World
	w.Spawn(0, world.Body{Player: true}, world.Entity{ID: "hero", Generation: 1})
	s := replication.NewSystem(replication.Config{Enabled: true}, world.Schema{{Name: world.PositionField}}, 1)
	s.Tick(&w, alone{}, []replication.Order{{Verb: replication.Disconnect}})
	s.Drain(&w)

	w.Bodies[0].Pos.X = 100
	s = s.Clone()
	s.Tick(&w, alone{}, nil)
	if client := s.Client(0); client.Belief(0).Pos.X != 100 || client.Age(client.Belief(0)) != 0 {
		t.Errorf("belief = %+v, want the new position", client.Belief(0))
	}
}
