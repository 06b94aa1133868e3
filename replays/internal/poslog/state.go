package poslog

import (
	"fmt"
	"io"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/poslog/timestamp"
	"aoiviz/replays/internal/spool"
)

// File is one file of a log. Either Text or Parquet is set.
type File struct {
	Name    string // for messages
	Text    *textio.Text
	Path    string // optional: a file from which the Text can be read again, which saves a temporary copy
	Parquet *io.SectionReader

	Rotations Rotations // nil unless the Text is a file that is being followed
}

// logState is what the parsers of all files of one log share.
type logState struct {
	name     string
	settings settings.Settings
	events   rowkind.Table
	isStream bool // a row past a limit is skipped, and does not end the read
	isMerged bool // the log has several files, and each may have only some kinds of row

	parsers   []*rowParser
	files     []logFile // by row.file
	fileNotes []string  // about the files that were left out
	text      spool.Spool

	clock         timestamp.Clock
	usesTimes     bool // the rows are placed by their times, and not by their ticks
	anchors       []document.Anchor
	lastTimedTick world.Tick // the greatest tick that noteTickTime has seen a time for

	ids         interner[string]
	values      interner[propertyValue] // index 0 is "not given"
	traits      interner[traits]        // index 0 gives no values
	columnNames interner[string]

	// Caches. A log usually lists its entities in the same order on each tick, and repeats
	// each entity's traits.
	lastID     int32
	nextID     []int32 // by id: the id that followed it last time
	lastTraits []int32 // by id

	count       int
	has         document.Contents
	hasDespawns bool
	positions   positionSample
	newIDs      newIDCounter
}

func newLogState(name string, s settings.Settings) *logState {
	state := &logState{
		name: name, settings: s, events: rowkind.NewTable(s.Log.Events),
		ids:    interner[string]{clone: strings.Clone},
		values: interner[propertyValue]{clone: propertyValue.clone},
	}
	state.values.intern(propertyValue{})
	state.traits.intern(traits{})
	return state
}

// needsTimesError is the error of a file that has no ticks, after files that were read by their ticks.
type needsTimesError struct{ file, other string }

func (e *needsTimesError) Error() string {
	return fmt.Sprintf("%s has times but no ticks, and %s was read by its ticks; give both files a tick, or both a time", e.file, e.other)
}

// join adds a file's parser to the log. All files must be placed in the same way, by
// their ticks or by their times.
func (s *logState) join(p *rowParser) error {
	hasTicks := p.mapping[role.Tick] != nil
	switch {
	case s.usesTimes && hasTicks && !p.preferTimes():
		return p.file.ColumnsPlace().Errorf("this file has ticks but no times, and another file has times but no ticks; give all files a tick, or all a time")
	case !s.usesTimes && !hasTicks && len(s.parsers) > 0:
		return &needsTimesError{p.name(), s.parsers[0].name()}
	}
	if c := p.mapping[role.Time]; c != nil {
		s.usesTimes, p.times = true, s.clock.NewParser(role.DetectNumbers(c), role.UnitOf(c.Name), s.settings.Log.TimeFormat)
	}
	p.keepColumns()
	if !s.usesTimes {
		p.findTickTimes()
	}
	p.index, s.parsers, s.files = int32(len(s.files)), append(s.parsers, p), append(s.files, p.source)
	return nil
}

// place returns the line of a row, for a message.
func (s *logState) place(file int32, line int) textio.Place {
	return s.files[file].place(line)
}

func (s *logState) errorf(format string, args ...any) error {
	return textio.Place{File: s.name}.Errorf(format, args...)
}

// internID returns the index of an id. It first tries the id that nextID predicts,
// which saves a map lookup.
func (s *logState) internID(text string) int32 {
	if len(s.nextID) == 0 || s.ids.values[s.nextID[s.lastID]] != text {
		id := s.ids.intern(text)
		if int(id) == len(s.lastTraits) {
			s.lastTraits, s.nextID = append(s.lastTraits, 0), append(s.nextID, 0)
		}
		s.nextID[s.lastID] = id
	}
	s.lastID = s.nextID[s.lastID]
	return s.lastID
}
