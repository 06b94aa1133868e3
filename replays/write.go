package replays

import (
	"aoiviz/internal/document"
	"aoiviz/replays/internal/recording"
	"aoiviz/replays/internal/scenario"
)

// WriteScenario returns the text of a scenario that plays a Repro.
func WriteScenario(r document.Repro) []byte { return scenario.Write(r) }

// Schema returns the JSON Schema of scenario files.
func Schema() (string, error) { return scenario.Schema() }

// RecordingVersion is the newest version of the recording format that can be read.
const RecordingVersion = recording.Version
