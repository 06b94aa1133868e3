package ui

import (
	"testing"

	"aoiviz/ui/internal/uitest"
)

func TestAModelAndATileMapOpenFromTheDialogAndFromADrop(t *testing.T) {
	d := openScene(t, uitest.Couple)
	uitest.WriteFile(t, "tiles.png", blackPNG(t, 8, 8))
	uitest.WriteFile(t, "town.tmx", `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
		<layer name="walls"><data encoding="csv">0,1</data></layer></map>`)
	d.keys("Ctrl-O")
	d.answer("town.tmx")
	if snap := d.current().Snapshot(); snap.World.Level == nil || snap.Tiles == nil {
		t.Fatalf("the map has not opened with its tiles: %q", d.text())
	}

	uitest.WriteFile(t, "floor.bin", "\x00\x00\x00\x09\x00\x00\x00\x00\x09")
	uitest.WriteFile(t, "floor.gltf", `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "floor.bin", "byteLength": 9}]}`)
	d.drop("floor.gltf")
	if level := d.current().Snapshot().World.Level; level == nil || len(level.Faces) != 1 {
		t.Fatalf("the model has not opened: %q", d.text())
	}
}
