package replays_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

// rooms has two corridors, one tile wide, with a solid column between them.
const rooms = `<map orientation="orthogonal" width="3" height="4" tilewidth="8" tileheight="8"><tileset firstgid="1" source="set.tsx"/>
<layer name="Rock [big]"><data encoding="csv">0,1,0, 0,1,0, 0,1,0, 0,1,0</data></layer></map>`

// gridModel returns a square floor of one-metre cells: as glTF's JSON, as its buffer, and as OBJ.
func gridModel(side int, uri string) (text string, bin []byte, obj string) {
	var positions []float32
	var indices []uint32
	var lines strings.Builder
	for i := range (side + 1) * (side + 1) {
		x, z := i%(side+1), -i/(side+1)
		positions = append(positions, float32(x), 0, float32(z))
		fmt.Fprintln(&lines, "v", x, 0, z)
	}
	for cell := range uint32(side * side) {
		a := cell + cell/uint32(side)
		b, c, d := a+1, a+uint32(side)+2, a+uint32(side)+1
		indices = append(indices, a, b, c, a, c, d)
		fmt.Fprintf(&lines, "f %d %d %d\nf %d %d %d\n", a+1, b+1, c+1, a+1, c+1, d+1)
	}
	bin, _ = binary.Append(nil, binary.LittleEndian, positions)
	bin, _ = binary.Append(bin, binary.LittleEndian, indices)
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [{"name": "road", "mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": %d, "type": "VEC3"}, {"bufferView": 0, "byteOffset": %d, "componentType": 5125, "count": %d, "type": "SCALAR"}],
		"bufferViews": [{"buffer": 0, "byteLength": %[4]d}], "buffers": [{"uri": %[5]q, "byteLength": %[4]d}]}`,
		len(positions)/3, 4*len(positions), len(indices), len(bin), uri), bin, lines.String()
}

func packGLB(text string, bin []byte) string {
	u32 := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	return "glTF" + u32(2) + u32(28+len(text)+len(bin)) + u32(len(text)) + "JSON" + text + u32(len(bin)) + "BIN\x00" + string(bin)
}

// levelFolder writes a level of each format, and one scenario. It returns a function that gives their paths.
func levelFolder(t *testing.T, scenario string) func(name string) string {
	dir := t.TempDir()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	external, bin, _ := gridModel(3, "floor.bin")
	inside, _, _ := gridModel(3, "")
	for name, text := range map[string]string{
		"floor.gltf": external, "floor.bin": string(bin), "floor.glb": packGLB(inside, bin), "floor.glb.gz": replaytest.Gzip(packGLB(inside, bin)),
		"rooms.tmx": rooms, "set.tsx": `<tileset tilewidth="8" tileheight="8"><image source="set.png"/></tileset>`, "set.png": picture.String(),
		"pillar.obj": square + "f 1 2 3 4\no pillar_03\ng default\nv 2 0 0\nv 2 0 -4\nv 2 9 -2\nf 5 6 7\n", "scene.yaml": scenario,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return func(name string) string { return filepath.Join(dir, name) }
}

func mustOpen(t *testing.T, path string, overrides ...settings.Assignment) *document.Document {
	t.Helper()
	doc, err := replays.Open(path, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestEveryFormatOpensSavesAndRecords(t *testing.T) {
	path := levelFolder(t, "")
	for name, reads := range map[string][]string{"floor.gltf": {"floor.bin"}, "floor.glb": nil, "floor.glb.gz": nil, "rooms.tmx": {"set.tsx", "set.png"}} {
		opened := mustOpen(t, path(name), settings.Assign("test", settings.LevelSolid, "Rock [big]"), settings.Assign("test", settings.Ticks, "3"))
		if shape := engine.New(opened.Settings.Engine).Step(0, opened.Commands(0)).World.Entities[0].Shape; shape.Kind != geom.Capsule {
			t.Errorf("%s: the player has no room: %q", name, opened.Notes)
		}
		editable, _ := opened.Editable()
		savedPath := filepath.Join(t.TempDir(), "saved.yaml")
		saved, err := editable.Save(savedPath, opened.Settings)
		if err != nil {
			t.Fatal(err)
		}
		reopened := mustOpen(t, savedPath)
		for _, doc := range []*document.Document{opened, saved, reopened} {
			for _, input := range append(reads, name) {
				if doc.CheckOutput(path(input)) == nil {
					t.Errorf("%s: %s may be overwritten", doc.Name, input)
				}
			}
		}

		var file bytes.Buffer
		if err := replays.Record(history.New(reopened, reopened.Settings.Engine, 0), &file, 0, 2, func(int, int) error { return nil }); err != nil {
			t.Fatal(err)
		}
		recorded := replaytest.MustRead(t, file.String())
		for _, doc := range []*document.Document{saved, recorded} {
			if name == "rooms.tmx" && (doc.Tiles.Area != opened.Tiles.Area || !bytes.Equal(doc.Tiles.Picture().Pix, opened.Tiles.Picture().Pix)) {
				t.Errorf("%s: the tiles have changed", doc.Name)
			}
		}
		want, got := opened.Settings.Engine.Mesh, recorded.Settings.Engine.Mesh
		if !reflect.DeepEqual([]any{got.Vertices, got.Faces, got.Areas}, []any{want.Vertices, want.Faces, want.Areas}) {
			t.Errorf("%s: the level has changed on the way through a scenario and a recording", name)
		}
	}
}

func TestALevelStopsPawnsAndNamesWhatBlocksSight(t *testing.T) {
	for level, c := range map[string]struct {
		y       float64
		blocker string
		stopsCm int32
	}{
		`{file: rooms.tmx, scale: 2, solid: ["Rock [big]"]}`: {-3, "Rock [big]", 170},
		`{obj: pillar.obj}`: {2, "pillar_03", 170},
	} {
		doc := mustOpen(t, levelFolder(t, fmt.Sprintf(`{level: %s, entities: [{id: a, player: true, at: [1, %[2]g], shape: {kind: capsule, radius: 0.3}}, {id: b, at: [5, %[2]g]}],
			script: [{tick: 0, entity: a, goto: [5, %[2]g], speed: 9}]}`, level, c.y))("scene.yaml"))
		e := engine.New(doc.Settings.Engine)
		for step := range 30 {
			e.Step(doc.Tick(step), doc.Commands(step))
		}
		if at := e.Frame().World.Bodies[0].Pos; at.X > c.stopsCm || at.X < c.stopsCm-3 || at.Z != 0 {
			t.Errorf("%s: the pawn stopped at %v", level, at)
		}
		if answer := explain.Ask(e, "a", "b"); answer.Visible || answer.Stages[3].Detail != "blocked by "+c.blocker {
			t.Errorf("%s: %+v", level, answer.Stages)
		}
	}
}

func TestSavingKeepsTheOlderNameOfTheLevelKey(t *testing.T) {
	doc := mustOpen(t, levelFolder(t, "level: {obj: pillar.obj}\n")("scene.yaml"))
	editable, _ := doc.Editable()
	text, err := editable.TextAt(filepath.Join(filepath.Dir(doc.Name), "sub", "moved.yaml"), doc.Settings)
	if err != nil || text != "level: {obj: ../pillar.obj}\n" {
		t.Errorf("%q, %v", text, err)
	}
}

// BenchmarkOpenAMillionTriangles opens the same level in two formats, including its octrees.
func BenchmarkOpenAMillionTriangles(b *testing.B) {
	text, bin, obj := gridModel(708, "")
	for _, file := range []struct{ name, text string }{{"obj", obj}, {"glb", packGLB(text, bin)}} {
		b.Run(file.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := replaytest.Read(file.text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
