// Package level has what the readers of all level formats share: their options, their
// result and their limits.
package level

import (
	"errors"
	"image"
	"io/fs"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/internal/document"
)

// MaxTriangles is the most triangles that a level may have.
const MaxTriangles = 5_000_000

// ErrTooManyTriangles is the error for a level that has more than MaxTriangles.
var ErrTooManyTriangles = errors.New("past the limit of 5,000,000 triangles")

// Options says how to read a level.
type Options struct {
	YUp   bool     // if true, (x, y, z) maps to (x, −z, y)
	Scale float64  // metres per unit of the file
	Solid []string // the layers of a tile map that are solid, besides the usual ones

	// These two read the files that the level refers to.
	Open        func(path string) (fs.File, error)
	ReadPicture func(path string) (*image.RGBA, error)
}

// Level is the result of reading a level's file.
type Level struct {
	Mesh   *mesh.Mesh
	Tiles  *document.Tiles // or nil
	Notes  []string        // what was left out, or was odd
	Inputs []string        // the other files that have been read, or that Tiles will read
}

// ToWorld converts a position in the file to centimetres with Z up. It reports false if the
// position is not finite, or is past the coordinate limit.
func (o *Options) ToWorld(v geom.Vec) (geom.Vec, bool) {
	// Rounding removes floating-point error, so that 0.29 is exactly 29 cm.
	cm := func(n float64) float64 { return math.Round(n*o.Scale*1e8) / 1e6 }
	v = geom.Vec{X: cm(v.X), Y: cm(v.Y), Z: cm(v.Z)}
	if o.YUp {
		v.Y, v.Z = -v.Z, v.Y
	}
	return v, max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) <= geom.LimitCm
}
