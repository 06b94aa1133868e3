package replays_test

import (
	"math"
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
)

func squareMetres(m *mesh.Mesh) (sum float64) {
	for face := range int32(len(m.Faces)) {
		t := m.Triangle(face)
		sum += t.Normal().Len() / 2e4
	}
	return sum
}

const (
	square = "v 0 0 0\nv 4 0 0\nv 4 0 -4\nv 0 0 -4\n"
	ell    = "v 4 0 -2\nv 2 0 -2\nv 2 0 -4\nv 0 0 -4\nv 0 0 0\nv 4 0 0\n"
)

func TestLevelsAsExportersWriteThem(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		area float64
	}{
		"a quad":                    {square + "f 1 2 3 4\n", 16},
		"no last line end":          {square + "f 1 2 3 4", 16},
		"CRLF, tabs and a BOM":      {"\ufeff" + strings.NewReplacer("\n", "\r\n", " ", " \t").Replace(square+"f 1 2 3 4\n"), 16},
		"textures and normals":      {"mtllib gone.mtl\n" + square + "vt 0 0\nvn 0 1 0\nusemtl a\ns off\nf 1/1/1 2//1 3/1 4\n", 16},
		"counted back":              {square + "f -4 -3 -2\nv 9 9 9\nf -5 -3 -2\n", 16},
		"faces first":               {"f 1 2 3 4\n" + square, 16},
		"continued, with comments":  {"# a level\n" + square + "f 1 2 \\\n  3 4 # the floor\nl 1 2\n", 16},
		"colours and exponents":     {"v 0 0 0 1 0 0\nv 4e0 0 0 1 0 0\nv +4. 0 -4 1\nf 1 2 3\n", 8},
		"decimal commas":            {"v 0,0 0 0\nv 4,0 0 0\nv 4,0 0 -4,5\nf 1 2 3\n", 9},
		"concave, where a fan errs": {ell + "f 1 2 3 4 5 6\n", 12},
		"concave, the other way":    {ell + "f 6 5 4 3 2 1\n", 12},
		"a hole, by a cut":          {square + "v 1 0 -1\nv 3 0 -1\nv 3 0 -3\nv 1 0 -3\nf 1 2 3 4 1 5 8 7 6 5\n", 12},
		"corners in a row":          {square + "v 2 0 0\nf 1 5 2 2 3 4\n", 16},
	} {
		doc, err := read(c.text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if m := doc.Settings.Engine.Mesh; squareMetres(m) != c.area || m.Level(50).Bounds.Min != (geom.Vec{}) {
			t.Errorf("%s: %v m² in %v, want %v", name, squareMetres(m), m.Level(50).Bounds, c.area)
		}
	}
}

func TestALevelOpensWithAPlayerOnItsFloor(t *testing.T) {
	doc := mustRead(t, "v 0 0 2\nv 3 0 2\nv 0 3 2\nf 1 2 3\n", "level.up=z", "level.scale=2", "ticks=9")
	e := engine.New(doc.Settings.Engine)
	for step := range doc.Steps() {
		if b := e.Step(doc.Tick(step), doc.Commands(step)).World.Bodies[0]; !b.Player || b.Pos != (geom.Point{X: 200, Y: 200, Z: 400}) {
			t.Fatalf("tick %d: %+v", step, b)
		}
	}
}

func TestBadLevelsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		square + "f 1 2 9\n":            "file:5: a face names vertex 9, but the file has 4",
		square + "f 0 1 2\n":            "file:5: a face names vertex 0",
		square + "\nf 1 \\\n 2 -5\n":    "file:6: a face counts back to vertex -5",
		square + "f 1 2\n":              "file:5: a face needs at least 3 corners",
		square + "f 1 2 x/3\n":          `file:5: a face has "x/3"`,
		square + "v 1 nan 0\n":          `file:5: a vertex has "nan"`,
		square + "v 1 2\n":              "file:5: a vertex needs x, y and z",
		square + "v 1 2 1e9\n":          "file:5: 1e9 is past the coordinate limit",
		square + "4 0 0\nf 1 2 3\n":     `file:5: expected a keyword such as v or f, found "4"`,
		square:                          "file:4: the file ends with no faces",
		"level: {obj: gone.obj}":        "file:1: level.obj: gone.obj: ",
		"\nlevel: {obj: .}":             "file:2: level.obj: .: not a regular file",
		"area: [[0, 0], [1, 1]]":        "at least three corners",
		"script: [{block: a, spin: 9}]": `no block is called "a"`,
	} {
		wantError(t, text, want)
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
	wantStory(t, mustRead(t, "tick,id,x,y,z,radius\n0,a,0,0,5,1\n0,b,0,0,5,1\n1,a,0,0,5,1\n1,b,0,0,5,1\n"), "0: a@0,0 b@0,0 | 1: a@0,0 b@0,0")
}

