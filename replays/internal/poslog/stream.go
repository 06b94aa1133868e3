package poslog

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
)

// streamVanish is how many silent ticks end an entity, where the end of the file cannot be seen.
const streamVanish = 100

// Stream reads a log that cannot be looked ahead in.
type Stream struct {
	*Log
	format    format
	rows      *rows
	lifetimes *lifetimes
	lag       int

	open    [][]row // the ticks that are not closed yet, in order
	spare   []row
	shift   int64 // added to ticks, once they have started again
	restart int   // how many of the source's restarts have been allowed for
	told    time.Time

	// Restarts, if set, returns how often the source has been rotated or cut short.
	Restarts func() int
	// Started, if set, is called once there is a tick to show.
	Started func()
}

// NewStream works out how to read a log from its start. File is for messages.
func NewStream(file string, text *textio.Text, s settings.Settings) (*Stream, error) {
	f, r, err := begin(file, text, s)
	if err != nil {
		return nil, err
	}
	vanish := s.Log.Vanish
	if vanish == settings.VanishAuto {
		vanish = streamVanish
	}
	l := newLifetimes(r, vanish)
	return &Stream{Log: l.log, format: f, rows: r, lifetimes: l, lag: s.Log.Lag}, nil
}

// Run reads until the source ends. It never waits for whoever reads the Log.
func (s *Stream) Run() error {
	s.rows.sink = s.add
	err := cmp.Or(s.format.read(s.rows), s.rows.usable())
	if last := s.closeTo(0); err == nil && last != nil {
		err = textio.Place{File: s.rows.lines.file}.Errorf("%w", last)
	}
	s.publish(false, err)
	return err
}

func (s *Stream) add(r *row) error {
	if s.rows.clock != nil {
		r.when = s.rows.clock.running(r.when, s.rows.settings.Engine.Rate)
	}
	if r.when += s.shift; s.late(r.when) && s.Restarts != nil && s.Restarts() > s.restart {
		if err := s.startAgain(r); err != nil {
			return err
		}
	}
	if s.late(r.when) {
		s.rows.late.add(r.line, fmt.Sprint("tick ", r.when))
		return nil
	}

	i, found := slices.BinarySearchFunc(s.open, r.when, func(tick []row, when int64) int { return cmp.Compare(tick[0].when, when) })
	if !found {
		s.open, s.spare = slices.Insert(s.open, i, s.spare[:0]), nil
	}
	s.open[i] = append(s.open[i], *r)
	if err := s.closeTo(s.lag + 1); err != nil {
		return textio.Place{File: s.rows.lines.file, Line: r.line}.Errorf("%w", err)
	}
	return nil
}

func (s *Stream) late(tick int64) bool { return s.lifetimes.steps > 0 && tick <= s.lifetimes.tick }

// startAgain follows a server that was restarted: everyone goes, and the new
// ticks are numbered on from the old.
func (s *Stream) startAgain(r *row) error {
	if err := s.closeTo(0); err != nil {
		return err
	}
	by := s.lifetimes.tick + 2 - r.when
	s.restart, s.shift, r.when = s.Restarts(), s.shift+by, r.when+by
	s.rows.restarted = fmt.Sprintf("the ticks started again with the file, so from tick %d on they are shown %d higher", r.when, s.shift)
	return s.lifetimes.empty(r.when - 1)
}

// closeTo closes the oldest ticks, until only so many are open.
func (s *Stream) closeTo(open int) error {
	for len(s.open) > open {
		for i := range s.open[0] {
			if err := s.lifetimes.take(&s.open[0][i]); err != nil {
				return err
			}
		}
		// Whoever sees the tick must already know what kinds of row it has.
		first := s.lifetimes.steps == 0
		if first || s.rows.has != s.Summary().Has || time.Since(s.told) > time.Second/2 {
			s.publish(true, nil)
		}
		if err := s.lifetimes.close(); err != nil {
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

func (s *Stream) publish(open bool, err error) {
	about := s.rows.summary()
	s.told = time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.about, s.growing, s.err = about, open, err
	s.wake()
}
