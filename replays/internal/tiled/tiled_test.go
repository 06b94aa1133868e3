package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/replays/internal/level"
)

// sheet is a tileset's picture. Tile 0 is empty, except for its red top right pixel.
func sheet() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 10, 10))
	picture.Set(9, 0, color.RGBA{R: 0xff, A: 0xff})
	return picture
}

// In both tilesets, tile 0 is open, and tiles 1 to 3 are solid in the three ways.
var files = fstest.MapFS{
	"sets/a.tsx": {Data: []byte(`<tileset tilewidth="10" tileheight="10"><image source="a.png"/>
		<tile id="0"><properties><property name="collides" type="bool" value="false"/></properties></tile>
		<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
		<tile id="2"><properties><property name="Solid" value="true"/></properties></tile>
		<tile id="3"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>`)},
	"sets/a.tsj": {Data: []byte(`{"tilewidth": 10, "tileheight": 10, "tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]},
		{"id": 2, "properties": [{"name": "solid", "value": true}]}, {"id": 3, "objectgroup": {"objects": [{"width": 4, "height": 4}]}}]}`)},
	"maps/crate.tx": {Data: []byte(`<template><tileset firstgid="5" source="../sets/a.tsx"/><object name="crate" gid="6" width="20" height="10"/></template>`)},
	"sets/a.png": {Data: func() []byte {
		var b bytes.Buffer
		_ = png.Encode(&b, sheet())
		return b.Bytes()
	}()},
}

func read(text string, solid ...string) (*level.Level, error) {
	return Read("maps/file", strings.NewReader(text), level.Options{
		YUp: true, Scale: 1, Solid: solid,
		Open:        func(path string) (fs.File, error) { return files.Open(filepath.ToSlash(path)) },
		ReadPicture: func(string) (*image.RGBA, error) { return sheet(), nil },
	})
}

func mustRead(t *testing.T, text string, solid ...string) *level.Level {
	t.Helper()
	l, err := read(text, solid...)
	if err != nil || !Detect([]byte(text)) {
		t.Fatalf("not detected, or %v:\n%s", err, text)
	}
	return l
}

func tmx(layers string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10"><editorsettings/><tileset firstgid="1" source="../sets/a.tsx"/>` + layers + `</map>`
}

func tmj(layers string) string {
	return `{"height": 2, "layers": [` + layers + `], "orientation": "orthogonal", "tileheight": 10, "tilesets": [{"firstgid": 1, "source": "../sets/a.tsj"}], "tilewidth": 10, "width": 3}`
}

func csvLayer(name, cells string) string {
	return `<layer name="` + name + `"><data encoding="csv">` + cells + `</data></layer>`
}

// plan draws a # for each of the 3 by 2 tiles whose centre has no floor.
func plan(m *mesh.Mesh) (text string) {
	for row := range 2 {
		for column := range 3 {
			text += map[bool]string{true: "#", false: "."}[m.Level(50).Storeys(float64(100*column+50), float64(-100*row-50), 0) == nil]
		}
		text += " "
	}
	return strings.TrimSpace(text)
}

func encode(compression string, cells ...uint32) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	default:
		_ = binary.Write(&packed, binary.LittleEndian, cells)
		return base64.StdEncoding.EncodeToString(packed.Bytes())
	}
	_ = binary.Write(w, binary.LittleEndian, cells)
	w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestEveryEncodingGivesTheSameMap(t *testing.T) {
	const cells = "2,1,0,\n1,2147483651,4026531844" // the last two are flipped
	infinite := strings.NewReplacer("<map ", `<map infinite="1" `, `{"height"`, `{"infinite": true, "height"`).Replace
	maps := []string{
		tmx(csvLayer("a", cells)),
		tmx(`<layer><data><tile gid="2"/><tile gid="1"/><tile/><tile/><tile gid="3"/><tile gid="4"/></data></layer>`),
		tmj(`{"data": [` + cells + `], "width": 3, "height": 2}`),
		infinite(tmx(`<layer><data encoding="csv"><chunk x="-1" y="-1" width="2" height="2">0,0,0,2</chunk><chunk x="1" y="1" width="2" height="1">3,4</chunk></data></layer>` + csvLayer("empty", ""))),
		infinite(tmj(`{"compression": "zlib", "chunks": [{"x": -1, "y": -1, "width": 2, "height": 2, "data": "` + encode("zlib", 0, 0, 0, 2) + `"}, {"x": 1, "y": 1, "width": 2, "height": 1, "data": [3, 4]}]}`)),
		strings.Replace(tmj(`{"data": [`+cells+`]}`), `"source": "../sets/a.tsj"`,
			`"tileproperties": {"1": {"collides": true}, "2": {"solid": "true"}}, "tiles": {"3": {"objectgroup": {"objects": [{}]}}}`, 1),
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		data := encode(compression, 2, 1, 0, 1, 3|1<<31, 4|15<<28)
		maps = append(maps, tmx(`<layer><data encoding="base64" compression="`+compression+`">`+"\n "+data+"\n</data></layer>"),
			tmj(`{"compression": "`+compression+`", "data": "`+data+`"}`))
	}
	for _, text := range maps {
		if got := plan(mustRead(t, text).Mesh); got != "#.. .##" {
			t.Errorf("got %s from %s", got, text)
		}
	}
}

