//go:build !linux

package memlimit

import "math"

func ownLimit() uint64 { return math.MaxUint64 }
