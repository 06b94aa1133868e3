package replays_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

const square = "v 0 0 0\nv 4 0 0\nv 4 0 -4\nv 0 0 -4\n"

func TestALevelOpensWithAPlayerOnItsFloor(t *testing.T) {
	doc := replaytest.MustRead(t, "v 0 0 2\nv 3 0 2\nv 0 3 2\nf 1 2 3\n", "level.up=z", "level.scale=2", "ticks=9")
	e := engine.New(doc.Settings.Engine)
	for step := range doc.Steps() {
		if b := e.Step(doc.Tick(step), doc.Commands(step)).World.Bodies[0]; !b.Player || b.Pos != (geom.Point{X: 200, Y: 200, Z: 400}) {
			t.Fatalf("tick %d: %+v", step, b)
		}
	}
}

func TestAMissingLevelNamesTheLineThatRefersToIt(t *testing.T) {
	for text, want := range map[string]string{
		"level: {obj: gone.obj}": "file:1: level.obj: gone.obj: ",
		"\nlevel: {obj: .}":      "file:2: level.obj: .: not a regular file",
	} {
		replaytest.WantError(t, text, want)
	}
}

func TestAScenarioFindsItsLevelAndItsNames(t *testing.T) {
	dir := t.TempDir()
	open := func(scenario string) (*document.Document, error) {
		for name, text := range map[string]string{"a.obj": "o town\ng high road\n" + strings.ReplaceAll(square, " 0 -", " 2 -") + "f 1 2 3 4\n", "a.yaml": "level: {obj: a.obj}\n" + scenario} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		return replays.Open(filepath.Join(dir, "a.yaml"))
	}
	doc, err := open("entities: [{id: a, at: [1, 2], traverse: [town, high road, road]}, {id: b, at: [1, 2, 0]}]")
	if err != nil {
		t.Fatal(err)
	}
	if bodies := engine.New(doc.Settings.Engine).Step(0, doc.Commands(0)).World.Bodies; bodies[0].Pos.Z != 100 || bodies[1].Pos.Z != 0 {
		t.Errorf("only a position with no z goes on the floor: %v", bodies)
	}
	if _, err := open("entities: [{id: a, traverse: [toun]}]"); err == nil || !strings.Contains(err.Error(), `a.yaml:2: traverse: no group or object of the level is called "toun"; did you mean "town"?`) {
		t.Errorf("err = %v", err)
	}
}

func TestALogBypassesTheSolver(t *testing.T) {
	replaytest.WantPositions(t, replaytest.MustRead(t, "tick,id,x,y,z,radius\n0,a,0,0,5,1\n0,b,0,0,5,1\n1,a,0,0,5,1\n1,b,0,0,5,1\n"), "0: a@0,0 b@0,0 | 1: a@0,0 b@0,0")
}

func sharedLevel(t testing.TB, name string) string {
	path, err := filepath.Abs(filepath.Join("..", "..", "shared", "data", name))
	if _, missing := os.Stat(path); err != nil || missing != nil {
		t.Skip("the real levels are not here")
	}
	return path
}

// The intersection test here uses signed volumes, and shares no code with the engine.
func TestWanderersStayOnRealLevels(t *testing.T) {
	for _, name := range []string{"levels/dungeon.obj", "levels/nav_test.obj"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			doc, err := replays.Read("walk", strings.NewReader("ticks: 2000\ncrowds: [{count: 200, shape: {kind: capsule}}]"),
				settings.Assign("test", settings.LevelFile, sharedLevel(t, name)))
			if err != nil {
				t.Fatal(err)
			}
			e, level, walked := engine.New(doc.Settings.Engine), newTriangleIndex(doc.Settings.Engine.Mesh), 0.0
			before := make([]geom.Vec, 200)
			for step := range doc.Steps() {
				f := e.Step(doc.Tick(step), doc.Commands(step))
				for s, b := range f.World.Bodies {
					middle := b.Pos.Vec().Add(geom.Vec{Z: 90})
					if step > 0 {
						if walked += middle.Sub(before[s]).Len(); level.intersects(before[s], middle) {
							t.Fatalf("tick %d: %s went through a triangle to %v", step, f.World.Entities[s].ID, b.Pos)
						}
					}
					before[s] = middle
				}
				if len(f.Oracle.Open) > 0 {
					t.Fatalf("tick %d: %s", step, f.Oracle.Open[0].Cause)
				}
			}
			if stride := walked / 200 / 2000; stride < 18 {
				t.Errorf("they average %.1f cm a tick, so many are stuck", stride)
			}
		})
	}
}

// triangleIndex lists a level's triangles under each square metre of the ground that they are near.
type triangleIndex map[[2]int][]geom.Triangle

func newTriangleIndex(m *mesh.Mesh) triangleIndex {
	s := triangleIndex{}
	for face := range int32(len(m.Faces)) {
		t := m.Triangle(face)
		for x := int(min(t[0].X, t[1].X, t[2].X)/100) - 3; x <= int(max(t[0].X, t[1].X, t[2].X)/100)+3; x++ {
			for y := int(min(t[0].Y, t[1].Y, t[2].Y)/100) - 3; y <= int(max(t[0].Y, t[1].Y, t[2].Y)/100)+3; y++ {
				s[[2]int{x, y}] = append(s[[2]int{x, y}], t)
			}
		}
	}
	return s
}

func (s triangleIndex) intersects(p, q geom.Vec) bool {
	side := func(a, b, c, d geom.Vec) bool { return b.Sub(a).Cross(c.Sub(a)).Dot(d.Sub(a)) > 0 }
	for _, t := range s[[2]int{int(p.X / 100), int(p.Y / 100)}] {
		if a, b, c := t[0], t[1], t[2]; side(a, b, c, p) != side(a, b, c, q) && side(p, q, a, b) == side(p, q, b, c) && side(p, q, b, c) == side(p, q, c, a) {
			return true
		}
	}
	return false
}
