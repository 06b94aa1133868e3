package document

import (
	"aoiviz/engine"
	"aoiviz/internal/settings"
)

// Recorded is a Source that also holds the results of its run, so that they can
// be shown as they happened, without computing them again.
type Recorded interface {
	Source
	// Config returns the configuration that the run was made under.
	Config() engine.Config
	// LogSettings returns the settings that the recorded findings of an [EventLog] were made under.
	LogSettings() settings.Log
	// IsSlice reports whether the recording starts in the middle of a run.
	IsSlice() bool
	// RecordedCommands is Commands without the commands that set up a slice's first step.
	RecordedCommands(step int) []engine.Command
	// Play returns a Player that is at no step yet.
	Play() Player
}

// Player shows the steps of a [Recorded] run. It is for one goroutine at a time.
type Player interface {
	View
	// Seek goes to a step.
	Seek(step int)
	// Step returns the step that the Player is at.
	Step() int
	// Differs reports whether another run of this step gave other events.
	Differs(other *engine.Frame) bool
}

// Recorded returns the Source, if it is [Recorded].
func (d *Document) Recorded() (Recorded, bool) {
	r, ok := d.Source.(Recorded)
	return r, ok
}
