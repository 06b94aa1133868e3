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

// stopSignals leaves out a hang-up under nohup, since to listen for it would undo that.
func stopSignals() []os.Signal {
	return slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, func(s os.Signal) bool {
		return s == syscall.SIGHUP && signal.Ignored(s)
	})
}

// interruptible returns a context that the first signal to stop ends. A later one ends
// the program, in case it is stuck; but not at once, since timeout(1) sends two.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	return ctx, stop
}

// writeWhole is [atomicfile.Write], but a signal to stop leaves nothing behind either.
func writeWhole(name string, fill func(io.Writer) error) error {
	ctx, stop := interruptible()
	defer stop()
	disarm := context.AfterFunc(ctx, func() { abort("interrupted; did not write " + name) })
	err := atomicfile.Write(name, fill)
	if !disarm() {
		select {} // abort has the last word
	}
	return err
}
