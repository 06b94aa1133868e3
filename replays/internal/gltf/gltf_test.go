package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"aoiviz/engine/mesh"
	"aoiviz/replays/internal/level"
)

// data is the buffer of every test model. Its views are in the constant views.
var data = pack(
	[]float32{0, 0, 0, 9, 1, 0, 0, 9, 0, 0, -1, 9, 1, 0, -1, 9}, // 0: the corners of a floor, with a stride of 16
	[]uint8{0, 1, 3, 2},  // 1
	[]uint16{0, 1, 3, 2}, // 2
	[]uint32{0, 1, 3, 2}, // 3
	[]float32{5, 6, 7},   // 4
	[]int16{0, 0, 0, math.MaxInt16, 0, 0, 0, 0, math.MinInt16}, // 5
)

const views = `"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}, {"buffer": 0, "byteOffset": 64, "byteLength": 4},
	{"buffer": 0, "byteOffset": 68, "byteLength": 8}, {"buffer": 0, "byteOffset": 76, "byteLength": 16},
	{"buffer": 0, "byteOffset": 92, "byteLength": 12}, {"buffer": 0, "byteOffset": 104, "byteLength": 18.0}]`

func pack(arrays ...any) (packed []byte) {
	for _, array := range arrays {
		packed, _ = binary.Append(packed, binary.LittleEndian, array)
	}
	return packed
}

var embedded = `"uri": "data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(data) + `", `

// modelWith returns a model of one triangle, after replacing pairs of old and new text in it.
func modelWith(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(`{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
	"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
		{"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"}, {"bufferView": 2, "componentType": 5123, "count": 4, "type": "SCALAR"},
		{"bufferView": 3, "componentType": 5125, "count": 4, "type": "SCALAR"}, {"bufferView": 5, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3"},
		{"componentType": 5126, "count": 3000000, "type": "VEC3"}],
	` + views + `, "buffers": [{` + embedded + `"byteLength": 122}]}`)
}

func glb(text string) string {
	return string(pack([]byte("glTF"), []uint32{2, uint32(28 + len(text) + len(data)), uint32(len(text))}, []byte("JSON"+text), uint32(len(data)), []byte("BIN\x00"), data))
}

func read(text string) (*level.Level, error) {
	files := fstest.MapFS{"art/my data.bin": {Data: data}, "art/short.bin": {Data: data[:9]}, "outside.bin": {Data: data}}
	return Read("art/file", strings.NewReader(text), level.Options{YUp: true, Scale: 1, Open: func(path string) (fs.File, error) { return files.Open(filepath.ToSlash(path)) }})
}

// triangles writes each triangle's names and corners, in metres.
func triangles(m *mesh.Mesh) string {
	var all []string
	for face := range int32(len(m.Faces)) {
		words := slices.Clone(m.Names(face))
		for _, v := range m.Triangle(face) {
			words = append(words, fmt.Sprintf("%g,%g,%g", v.X/100, v.Y/100, v.Z/100))
		}
		all = append(all, strings.ReplaceAll(strings.Join(words, " "), "-0", "0"))
	}
	return strings.Join(all, "; ")
}

const (
	position = `"POSITION": 0}`
	oneNode  = `{"mesh": 0}`
	dense    = `"bufferView": 0, `
	sparse   = `"sparse": {"count": 1, "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 4}}, `
)

