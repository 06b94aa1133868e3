package memlimit

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
)

const unlimited = math.MaxUint64

func rlimit(resource int) uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return unlimited
	}
	return limit.Cur
}

// ownLimit returns what ulimit -v and ulimit -d leave for the heap. Over a gigabyte
// of the first goes on address space that the Go runtime only reserves. Both count
// the unused gaps in the heap, so a fifth is set aside for those.
func ownLimit() uint64 {
	const (
		stacks    = 64 << 20 // for the threads that have not started yet
		heapArena = 64 << 20 // the Go heap has one arena from the start

		// glibc, which the window needs, reserves this much address space for each thread.
		mallocArena = 64 << 20
		// The runtime has about this many threads beside those that run Go code.
		helperThreads = 5
	)
	var mappedPages, dataPages, ignored uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		// If this fails, the whole limit counts as free.
		_, _ = fmt.Sscan(string(statm), &mappedPages, &ignored, &ignored, &ignored, &ignored, &dataPages)
	}
	pageSize := uint64(os.Getpagesize())
	started, _ := runtime.ThreadCreateProfile(nil)
	threadsToCome := max(runtime.GOMAXPROCS(0)+helperThreads-started, 0)
	reserved := mappedPages*pageSize + stacks + mallocArena*uint64(threadsToCome)
	left := func(resource int, taken uint64) uint64 {
		return (max(rlimit(resource), taken+heapArena) - taken) / 5 * 4
	}
	return min(left(syscall.RLIMIT_AS, reserved), left(syscall.RLIMIT_DATA, dataPages*pageSize+stacks))
}
