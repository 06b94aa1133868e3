package replays_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"aoiviz/internal/document"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

const triangleOBJ = "v 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n"

// fileIn writes a file, and returns its path.
func fileIn(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func openEditable(t *testing.T, options replays.Options, path string) (*document.Document, document.Editable) {
	t.Helper()
	doc, err := options.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	editable, _ := doc.Editable()
	return doc, editable
}

func TestAFileThatIsNotUTF8IsNeverRewrittenInSilence(t *testing.T) {
	const village = "\xb8\xb6\xc0\xbb" // 마을 in CP949
	folder := t.TempDir()
	fileIn(t, folder, "level.obj", "g "+village+"\n"+triangleOBJ)
	path := fileIn(t, folder, "town.yaml", "level: {obj: level.obj}\ntitle: "+village+"\nentities: [{id: a, player: true}]\n")

	doc, editable := openEditable(t, replays.Options{}, path)
	if notes := strings.Join(doc.Notes, "\n"); strings.Count(notes, "--encoding") != 2 || !strings.Contains(notes, "town.yaml:2: ") || !strings.Contains(notes, "level.obj:1: ") {
		t.Errorf("the notes are %q", notes)
	}
	if !strings.Contains(editable.SaveWarning(path), "--encoding") || editable.SaveWarning(path+".new") != "" {
		t.Errorf("the warning is %q", editable.SaveWarning(path))
	}

	var korean replays.Options
	if err := korean.Encoding.UnmarshalText([]byte("CP949")); err != nil {
		t.Fatal(err)
	}
	doc, editable = openEditable(t, korean, path)
	if doc.Title != "마을" || doc.Settings.Engine.Mesh.Areas[0][0] != "마을" || len(doc.Notes) > 0 || !strings.Contains(editable.SaveWarning(path), "euc-kr") {
		t.Errorf("%q, %q, %q", doc.Title, doc.Notes, editable.SaveWarning(path))
	}
	if _, err := editable.Save(path, doc.Settings); err != nil {
		t.Fatal(err)
	}
	for _, options := range []replays.Options{korean, {}} {
		if doc, editable = openEditable(t, options, path); doc.Title != "마을" || editable.SaveWarning(path) != "" {
			t.Errorf("after saving: %q, %q", doc.Title, editable.SaveWarning(path))
		}
	}

	log, _ := openEditable(t, korean, fileIn(t, folder, "log.csv", "tick,id,x,y\n1,"+village+",2,3\n"))
	replaytest.WantPositions(t, log, "1: 마을@2,3")
}

func TestALiveUTF16LogShowsEachRowAsItComes(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("tick,id,x,y\r\n1,a,1,0\r\n2,a,2,0\r\n3,a,3,0\r\n")
		follow(t, text).await(1, "1: a@1,0")
	}
}

func TestSaveKeepsTheFilesThatTheRunReads(t *testing.T) {
	folder := t.TempDir()
	config, level := fileIn(t, folder, "config.yaml", "seed: 2"), fileIn(t, folder, "level.obj", triangleOBJ)
	picture, other := fileIn(t, folder, "map.png", "broken"), fileIn(t, folder, "other.jpg", cornerJPEG(t, 1))
	path := fileIn(t, folder, "town.yaml", "level: {obj: level.obj}\nmap: {image: map.png}\n")
	doc, editable := openEditable(t, replays.Options{Configs: []string{config}}, path)
	revised, err := editable.Revise(editable.Text(), doc.Settings)
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{config, level, picture, path} {
		if doc.CheckOutput(input) == nil || revised.CheckOutput(input) == nil {
			t.Errorf("%s is not protected", input)
		}
	}
	for target, allowed := range map[string]bool{config: false, level: false, picture: false, other: false, path: true} {
		if _, err := editable.Save(target, doc.Settings); (err == nil) != allowed {
			t.Errorf("saving to %s: %v", target, err)
		}
	}
}

func TestASceneMadeFromALevelSavesARelativePath(t *testing.T) {
	folder := t.TempDir()
	doc, editable := openEditable(t, replays.Options{}, fileIn(t, folder, "dungeon.obj", triangleOBJ))
	saved, err := editable.Save(filepath.Join(folder, "scene.yaml"), doc.Settings)
	if err != nil {
		t.Fatal(err)
	}
	moved := filepath.Join(t.TempDir(), "moved")
	if err := os.Rename(folder, moved); err != nil {
		t.Fatal(err)
	}
	if doc, _ = openEditable(t, replays.Options{}, filepath.Join(moved, "scene.yaml")); doc.Settings.Level.File != "dungeon.obj" || saved.Settings.Level.File != "dungeon.obj" {
		t.Errorf("the level is %s", doc.Settings.Level.File)
	}
}