func TestWhatIsSolid(t *testing.T) {
	walls := func(objects string) string {
		return tmx(`<objectgroup name="Collisions" visible="0">` + objects + `</objectgroup>`)
	}
	for text, want := range map[string]string{
		tmx(csvLayer("Walls", "1,0,0,0,0,1")):                                                                    "#.. ..#",
		tmx(csvLayer("lava", "1,0,0,0,0,0") + csvLayer("grass", "1,1,1,1,1,1")):                                  "#.. ...",
		tmx(`<group name="collision" offsetx="10">` + csvLayer("a", "1,0,0,0,0,0") + `</group>`):                 ".#. ...",
		tmj(`{"name": "walls", "layers": [{"offsety": 10, "objects": [{"x": 10, "width": 20, "height": 10}]}]}`): "... .##",

		walls(`<object x="10" width="20" height="10" rotation="90"/>`):                                         "#.. #..",
		walls(`<object x="10" width="20" height="20"><ellipse/></object>`):                                     ".## .##",
		walls(`<object><polygon points="0,0 0,20 24,20"/></object>`):                                           "#.. ##.",
		walls(`<object gid="1" x="10" y="10" width="10" height="10"/>`):                                        ".#. ...",
		walls(`<object width="30" height="20"><text>hello</text></object>`):                                    "... ...",
		tmx(`<objectgroup><object template="crate.tx" y="20"/><object width="30" height="20"/></objectgroup>`): "... ##.",
	} {
		var solid []string
		if strings.Contains(text, "lava") {
			solid = []string{"Lava"}
		}
		if got := plan(mustRead(t, text, solid...).Mesh); got != want {
			t.Errorf("got %s, want %s from %s", got, want, text)
		}
	}
}

func TestOutlinesAreMergedAndNamed(t *testing.T) {
	m := mustRead(t, tmx(csvLayer("walls", "1,1,1,1,0,0")+`<objectgroup name="walls"><object width="20" height="10"/>
		<object name="fence" x="20" y="12"><polyline points="0,0 0,8"/></object></objectgroup>`)).Mesh
	walls := map[string]int{}
	for face := int32(0); int(face) < len(m.Faces); face += 2 {
		walls[strings.Join(m.Names(face), "")]++
	}
	if walls["walls"] != 6 || walls["fence"] != 1 || walls[""] != 1 {
		t.Errorf("an L has 6 walls, the fence is 1, and the floor is 1 rectangle: %v", walls)
	}
}

// The union is compared with a point-in-polygon test that shares no code with the sweep.
func TestRandomPolygonsHaveClosedWallsAndNoFloor(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() geom.Vec { return geom.Vec{X: 300 * rng.Float64(), Y: -200 * rng.Float64()} }
	for range 150 {
		shapes, objects := make([]geom.Triangle, 1+rng.IntN(6)), ""
		for i := range shapes {
			objects += `<object><polygon points="`
			for j := range 3 {
				v := random()
				shapes[i][j] = geom.Vec{X: 25 * math.Round(v.X/25), Y: 25 * math.Round(v.Y/25)} // so that corners and edges often coincide
				objects += fmt.Sprintf("%g,%g ", shapes[i][j].X/10, -shapes[i][j].Y/10)
			}
			objects += `"/></object>`
		}
		index := mustRead(t, tmx(`<objectgroup name="walls">`+objects+`</objectgroup>`)).Mesh.Level(50)
		inside := func(p geom.Vec) bool {
			return slices.ContainsFunc(shapes, func(s geom.Triangle) bool {
				_, meets := s.Meets(p.Add(geom.Vec{Z: 1}), geom.Vec{Z: -2})
				return meets
			})
		}
		for range 60 {
			p, q := random(), random()
			if hasFloor := index.Storeys(p.X, p.Y, 0) != nil; hasFloor == inside(p) {
				t.Fatalf("floor = %v at %v in %s", hasFloor, p, objects)
			}
			if inside(p) != inside(q) && !index.Stops(p.Add(geom.Vec{Z: 160}), q.Sub(p)) {
				t.Fatalf("no wall between %v and %v in %s", p, q, objects)
			}
		}
	}
}

