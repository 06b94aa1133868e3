package replays

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/replays/internal/gltf"
	"aoiviz/replays/internal/level"
	"aoiviz/replays/internal/obj"
	"aoiviz/replays/internal/tiled"
)

// levelFormat is a kind of file that holds a level.
type levelFormat struct {
	detect     func(head []byte) bool
	extensions []string
	read       func(file string, in io.Reader, options level.Options) (*level.Level, error)
	hasLayers  bool // level.solid applies
}

// levelFormats is tried in order. The last row also reads a level.file that no row detects.
var levelFormats = []levelFormat{
	{detect: gltf.Detect, extensions: []string{".gltf", ".glb"}, read: gltf.Read},
	{detect: tiled.Detect, extensions: []string{".tmx", ".tmj"}, read: tiled.Read, hasLayers: true},
	{detect: obj.Detect, extensions: []string{".obj"}, read: obj.Read},
}

// detectLevel returns the format of a level. The content decides. If even the first lines are
// broken, the file extension decides, so that the error comes from the right reader.
func detectLevel(name string, head []byte) (f *levelFormat, byContent, found bool) {
	if i := slices.IndexFunc(levelFormats, func(f levelFormat) bool { return f.detect(head) }); i >= 0 {
		return &levelFormats[i], true, true
	}
	extension := strings.ToLower(filepath.Ext(name))
	if i := slices.IndexFunc(levelFormats, func(f levelFormat) bool { return slices.Contains(f.extensions, extension) }); i >= 0 {
		return &levelFormats[i], false, true
	}
	return &levelFormats[len(levelFormats)-1], false, false
}

// isLevel detects a level. A scenario or a log that only has a level's extension is not a level.
func isLevel(name string, head []byte) bool {
	_, byContent, found := detectLevel(name, head)
	return byContent || found && !isScenario(name, head) && !bytes.Contains(bytes.ToLower(head), []byte("tick"))
}