func TestTheDefaultGroupIsNotAnArea(t *testing.T) {
	folder := t.TempDir()
	fileIn(t, folder, "level.obj", "g default\n"+triangleOBJ)
	doc, _ := openEditable(t, replays.Options{}, fileIn(t, folder, "old.yaml", "level: {obj: level.obj}\nentities: [{id: a, traverse: [default]}]"))
	if names := slices.Concat(doc.Settings.Engine.Mesh.Areas...); len(names) > 0 {
		t.Errorf("the areas are %q", names)
	}
}

func TestYAML12AndJSONOpenAndCanBeEdited(t *testing.T) {
	for text, title := range map[string]string{
		`{"title": "a\/b \ud83d\udc7b \\/", "ticks": 31}`:                      `a/b 👻 \/`,
		"%YAML 1.2\n---\ntitle: 0x1F\nticks: 0x1F\n":                           "0x1F",
		"# note\r\n%YAML 1.2\r\n---\r\ntitle: a\\/b\r\nticks: 0o37\r\n...\r\n": `a\/b`,
	} {
		doc := replaytest.MustRead(t, text, "seed=0x10")
		editable, _ := doc.Editable()
		edited, err := editable.TextAt("saved.yaml", doc.Settings)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		for _, doc := range []*document.Document{doc, replaytest.MustRead(t, edited)} {
			if doc.Title != title || doc.Steps() != 31 || doc.Settings.Engine.Seed != 16 {
				t.Errorf("%q: title %q, %d ticks, seed %d", text, doc.Title, doc.Steps(), doc.Settings.Engine.Seed)
			}
		}
	}
	replaytest.WantPositions(t, replaytest.MustRead(t, "ticks: 1\nentities: [{id: 0x1F, at: [0x1F, 0o17], priority: 0xA}]"), "0: 0x1F-@31,15")
}

func TestSettingOneRadiusMovesTheOther(t *testing.T) {
	const start = "entities: [{id: a, player: true, enter: 10, leave: 20}]\nscript: [{tick: 1, entity: a, set: "
	for set, want := range map[string][2]int32{"{enter: 30}": {3000, 3000}, "{leave: 5}": {500, 500}, "{enter: 15}": {1500, 2000}} {
		change, _ := replaytest.MustRead(t, start+set+"}]").Commands(1)[0].Change()
		if got := [2]int32{change.Traits.EnterCm, change.Traits.LeaveCm}; got != want {
			t.Errorf("%s: got %v, want %v", set, got, want)
		}
	}
	replaytest.WantError(t, start+"{enter: 30, leave: 20}}]", "below its enter radius")
}

// cornerJPEG returns a black picture of 32 by 16 pixels, whose first stored corner is white.
func cornerJPEG(t *testing.T, orientation byte) string {
	picture := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 64 {
		picture.SetGray(i%8, i/8, color.Gray{Y: 255})
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, nil); err != nil {
		t.Fatal(err)
	}
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00"
	return file.String()[:2] + exif + file.String()[2:]
}

func TestAJPEGMapIsTurnedUpright(t *testing.T) {
	folder := t.TempDir()
	path := fileIn(t, folder, "town.yaml", "map: {image: map.jpg}")
	for i, white := range []image.Point{{0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}} {
		fileIn(t, folder, "map.jpg", cornerJPEG(t, byte(i+1)))
		doc, _ := openEditable(t, replays.Options{}, path)
		picture, err := doc.Map.Picture()
		if err != nil || (picture.Rect.Dx() == 16) != (i >= 4) || picture.RGBAAt(white.X, white.Y).R < 200 {
			t.Errorf("orientation %d: %v is not white; %v", i+1, white, err)
		}
	}
}

func TestAnIDMatchesInEitherUnicodeForm(t *testing.T) {
	text := "ticks: 2\nentities: [{id: b\u00f6ss}]\nscript: [{tick: 1, entity: bo\u0308ss, place: [3, 0]}]"
	replaytest.WantPositions(t, replaytest.MustRead(t, text), "0: b\u00f6ss-@0,0 | 1: b\u00f6ss-@3,0")
}
