package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/serverproc"
	"aoiviz/replays"
	"aoiviz/ui"
)

type openCommand struct {
	File string `arg:"" optional:"" default:"${tour}" help:"A scenario, level, log or recording, a bundled scenario's name, or -."`
	moreArgument
	Follow bool `help:"Keep reading a log as it grows, is rotated or is cut short."`
	serverFlags
}

func (c *openCommand) Run(flags *Flags) error {
	flags.sceneConfigs = c.Server != nil
	options, err := flags.options()
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" {
		options.Follow, options.Merge = c.Follow, c.More
		err = c.runWindow(flags, options)
	} else if err = c.readable(flags); err == nil {
		err = fmt.Errorf("%w (DISPLAY is not set)", ui.ErrNoDisplay)
	}
	if errors.Is(err, ui.ErrNoDisplay) {
		return fmt.Errorf("%w. These commands need none: %s", err, headless)
	}
	return err
}

func (c *openCommand) runWindow(flags *Flags, options replays.Options) error {
	ctx, stop := interruptible()
	defer stop()
	if c.Server == nil {
		return ui.Run(ctx, c.File, options, nil, warn)
	}
	command, err := c.command()
	if err != nil {
		return err
	}
	server := serverproc.New(ctx, command)
	defer server.Close(serverExitGrace)
	return ui.Run(ctx, c.File, options, func(doc *document.Document) *document.Document { return attach(server, flags, doc) }, warn)
}

// readable puts a bad file, or a misspelt command, before the lack of a display.
func (c *openCommand) readable(flags *Flags) (err error) {
	if c.File != "-" && !c.Follow {
		_, err = flags.read(c.File, c.More...)
	}
	return err
}

func (*openCommand) Help() string {
	return examples("aoiviz ghost-enter --strategy naive", "aoiviz server.csv --follow", "server | aoiviz -")
}

// Validate makes a misspelt command, as in "aoiviz chek FILE", a usage error. Otherwise the
// word would be taken for the first of several logs.
func (c *openCommand) Validate() error {
	if _, err := os.Stat(c.File); len(c.More) > 0 && err != nil && !strings.ContainsAny(c.File, `-./\`) {
		return fmt.Errorf("unexpected argument %s", c.More[0])
	}
	return nil
}
