package aoi

import (
	"fmt"
	"math"

	"aoiviz/engine/geom"
)

// Point is a position in metres. It is rounded to the nearest centimetre.
type Point struct{ X, Y, Z float64 }

const limitMetres = geom.LimitCm / 100

func (p Point) cm() (geom.Point, error) {
	x, okX := coordinateCm(p.X)
	y, okY := coordinateCm(p.Y)
	z, okZ := coordinateCm(p.Z)
	if !okX || !okY || !okZ {
		return geom.Point{}, fmt.Errorf("aoi: the position is %v, but each coordinate must be a number from -%d to %[2]d", p, limitMetres)
	}
	return geom.Point{X: x, Y: y, Z: z}, nil
}

// coordinateCm gives the same result as [geom.Cm]. It is several times faster for a number that is not near half a centimetre.
func coordinateCm(metres float64) (int32, bool) {
	cm := float64(metres * 100)
	if rounded := math.RoundToEven(cm); math.Abs(cm-rounded) < 0.499 && math.Abs(rounded) <= geom.LimitCm {
		return int32(rounded), true
	}
	return geom.Cm(metres)
}

// lengthConverter converts several lengths to centimetres, and keeps the first error.
type lengthConverter struct{ err error }

func (c *lengthConverter) cm(field string, metres float64) int32 {
	// A length that rounds to 0 would silently switch its rule off.
	cm, ok := geom.Cm(metres)
	if c.err == nil && metres != 0 && (!ok || cm <= 0) {
		c.err = fmt.Errorf("aoi: %s is %v, but must be a length from 0.01 to %d", field, metres, limitMetres)
	}
	return cm
}
