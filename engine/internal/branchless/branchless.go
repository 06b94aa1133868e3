// Package branchless holds small functions for hot loops, where the CPU would often
// mispredict a branch.
package branchless

import "math"

// Bit returns 1 for true and 0 for false.
func Bit(on bool) uint8 {
	if on {
		return 1
	}
	return 0
}

// Round is [math.Round] for a number that fits in an int64.
func Round(x float64) int64 {
	const underHalf = 0.49999999999999994 // adding 0.5 would round the largest number below 0.5 up to 1
	return int64(x + math.Copysign(underHalf, x))
}
