package memlimit

import (
	"fmt"
	"math"
	"os"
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

// ownLimit returns what ulimit -v and -d leave for the heap. Over a gigabyte of the first goes
// on address space that the runtime only reserves, and both count the heap's holes.
func ownLimit() uint64 {
	const (
		stacks = 64 << 20 // of the threads that are yet to start
		arena  = 64 << 20 // the heap has one from the start
	)
	var pages uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &pages) // without it, the whole limit is taken to be free
	}
	left := func(resource int, taken uint64) uint64 { return (max(rlimit(resource), taken+arena) - taken) / 5 * 4 }
	return min(left(syscall.RLIMIT_AS, pages*uint64(os.Getpagesize())+stacks), left(syscall.RLIMIT_DATA, stacks))
}

// spareAddresses starts the program again if ulimit -v is set, so that the C library,
// which the window needs, does not reserve 64 MiB for each thread.
func spareAddresses() {
	const setting = "MALLOC_ARENA_MAX"
	if self, err := os.Executable(); err == nil && rlimit(syscall.RLIMIT_AS) != unlimited && os.Getenv(setting) == "" {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), setting+"=1")) // failing that, there is only less room
	}
}