func TestTheSolverScenarioShowsWhatItSays(t *testing.T) {
	doc, err := replays.OpenBundled("solver")
	if err != nil {
		t.Fatal(err)
	}
	e, highest, last := engine.New(doc.Settings.Engine), map[string]int32{}, map[string]geom.Point{}
	for step := range doc.Steps() {
		f := e.Step(doc.Tick(step), doc.Commands(step))
		for s, b := range f.World.Bodies {
			id := f.World.Entities[s].ID
			if highest[id], last[id] = max(highest[id], b.Pos.Z), b.Pos; id == "knight" && b.Pos.Z < 0 {
				t.Fatalf("knight is in the pond on tick %d", step)
			}
		}
	}
	if highest["hero"] != 300 || highest["rider"] != 300 || last["knight"].X < 1050 || last["crate"].X < -1200 || last["ball"].X < 400 {
		t.Errorf("highest %v, last %v", highest, last)
	}
}

func sharedLevel(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("..", "..", "shared", "data", name))
	if _, missing := os.Stat(path); err != nil || missing != nil {
		t.Skip("the real levels are not here")
	}
	return path
}

func TestRealLevelsLoadWhole(t *testing.T) {
	for name, want := range map[string]struct {
		triangles int
		area      float64
	}{
		// The areas are by Newell's formula, face by face.
		"levels/dungeon.obj":                           {10133, 10483},
		"levels/nav_test.obj":                          {1612, 14994},
		"obj-forms/assimp_box.obj":                     {12, 6},
		"obj-forms/assimp_box_without_lineending.obj":  {12, 6},
		"obj-forms/assimp_concave_polygon.obj":         {64, 0.2455},
		"obj-forms/assimp_cube_mtllib_after_g.obj":     {12, 6},
		"obj-forms/assimp_cube_with_vertexcolors.obj":  {12, 6},
		"obj-forms/tinyobj_catmark_torus_creases0.obj": {64, 16.659},
		"obj-forms/tinyobj_cornell_box.obj":            {36, 1.9896e+06},
		"obj-forms/trimesh_negative_indices.obj":       {12, 24},
		"obj-forms/trimesh_wallhole.obj":               {66, 721.42},
	} {
		doc, err := replays.Open(sharedLevel(t, name))
		if err != nil {
			t.Fatal(err)
		}
		if m := doc.Settings.Engine.Mesh; len(m.Faces) != want.triangles || math.Abs(squareMetres(m)/want.area-1) > 0.005 {
			t.Errorf("%s: %d triangles of %.4f m², want %v", name, len(m.Faces), squareMetres(m), want)
		}
	}
}

// The check here is by signed volumes, and shares no index or test with the engine.
func TestWanderersStayOnRealLevels(t *testing.T) {
	for _, name := range []string{"levels/dungeon.obj", "levels/nav_test.obj"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			doc, err := replays.Read("walk", strings.NewReader("ticks: 2000\ncrowds: [{count: 200, shape: {kind: capsule}}]"),
				settings.Assign("test", settings.LevelFile, sharedLevel(t, name)))
			if err != nil {
				t.Fatal(err)
			}
			e, level, walked := engine.New(doc.Settings.Engine), newSieve(doc.Settings.Engine.Mesh), 0.0
			before := make([]geom.Vec, 200)
			for step := range doc.Steps() {
				f := e.Step(doc.Tick(step), doc.Commands(step))
				for s, b := range f.World.Bodies {
					middle := b.Pos.Vec().Add(geom.Vec{Z: 90})
					if step > 0 {
						if walked += middle.Sub(before[s]).Len(); level.pierced(before[s], middle) {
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

// sieve is a level's triangles, by the metres of x that they reach.
type sieve map[int][]geom.Triangle

func newSieve(m *mesh.Mesh) sieve {
	s := sieve{}
	for face := range int32(len(m.Faces)) {
		t := m.Triangle(face)
		for x := int(min(t[0].X, t[1].X, t[2].X)/100) - 3; x <= int(max(t[0].X, t[1].X, t[2].X)/100)+3; x++ {
			s[x] = append(s[x], t)
		}
	}
	return s
}

func (s sieve) pierced(p, q geom.Vec) bool {
	side := func(a, b, c, d geom.Vec) bool { return b.Sub(a).Cross(c.Sub(a)).Dot(d.Sub(a)) > 0 }
	for _, t := range s[int(p.X/100)] {
		if a, b, c := t[0], t[1], t[2]; side(a, b, c, p) != side(a, b, c, q) && side(p, q, a, b) == side(p, q, b, c) && side(p, q, b, c) == side(p, q, c, a) {
			return true
		}
	}
	return false
}
