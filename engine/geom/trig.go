package geom

import "math"

// SinCos returns the sine and cosine of an angle in degrees. Unlike
// [math.Sincos], it gives the same bits on every CPU and is exact at right
// angles.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	x := float64((degrees - float64(quarters*90)) * (math.Pi / 180))

	// Within 45° of zero, eight Taylor terms reach full precision.
	sin, cos = 1, 1
	for n := 16.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*x*x)/(n*(n+1))
		cos = 1 - float64(cos*x*x)/(n*(n-1))
	}
	sin = float64(sin * x)

	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}
