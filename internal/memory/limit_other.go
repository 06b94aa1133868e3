//go:build !linux

package memory

import "math"

func ownLimit() uint64 { return math.MaxUint64 }

func spareAddresses() {}
