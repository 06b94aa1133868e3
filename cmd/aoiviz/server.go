package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"aoiviz/internal/document"
	"aoiviz/internal/serverproc"
	"aoiviz/internal/settings"
)

// serverFlags are the flags of a command that can run the user's own server program.
// No setting and no file can name such a program.
type serverFlags struct {
	Server        *string `placeholder:"CMD" help:"A program that answers each tick's moves with its Enter and Leave events. It is split into words, and run with no shell."`
	ServerTimeout seconds `placeholder:"SECONDS" default:"10" help:"How long that program may take to answer one tick. The default is 10."`
}

// seconds is a duration that is written as a number of seconds, or with a unit, as in 500ms.
type seconds time.Duration

func (s *seconds) UnmarshalText(text []byte) error {
	withUnit := string(text)
	if _, err := strconv.ParseFloat(withUnit, 64); err == nil {
		withUnit += "s"
	}
	duration, err := time.ParseDuration(withUnit)
	if err != nil || duration <= 0 {
		return fmt.Errorf("expected a time above 0, such as 30 or 500ms, found %q", text)
	}
	*s = seconds(duration)
	return nil
}

// command may be called only if Server is set.
func (f serverFlags) command() (serverproc.Command, error) {
	args, err := serverproc.Split(*f.Server)
	if err != nil {
		return serverproc.Command{}, fmt.Errorf("--server: %w", err)
	}
	return serverproc.Command{Args: args, Timeout: time.Duration(f.ServerTimeout), Stderr: os.Stderr}, nil
}

// serverExitGrace is how long a program has to exit after its input is closed.
const serverExitGrace = 2 * time.Second

// attach returns doc with the program's answers as its events. The program is not told about a
// scenario's level, so the level blocks sight only if the flags name it.
func attach(server *serverproc.Server, flags *Flags, doc *document.Document) *document.Document {
	copied := *doc
	level, _ := settings.Lookup(settings.LevelFile)
	copied.Settings.Log.IgnoreLevel = !slices.ContainsFunc(level.Keys(), func(key settings.Key) bool { return slices.Contains(flags.given, key) })
	return server.Attach(&copied)
}

// askServer plays the whole of doc into the program, and returns a Document that has its answers
// as events. Without --server, it returns doc.
func (f serverFlags) askServer(flags *Flags, doc *document.Document) (*document.Document, error) {
	if f.Server == nil {
		return doc, nil
	}
	command, err := f.command()
	if err == nil {
		err = needPositions(doc)
	}
	if err != nil {
		return nil, err
	}
	ctx, stop := interruptible()
	defer stop()
	server := serverproc.New(ctx, command)
	defer server.Close(serverExitGrace)

	doc = attach(server, flags, doc)
	served, _ := doc.Served()
	status := newStatus()
	defer status.clear()
	for step, steps := 0, doc.Steps(); step < steps; step++ {
		if err := served.Answer(step); err != nil {
			return nil, describeInterrupt(err)
		}
		status.show(func() string { return bar("asking the server", float64(step)/float64(steps)) })
	}
	return doc, nil
}

func describeInterrupt(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; the server was stopped")
	}
	return err
}