func TestGeometry(t *testing.T) {
	const plain, fan = "0,0,0 1,0,0 0,1,0", "1,0,0 1,1,0 0,0,0; 1,1,0 0,1,0 0,0,0"
	for name, c := range map[string]struct{ text, want string }{
		"embedded":         {modelWith(), plain},
		"external":         {modelWith(embedded, `"uri": "my%20data.bin", `), plain},
		"binary":           {glb(modelWith(embedded, "")), plain},
		"strip":            {modelWith(position, position+`, "mode": 5`), plain + "; 1,0,0 1,1,0 0,1,0"},
		"8-bit fan":        {modelWith(position, position+`, "mode": 6, "indices": 1`), fan},
		"16-bit fan":       {modelWith(position, position+`, "mode": 6, "indices": 2`), fan},
		"32-bit fan":       {modelWith(position, position+`, "mode": 6, "indices": 3`), fan},
		"sparse":           {modelWith(dense, dense+sparse), "0,0,0 5,-7,6 0,1,0"},
		"sparse on zeros":  {modelWith(dense, sparse), "0,0,0 5,-7,6 0,0,0"},
		"quantized":        {modelWith(position, `"POSITION": 4}`, `"scene": 0`, `"extensionsRequired": ["KHR_mesh_quantization", "KHR_texture_basisu", "KHR_materials_unlit"]`), plain},
		"lines beside":     {modelWith(position, position+`, "mode": 1}, {"attributes": {`+position), plain},
		"matrix":           {modelWith(oneNode, `{"mesh": 0, "matrix": [2,0,0,0, 0,1,0,0, 0,0,1,0, 10,20,30,1]}`), "10,-30,20 12,-30,20 10,-29,20"},
		"scale, then turn": {modelWith(oneNode, `{"mesh": 0, "translation": [10,0,0], "rotation": [0,0.707,0,0.707], "scale": [2,1,1]}`), "10,0,0 10,2,0 9,0,0"},
		"mirror":           {modelWith(oneNode, `{"mesh": 0, "scale": [-1,1,1]}`), "0,0,0 0,1,0 -1,0,0"},
		"default scene":    {modelWith(`"scene": 0, "scenes": [`, `"scene": 1, "scenes": [{"nodes": [1]}, `, oneNode, oneNode+`, {"mesh": 0, "name": "other"}`), plain},
		"no scenes":        {modelWith(`"scenes": [{"nodes": [0]}],`, ""), plain},
		"hierarchy": {
			modelWith(oneNode, `{"name": "town", "scale": [2,2,2], "children": [1, 2]}, {"name": "a", "mesh": 0}, {"mesh": 0, "translation": [0,1,0]}`, `{"primitives"`, `{"name": "slab", "primitives"`),
			"a slab town 0,0,0 2,0,0 0,2,0; slab town 0,0,2 2,0,2 0,2,2",
		},
		"instances": {
			modelWith(oneNode, `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 4}}}}`),
			plain + "; 1,0,0 2,0,0 1,1,0; 0,1,0 1,1,0 0,2,0",
		},
	} {
		if l, err := read(c.text); err != nil || !Detect([]byte(c.text)) {
			t.Errorf("%s: not detected, or %v", name, err)
		} else if got := triangles(l.Mesh); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestBadFilesGetClearErrors(t *testing.T) {
	const notBeside = "is not a file beside the model"
	for text, want := range map[string]string{
		modelWith(`"scene": 0`, `"extensionsRequired": ["KHR_draco_mesh_compression"]`): `"KHR_draco_mesh_compression", which aoiviz does not read; export without Draco`,
		modelWith(`"scene": 0`, `"extensionsRequired": ["EXT_meshopt_compression"]`):    "export without meshopt",
		modelWith(`"scene": 0`, `"extensionsRequired": ["ACME_bend"]`):                  `"ACME_bend"`,

		modelWith(embedded, `"uri": "https://example.invalid/a.bin", `): notBeside,
		modelWith(embedded, `"uri": "../outside.bin", `):                notBeside,
		modelWith(embedded, `"uri": "%2e%2e%2foutside.bin", `):          notBeside,
		modelWith(embedded, `"uri": "/outside.bin", `):                  notBeside,
		modelWith(embedded, `"uri": "gone.bin", `):                      "gone.bin: file does not exist",
		modelWith(embedded, `"uri": "short.bin", `):                     "it has 9 of its 122 bytes",
		modelWith(embedded, `"uri": "data:;base64,!", `):                "not valid base64",
		modelWith(embedded, ""):                                         "buffer 0 has no uri",

		modelWith(`"2.0"`, `"1.0"`):                                           `version "1.0"; export the level as glTF 2`,
		modelWith(oneNode, `{"mesh": 0, "children": [0]}`):                    "node 0 is its own ancestor",
		modelWith(oneNode, `{"mesh": 7}`):                                     "there is no mesh 7",
		modelWith(oneNode, `{"mesh": -1}`):                                    "-1",
		modelWith(oneNode, `{"mesh": 0,}`):                                    "file:2: the JSON is damaged",
		modelWith(position, position+`, "mode": 1`):                           "the scene has no triangles",
		modelWith(`"byteStride": 16`, `"byteStride": 20`):                     "run past the end of buffer view 0",
		modelWith(position, `"POSITION": 4}, "indices": 1`):                   "names vertex 3, but there are only 3",
		modelWith(oneNode, `{"name": "far", "mesh": 0, "scale": [1e30,1,1]}`): `node "far": vertex 1 is not a finite number, or is past`,
		glb(modelWith())[:100]:                                                "the file is cut short",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), "art/file") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheLimitCountsInstancesBeforeTakingMemory(t *testing.T) {
	for _, text := range []string{
		modelWith(position, `"POSITION": 5}`, oneNode, `{"children": [1,2,3,4,5,6]}`+strings.Repeat(", "+oneNode, 6)),
		modelWith(position, position+`, "mode": 5`, oneNode, `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 5}}}}`),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(text)
		runtime.ReadMemStats(&after)
		if bytes := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "5,000,000 triangles") || bytes > 1<<20 {
			t.Errorf("%v, after allocating %d bytes", err, bytes)
		}
	}
}

func TestOtherExportersFiles(t *testing.T) {
	for name, want := range map[string]int{
		"levels/nav_test.glb": 1612, "gltf-forms/BoxTextured.glb": 12, "gltf-forms/BoxTextured.gltf": 12,
		"gltf-forms/Mesh_PrimitiveMode_04.gltf": 2, "gltf-forms/Mesh_PrimitiveMode_12.gltf": 2, "gltf-forms/Mesh_PrimitiveMode_14.gltf": 2,
	} {
		path := filepath.Join("../../../../shared/data", name)
		text, err := os.ReadFile(path)
		if err != nil {
			t.Skip("the real levels are not here")
		}
		l, err := Read(path, strings.NewReader(string(text)), level.Options{Scale: 1, Open: func(path string) (fs.File, error) { return os.Open(path) }})
		if err != nil || len(l.Mesh.Faces) != want {
			t.Errorf("%s: want %d triangles: %v", name, want, err)
		}
	}
}

func FuzzGLTF(f *testing.F) {
	small := func(text string) string { return strings.Replace(text, "3000000", "3", 1) }
	f.Add(small(modelWith(dense, dense+sparse, position, position+`, "mode": 6, "indices": 2`)))
	f.Add(glb(small(modelWith(embedded, "", oneNode, `{"children": [1]}, {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 4}}}}`))))
	f.Fuzz(func(t *testing.T, text string) {
		Detect([]byte(text))
		switch l, err := read(text); {
		case err != nil && !strings.HasPrefix(err.Error(), "art/file:"):
			t.Errorf("the error does not say where: %v", err)
		case err == nil && (len(l.Mesh.Faces) == 0 || math.IsNaN(l.Mesh.Level(50).Bounds.Centre().Len())):
			t.Error("it opened, but has no usable faces")
		}
	})
}
