package document

import (
	"image"

	"aoiviz/engine/geom"
)

// MaxPictureSide is the greatest width or height of any picture, in pixels.
const MaxPictureSide = 8192

// Map is a picture that is drawn under the scene.
type Map struct {
	Path    string     // "" if the picture is embedded in a recording
	At      geom.Point // its centre
	WidthCm int32

	// File returns the content of the picture's file.
	File func() ([]byte, error)
	// Picture reads the file on its first call, so a run that draws nothing never reads it.
	Picture func() (*image.RGBA, error)
}
