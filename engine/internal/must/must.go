// Package must checks arguments. An invalid argument causes an immediate panic that names it.
package must

import (
	"fmt"
	"math"
	"strconv"
)

type number interface {
	~uint8 | ~int | ~int32 | ~int64 | ~float64
}

// Between panics unless a value is from low to high.
func Between[T number](name string, value, low, high T) {
	if low <= value && value <= high {
		return
	}
	panic(fmt.Sprintf("%s is %s, and must be from %s to %s", name, format(value), format(low), format(high)))
}

// AtLeast panics unless a value is finite, and no less than low.
func AtLeast[T number](name string, value, low T) {
	if value >= low && !math.IsInf(float64(value), 1) {
		return
	}
	panic(fmt.Sprintf("%s is %s, and must be at least %s", name, format(value), format(low)))
}

// Positive panics unless a value is finite, and above 0.
func Positive(name string, value float64) {
	if value > 0 && !math.IsInf(value, 1) {
		return
	}
	panic(fmt.Sprintf("%s is %s, and must be above 0", name, format(value)))
}

// format formats a number without its String method, which may panic on an invalid value.
func format[T number](value T) string { return strconv.FormatFloat(float64(value), 'f', -1, 64) }

// Slots panics unless a World has as many Bodies as Entities, and has at least as many
// slots as it had before.
func Slots(stage string, bodies, entities, before int) {
	if bodies != entities {
		panic(fmt.Sprintf("%s: the World has %d Bodies and %d Entities, but the two lengths must be equal", stage, bodies, entities))
	}
	if bodies < before {
		panic(fmt.Sprintf("%s: the World has shrunk from %d slots to %d; to despawn, clear Alive", stage, before, bodies))
	}
}