func TestThePictureHasFlippedTiles(t *testing.T) {
	l := mustRead(t, tmx(csvLayer("a", fmt.Sprint(1, ",", 1|flipX, ",", 1|flipY, ",", 1|flipDiagonal, ",", 1|flipDiagonal|flipX, ",0"))+
		`<layer visible="0"><data encoding="csv">0,0,0,0,0,1</data></layer>`))
	var red []image.Point
	picture := l.Tiles.Picture()
	for i := range 30 * 20 {
		if p := image.Pt(i%30, i/30); picture.RGBAAt(p.X, p.Y).R > 0 {
			red = append(red, p)
		}
	}
	if got := fmt.Sprint(red, l.Tiles.Area); got != "[(9,0) (10,0) (29,9) (0,19) (19,19)] {{0 -200 0} {300 0 0}}" {
		t.Error(got)
	}
	if want := []string{filepath.FromSlash("sets/a.png"), filepath.FromSlash("sets/a.tsx")}; !slices.Equal(l.Inputs, want) {
		t.Errorf("inputs = %v", l.Inputs)
	}
}

func TestNotes(t *testing.T) {
	l := mustRead(t, tmx(`<tileset firstgid="90" source="unused.tsx"/>`+csvLayer("Ground", "1,1,1,1,1,1")+`<imagelayer name="Sky"><image source="gone.png"/></imagelayer>`))
	for _, want := range []string{`nothing is solid`, `The layers are "Ground", "Sky"`, "gone.png"} {
		if !strings.Contains(strings.Join(l.Notes, "\n"), want) {
			t.Errorf("no %s in %q", want, l.Notes)
		}
	}
}

func TestBadFilesGetClearErrors(t *testing.T) {
	good := tmx(csvLayer("lava", "1,0,0,0,0,0"))
	for text, want := range map[string]string{
		strings.Replace(good, "orthogonal", "hexagonal", 1):           `the map is "hexagonal", and only orthogonal`,
		strings.Replace(good, "a.tsx", "gone.tsx", 1):                 "gone.tsx: file does not exist",
		strings.Replace(good, "lava", "rock", 1):                      `no layer called "lava"; its layers are "rock"`,
		strings.Replace(good, `width="3"`, `width="x"`, 1):            `file:2: "x" is not a valid number`,
		strings.Replace(good, `"3"`, `"2000000000"`, 1):               "past the limit of 67,108,864 cells",
		strings.Replace(good, "1,0,", "1,", 1):                        `layer "lava": the data does not have the 6 tiles`,
		strings.Replace(good, "1,0,", "1,q,", 1):                      `"q" is not the number of a tile`,
		strings.Replace(good, `"csv"`, `"base64"`, 1):                 "not valid base64",
		good[:len(good)-9]:                                            "file:2: the XML is damaged",
		tmj(`{"compression": "zlib", "data": "AAAA"}`):                "cannot decompress",
		tmj(`{"name": "lava", "objects": [{"x": 1e30, "width": 1}]}`): "past the coordinate limit",
		string(files["sets/a.tsx"].Data):                              `this is a "tileset" file`,
	} {
		if _, err := read(text, "lava"); err == nil || !strings.HasPrefix(err.Error(), "maps/file") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzTiled(f *testing.F) {
	f.Add(tmx(csvLayer("walls", "1,2,3,4,0,2147483649") + `<group offsetx="3"><objectgroup name="walls"><object template="crate.tx" rotation="30"/>
		<object x="1"><polygon points="0,0 9,20 24,7 3,9"/></object><object width="9" height="7"><ellipse/></object></objectgroup></group>`))
	f.Add(tmj(`{"chunks": [{"x": -1, "width": 2, "height": 1, "data": "` + encode("", 1, 2) + `"}]}, {"image": "../sets/a.png", "opacity": 0.5}`))
	f.Fuzz(func(t *testing.T, text string) {
		Detect([]byte(text))
		switch l, err := read(text); {
		case err != nil && !strings.HasPrefix(err.Error(), "maps/file:"):
			t.Errorf("the error does not say where: %v", err)
		case err == nil && math.IsNaN(l.Mesh.Level(50).Bounds.Centre().Len()):
			t.Error("it opened, but has no usable faces")
		case err == nil && l.Tiles != nil:
			l.Tiles.Picture()
		}
	})
}
