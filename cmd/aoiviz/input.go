package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"aoiviz/internal/document"
)

// open reads a FILE under the flags, and refuses a log that has no positions.
func (f *Flags) open(name string, more ...string) (*document.Document, error) {
	doc, err := f.read(name, more...)
	if err != nil {
		return nil, err
	}
	return doc, needPositions(doc)
}

func needPositions(doc *document.Document) error {
	if log, ok := doc.EventLog(); ok && !doc.Growing() && !log.Summary().Has.Positions {
		return fmt.Errorf("%s: there are no position rows; aoiviz audit can still judge its events", doc.Name)
	}
	return nil
}

// follow is like open, but it returns a log on standard input as soon as the first
// tick has arrived. Any other pipe is read whole, so its rows may come in any order.
func (f *Flags) follow(name string, more ...string) (*document.Document, error) {
	f.live = name == "-"
	return f.open(name, more...)
}

// finishInput reports the warnings and errors that have arisen since the FILE was opened.
func (f *Flags) finishInput() error {
	doc := f.opened
	if doc == nil {
		return nil
	}
	log, ok := doc.EventLog()
	if !f.live || !ok {
		return doc.Err()
	}
	for _, note := range log.Summary().Notes {
		if !slices.Contains(doc.Notes, note) {
			warn(note)
		}
	}
	return cmp.Or(doc.Err(), needPositions(doc))
}

// read reads any FILE, and prints its warnings. It fails if the command would write to a file that the run reads.
func (f *Flags) read(name string, more ...string) (*document.Document, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	options.Merge = more
	status := newStatus()
	options.Live, options.Progress = f.live, func(share float64) {
		status.show(func() string { return bar("reading", share) })
	}
	doc, err := options.Open(context.Background(), name)
	if status.clear(); err != nil {
		return nil, err
	}
	for _, note := range slices.Concat(doc.Notes, doc.Settings.Warnings()) {
		warn(note)
	}
	f.opened = doc
	return doc, checkOutputs(f.outputs, doc)
}

// fileArgument is the required FILE argument of a command.
type fileArgument struct {
	File string `arg:"" help:"A scenario, level, log or recording, a bundled scenario's name, or -."`
	moreArgument
}

// moreArgument follows the FILE of a command that can merge logs.
type moreArgument struct {
	More []string `arg:"" optional:"" help:"Further logs. Several logs, or a folder of them, are one log, merged by time."`
}

// warnOfEmptyClients warns that a slice of a recording lacks the clients' earlier state.
func warnOfEmptyClients(doc *document.Document) {
	if recorded, ok := doc.Recorded(); ok && recorded.IsSlice() {
		warn(fmt.Sprintf("%s is a slice, so its clients are recomputed and start empty on tick %d; "+
			"to see what they really believed, open the whole run", doc.Name, doc.Tick(0)))
	}
}
