// Package must turns a caller's mistake into a panic that names it, at the call that made it.
package must

import (
	"fmt"
	"math"
	"strconv"
)

type number interface {
	~uint8 | ~int | ~int32 | ~int64 | ~float64
}

// Between panics unless a value is from least to most.
func Between[T number](name string, value, least, most T) {
	if least <= value && value <= most {
		return
	}
	panic(fmt.Sprintf("%s is %s, and must be from %s to %s", name, digits(value), digits(least), digits(most)))
}

// AtLeast panics unless a value is finite, and no less than least.
func AtLeast[T number](name string, value, least T) {
	if value >= least && !math.IsInf(float64(value), 1) {
		return
	}
	panic(fmt.Sprintf("%s is %s, and must be at least %s", name, digits(value), digits(least)))
}

// Positive panics unless a value is finite, and above 0.
func Positive(name string, value float64) {
	if value > 0 && !math.IsInf(value, 1) {
		return
	}
	panic(fmt.Sprintf("%s is %s, and must be above 0", name, digits(value)))
}

// digits avoids String methods, which know only the values that are allowed.
func digits[T number](value T) string { return strconv.FormatFloat(float64(value), 'f', -1, 64) }

// Slots panics unless a stage can take a World with so many Bodies and Entities,
// after one with so many slots.
func Slots(stage string, bodies, entities, before int) {
	if bodies != entities {
		panic(fmt.Sprintf("%s: the World has %d Bodies and %d Entities, and needs as many of each", stage, bodies, entities))
	}
	if bodies < before {
		panic(fmt.Sprintf("%s: the World has shrunk from %d slots to %d; to despawn, clear Alive", stage, before, bodies))
	}
}
