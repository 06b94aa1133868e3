package analysis_test

import (
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/analysis"
)

func TestTheHashDependsOnPositionsButNotOnSlots(t *testing.T) {
	hash := func(commands ...engine.Command) string {
		var h analysis.Hasher
		h.AddFrame(engine.New(engine.DefaultConfig()).Step(0, commands))
		return h.String()
	}
	at := func(id string, xCm int32) engine.Command {
		return engine.Spawn(id, geom.Point{X: xCm}, engine.Traits{})
	}
	want := hash(at("a", 1), at("b", 2))
	if got := hash(at("b", 2), at("a", 1)); got != want {
		t.Errorf("spawning in another order gives %s, want %s", got, want)
	}
	if hash(at("a", 2), at("b", 1)) == want {
		t.Error("swapping the positions does not change the hash")
	}
}
