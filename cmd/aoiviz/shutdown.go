package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/memlimit"
)

// abort ends the program from any goroutine, and leaves no unfinished file.
func abort(message string) {
	atomicfile.Abandon()
	warn(message)
	os.Exit(exitBadInput)
}

func guardMemory() {
	memlimit.Guard(func() {
		abort(fmt.Sprintf("this needs more than the memory limit of %d MB; try fewer entities or players, or --set net.enabled=false", memlimit.Room()/1e6))
	})
}

// stopSignals returns the signals that stop the program. It leaves out SIGHUP under
// nohup, because listening for an ignored signal would enable it again.
func stopSignals() []os.Signal {
	return slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, func(s os.Signal) bool {
		return s == syscall.SIGHUP && signal.Ignored(s)
	})
}

// interruptible returns a context that the first stop signal cancels. A second signal
// kills the program, in case it is stuck, but only after a delay, because timeout(1)
// sends two signals at once.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	return ctx, stop
}

// writeWhole is [atomicfile.Write], and also removes the temporary file on a stop signal.
func writeWhole(name string, fill func(io.Writer) error) error {
	ctx, stop := interruptible()
	defer stop()
	disarm := context.AfterFunc(ctx, func() { abort("interrupted; did not write " + name) })
	err := atomicfile.Write(name, fill)
	if !disarm() {
		select {} // abort is about to exit
	}
	return err
}
