package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"aoiviz/ui"
)

type openCommand struct {
	File string `arg:"" optional:"" default:"${tour}" help:"A scenario, a log, a bundled scenario's name, or -."`
}

func (c *openCommand) Run(flags *Flags) error {
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		err = errors.New("DISPLAY is not set")
	} else {
		err = ui.Run(doc)
	}
	if err != nil {
		return fmt.Errorf("no display for the window (%w). These commands need none: %s", err, headless)
	}
	return nil
}
