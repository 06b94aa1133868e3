package document

import (
	"image"

	"aoiviz/engine/geom"
)

// Tiles is the picture of a level that is a tile map. It is drawn under the scene.
type Tiles struct {
	Area geom.Rect // the ground that the picture covers

	// Picture draws the tiles on its first call, so a run that draws nothing never decodes
	// their files. It returns nil if none of the files can be decoded.
	Picture func() *image.RGBA
}
