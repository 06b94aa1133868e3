package editor

import (
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/yamledit"
	"aoiviz/replays"
)

// EmptyScene returns a new scenario that has no file. It has no title, so it is headed by its name, and later by its file's name.
func EmptyScene(name string) *document.Document {
	return mustRead(name, "version: 1\n")
}

// Placeholder returns an empty scenario to show until the file called name has been read.
func Placeholder(name string) *document.Document {
	doc := mustRead(name, "ticks: 200")
	doc.Notes = nil
	return doc
}

func mustRead(name, text string) *document.Document {
	doc, err := replays.Read(name, strings.NewReader(text))
	if err != nil {
		panic(err)
	}
	return doc
}

// ShapeOf reads the parts of an item's shape that can be seen from above.
func ShapeOf(item yamledit.Item) (s geom.Shape) {
	radiusCm := append(item.Lengths("shape.radius"), 40)[0]
	switch strings.ToLower(item.Text("shape.kind")) {
	case "":
	case geom.Cube.String():
		s.Kind = geom.Cube
		s.SizeCm = [3]int32(append(item.Lengths("shape.size"), 100, 100, 100))
		s.YawDeg, _ = strconv.ParseFloat(item.Text("shape.yaw"), 64) // 0 if there is no yaw
	case geom.Capsule.String():
		s.Kind, s.RadiusCm = geom.Capsule, radiusCm
	default:
		s.Kind, s.RadiusCm = geom.Sphere, radiusCm
	}
	return s
}
