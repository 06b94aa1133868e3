// Package memlimit is a watchdog on the memory of the process, so that running out
// of memory gives a clear message and not a crash.
package memlimit

import (
	"math"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Room returns how many bytes the process may use: the least of the machine's
// memory, its container's, and its own limits.
var Room = sync.OnceValue(func() int64 {
	room := ownLimit()
	for _, find := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := find(); err == nil && limit > 0 {
			room = min(room, limit)
		}
	}
	return int64(min(room, math.MaxInt64))
})

// Guard makes the garbage collector work harder as Room runs out. Just before Room
// has run out, it calls exhausted on another goroutine. The watchdog polls, so one
// very large allocation can still crash the process first.
func Guard(exhausted func()) {
	const fastestGrowth = 4 // bytes a nanosecond
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), Room()/4*3))
	go func() {
		for left := headroom(); left > 0; left = headroom() {
			time.Sleep(min(max(time.Duration(left/fastestGrowth), time.Millisecond), time.Second))
		}
		exhausted()
	}()
}

func headroom() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return Room()/10*9 - int64(samples[0].Value.Uint64()-samples[1].Value.Uint64())
}
