package obj

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/level"
)

const (
	square = "v 0 0 0\nv 4 0 0\nv 4 0 -4\nv 0 0 -4\n"
	lShape = "v 4 0 -2\nv 2 0 -2\nv 2 0 -4\nv 0 0 -4\nv 0 0 0\nv 4 0 0\n"
)

// read decodes and reads a level in the way that package replays does.
func read(text string) (*mesh.Mesh, error) {
	decoded, err := textio.NewText(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	defer decoded.Close()
	if !Detect(decoded.Head()) {
		return nil, errors.New("file: not detected as a level")
	}
	l, err := Read("file", decoded, level.Options{YUp: true, Scale: 1})
	if err != nil {
		return nil, err
	}
	return l.Mesh, nil
}

func squareMetres(m *mesh.Mesh) (sum float64) {
	for face := range int32(len(m.Faces)) {
		t := m.Triangle(face)
		sum += t.Normal().Len() / 2e4
	}
	return sum
}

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
		"concave, where a fan errs": {lShape + "f 1 2 3 4 5 6\n", 12},
		"concave, the other way":    {lShape + "f 6 5 4 3 2 1\n", 12},
		"a hole, by a cut":          {square + "v 1 0 -1\nv 3 0 -1\nv 3 0 -3\nv 1 0 -3\nf 1 2 3 4 1 5 8 7 6 5\n", 12},
		"corners in a row":          {square + "v 2 0 0\nf 1 5 2 2 3 4\n", 16},
	} {
		m, err := read(c.text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if squareMetres(m) != c.area || m.Level(50).Bounds.Min != (geom.Vec{}) {
			t.Errorf("%s: %v m² in %v, want %v", name, squareMetres(m), m.Level(50).Bounds, c.area)
		}
	}
}

func TestBadLevelsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		square + "f 1 2 9\n":         "file:5: a face names vertex 9, but the file has 4",
		square + "f 0 1 2\n":         "file:5: a face names vertex 0",
		square + "\nf 1 \\\n 2 -5\n": "file:6: a face counts back to vertex -5",
		square + "f 1 2\n":           "file:5: a face needs at least 3 corners",
		square + "f 1 2 x/3\n":       `file:5: a face has "x/3"`,
		square + "v 1 nan 0\n":       `file:5: a vertex has "nan"`,
		square + "v 1 2\n":           "file:5: a vertex needs x, y and z",
		square + "v 1 2 1e9\n":       "file:5: 1e9 is past the coordinate limit",
		square + "4 0 0\nf 1 2 3\n":  `file:5: expected a keyword such as v or f, found "4"`,
		square:                       "file:4: the file ends with no faces",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func sharedLevel(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("..", "..", "..", "..", "shared", "data", name))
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
		text, err := os.ReadFile(sharedLevel(t, name))
		if err != nil {
			t.Fatal(err)
		}
		m, err := read(string(text))
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Faces) != want.triangles || math.Abs(squareMetres(m)/want.area-1) > 0.005 {
			t.Errorf("%s: %d triangles of %.4f m², want %v", name, len(m.Faces), squareMetres(m), want)
		}
	}
}

func FuzzLevel(f *testing.F) {
	f.Add("g a b\n" + lShape + "f 1/1 2 \\\n 3 4 5 -1\n")
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Read("file", strings.NewReader(text), level.Options{YUp: true, Scale: 1})
		switch {
		case err != nil && !strings.HasPrefix(err.Error(), "file:"):
			t.Errorf("the error does not say where: %v", err)
		case err == nil && (len(l.Mesh.Faces) == 0 || math.IsNaN(squareMetres(l.Mesh)) || l.Mesh.Level(50) == nil):
			t.Error("it opened, but has no usable faces")
		}
	})
}
