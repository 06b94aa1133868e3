package explain_test

import (
	"fmt"
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/motion"
	"aoiviz/engine/world"
	"aoiviz/internal/explain"
)

func TestAskNamesTheRuleThatDecides(t *testing.T) {
	type standing = world.Standing
	spawn := func(id string, xCm, zCm int32, s standing) engine.Command {
		return engine.Spawn(id, geom.Point{X: xCm, Z: zCm}, engine.Traits{Player: id == "hero", Standing: s})
	}
	wall := engine.Build(world.Obstacle{From: geom.Point{X: 100, Y: -100}, To: geom.Point{X: 100, Y: 100}}, motion.Mover{})
	var crowd []engine.Command
	for i := range int32(22) {
		crowd = append(crowd, spawn(fmt.Sprint("c", i+1), 100*(i+1), 0, standing{}))
	}
	for _, c := range []struct {
		shape                  interest.Shape
		verticalCm             int32
		hero                   standing
		others                 []engine.Command
		visible                bool
		stage, detail, outlook string
	}{
		{
			others:  []engine.Command{spawn("it", 11900, 0, standing{SeenWithinCm: 12000})},
			visible: true, stage: "distance", detail: "119.00 m ≤ seen_within 120 m", outlook: "leaves if it moves 6.01 m farther",
		}, {
			verticalCm: 4000, others: []engine.Command{spawn("it", 1000, -12000, standing{})},
			stage: "distance", detail: "120.00 m below > vertical 40 m; 10.00 m ≤ enter 50 m", outlook: "80.00 m outside the vertical limit",
		}, {
			shape: interest.Sphere, others: []engine.Command{spawn("it", 3600, 4800, standing{})},
			stage: "distance", detail: "60.00 m > enter 50 m (sphere); 48.00 m above", outlook: "10.00 m outside the enter radius",
		}, {
			hero: standing{Eyes: world.NewIDList("ward")}, others: []engine.Command{spawn("ward", 30000, 0, standing{EnterCm: 1200}), spawn("it", 31300, 0, standing{})},
			stage: "distance", detail: "13.00 m from ward > enter 12 m", outlook: "1.00 m outside the enter radius",
		}, {
			hero: standing{Cap: 20}, others: append(crowd, spawn("it", 2300, 0, standing{})),
			stage: "cap", detail: "23rd nearest, with a cap of 20", outlook: "3.01 m from taking the place of c20",
		}, {
			others: []engine.Command{spawn("horse", 6000, 0, standing{}), spawn("it", 1000, 0, standing{Parent: "horse"})},
			stage:  "parent", detail: "its parent horse is not visible", outlook: "enters when its parent horse does",
		}, {
			hero: standing{Team: "red"}, others: []engine.Command{spawn("it", 90000, 0, standing{Team: "red", Always: world.AlwaysTeam})},
			visible: true, stage: "candidate", detail: "skipped: always seen by its team", outlook: "distance does not matter: always seen by its team",
		}, {
			hero: standing{XRay: true}, others: []engine.Command{wall, spawn("it", 1000, 0, standing{})},
			visible: true, stage: "sight", detail: "skipped: xray sees through wall 1", outlook: "leaves if it moves 45.01 m farther",
		},
	} {
		config := engine.DefaultConfig()
		config.Interest.Shape, config.Interest.VerticalCm = c.shape, c.verticalCm
		e := engine.New(config)
		e.Step(0, append(c.others, spawn("hero", 0, 0, c.hero)))
		a := explain.Ask(e, "hero", "it")
		s := a.Stages[slices.IndexFunc(a.Stages, func(s explain.Stage) bool { return s.Name == c.stage })]
		if a.Visible != c.visible || *s.Passed != c.visible || s.Wrong || s.Detail != c.detail || a.Outlook != c.outlook || !c.visible && *a.Stage != c.stage {
			t.Errorf("want %q and %q, got %+v", c.detail, c.outlook, a)
		}
	}
}
