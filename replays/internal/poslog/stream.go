package poslog

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// streamVanishTicks is the default number of ticks with no row after which an entity
// despawns. A stream needs it, because a stream cannot know which row is the last.
const streamVanishTicks = 100

// Stream reads a log in one pass, as the log is written. It keeps the newest ticks open in
// a reorder buffer, so that a row can be up to log.lag ticks late.
type Stream struct {
	*Log
	state   *logState
	read    func() error // passes every row to add
	builder *commandBuilder
	lag     int

	open         [][]row // the rows of each open tick, in tick order
	spare        []row   // the storage of a closed tick, for reuse
	tickOffset   int64   // added to each tick after a restart
	restartsSeen int     // the value of Restarts when ticks last restarted
	publishedAt  time.Time

	// Restarts, if set, returns how often the source has been rotated or truncated.
	Restarts func() int
	// Started, if set, is called once there is a tick to show.
	Started func()
}

// NewStream detects a log's format and columns.
func NewStream(f File, s settings.Settings) (*Stream, error) {
	stream := newStream(f.Name, s)
	p, err := newRowParser(stream.state, f)
	if err != nil {
		return nil, err
	}
	stream.read = func() error {
		return p.readRows(func(r *row) error {
			stream.state.toStreamTime(r)
			return stream.add(r)
		})
	}
	return stream, stream.state.join(p)
}

func newStream(name string, s settings.Settings) *Stream {
	vanish := s.Log.Vanish
	if vanish == settings.VanishAuto {
		vanish = streamVanishTicks
	}
	state := newLogState(name, s)
	state.isStream = true
	b := newCommandBuilder(state, vanish)
	return &Stream{Log: b.log, state: state, builder: b, lag: s.Log.Lag}
}

// Run reads until the source ends. It never waits for the readers of the Log.
func (s *Stream) Run() error {
	err := s.read()
	if closeErr := s.closeOldest(0); err == nil && closeErr != nil {
		err = s.state.errorf("%w", closeErr)
	}
	s.publish(false, err)
	return err
}

// toStreamTime converts a row's stamp to microseconds, if the log is read by its times.
func (s *logState) toStreamTime(r *row) {
	if s.usesTimes {
		r.When = s.clock.StreamMicros(r.When)
	}
}

// add adds a row that has been through toStreamTime.
func (s *Stream) add(r *row) error {
	if s.state.usesTimes {
		r.When = s.state.clock.StreamTick(r.When, s.state.settings.Engine.Rate)
	}
	if r.When += s.tickOffset; s.isLate(r.When) && s.Restarts != nil && s.Restarts() > s.restartsSeen {
		if err := s.restart(r); err != nil {
			return err
		}
	}
	if s.isLate(r.When) {
		s.state.parsers[r.File].late.add(r.Line, fmt.Sprint("tick ", r.When))
		return nil
	}

	i, found := slices.BinarySearchFunc(s.open, r.When, func(tick []row, when int64) int { return cmp.Compare(tick[0].When, when) })
	if !found {
		s.open, s.spare = slices.Insert(s.open, i, s.spare[:0]), nil
	}
	s.open[i] = append(s.open[i], *r)
	if err := s.closeOldest(s.lag + 1); err != nil {
		return s.state.place(r.File, r.Line).Errorf("%w", err)
	}
	return nil
}

func (s *Stream) isLate(tick int64) bool { return s.builder.steps > 0 && tick <= s.builder.tick }

// restart handles a server that was restarted. Every entity despawns, and the new ticks
// are renumbered to continue after the old ticks.
func (s *Stream) restart(r *row) error {
	if err := s.closeOldest(0); err != nil {
		return err
	}
	offset := s.builder.tick + 2 - r.When
	s.restartsSeen, s.tickOffset, r.When = s.Restarts(), s.tickOffset+offset, r.When+offset
	s.state.parsers[r.File].restartNote = fmt.Sprintf("the file was rotated or truncated and its ticks restarted, so from tick %d on they are shown %d higher", r.When, s.tickOffset)
	return s.builder.despawnAll(r.When - 1)
}

// closeOldest closes the oldest ticks, until at most keep ticks are open.
func (s *Stream) closeOldest(keep int) error {
	for len(s.open) > keep {
		for i := range s.open[0] {
			if err := s.builder.add(&s.open[0][i]); err != nil {
				return err
			}
		}
		// Publish first, so that a reader of the tick knows which kinds of row the log has.
		first := s.builder.steps == 0
		if first || s.state.has != s.Summary().Has || time.Since(s.publishedAt) > time.Second/2 {
			s.publish(true, nil)
		}
		if err := s.builder.closeTick(); err != nil {
			return err
		}
		s.spare = s.open[0]
		s.open = slices.Delete(s.open, 0, 1)
		if first && s.Started != nil {
			s.Started()
		}
	}
	return nil
}

func (s *Stream) publish(growing bool, err error) {
	if s.state.usesTimes {
		s.state.anchors = []document.Anchor{{Time: s.state.clock.StreamStart()}}
	}
	summary := s.builder.summary("")
	if growing && !s.state.usesTimes {
		summary.Clock = nil // a Document does not change, and the times of the later ticks are not known yet
	}
	s.publishedAt = time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.summary, s.growing, s.err = summary, growing, err
	s.wake()
}
