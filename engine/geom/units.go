package geom

import (
	"math"
	"strconv"
)

// LimitCm bounds every coordinate and length: 10,000 km. The squared distance
// between any two points then fits an int64.
const LimitCm = 1_000_000_000

// Cm rounds metres to centimetres, half away from zero. It reports false for
// NaN, infinity and anything past LimitCm.
func Cm(metres float64) (int32, bool) {
	// 1.005 is stored as 1.00499…. Rounding away that error first gives 101 cm, as the author
	// meant.
	cm := math.Round(math.Round(metres*1e8) / 1e6)
	if !(math.Abs(cm) <= LimitCm) {
		return 0, false
	}
	return int32(cm), true
}

// Metres converts centimetres to metres.
func Metres(cm int32) float64 { return float64(cm) / 100 }

// FormatMetres formats a length in metres, with no unit and no trailing zeros.
func FormatMetres(cm int32) string {
	return strconv.FormatFloat(Metres(cm), 'f', -1, 64)
}
