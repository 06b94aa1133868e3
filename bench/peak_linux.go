package main

import (
	"os"
	"syscall"
)

// peakBytes returns the most memory that a finished process had resident.
func peakBytes(process *os.ProcessState) int64 {
	if used, ok := process.SysUsage().(*syscall.Rusage); ok {
		return 1024 * int64(used.Maxrss) //nolint:unconvert // it is an int32 on 32-bit systems
	}
	return 0
}
