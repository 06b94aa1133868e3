package serverproc

import (
	"context"
	"slices"
	"sync/atomic"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
)

// source is the [document.Served] for one fixed list of moves.
type source struct {
	document.Source // of the original
	original        *document.Document
	server          *Server
	moves           document.Moves
	rows            atomic.Int64 // how many rows the program has written

	// Server.mu guards the fields below.
	answers  []answer // by step
	err      error    // why the step after the last answer has no answer
	restarts int64    // Server.restarts when the first answer was given
}

func (s *Server) newSource(original *document.Document, moves document.Moves) *source {
	return &source{Source: original.Source, original: original, server: s, moves: moves}
}

func (s *source) document() *document.Document {
	doc := *s.original
	doc.Source, doc.Settings.Engine = s, s.moves.Config
	if text, ok := s.original.Editable(); ok {
		doc.Source = editableSource{s, text}
	}
	return &doc
}

func (s *source) Original() *document.Document { return s.original }

func (s *source) Restart() { s.server.restarts.Add(1) }

func (s *source) Growing() bool { return s.original.Growing() }

func (s *source) Await(ctx context.Context, step int) bool { return s.original.Await(ctx, step) }

func (s *source) Err() error {
	if failure := s.server.failure.Load(); failure != nil && *failure != nil {
		return *failure
	}
	return s.Source.Err()
}

func (s *source) Summary() document.LogSummary {
	summary := document.LogSummary{Bounds: s.original.InitialBounds, Has: document.Contents{Positions: true}}
	if log, ok := s.original.EventLog(); ok {
		summary = log.Summary()
	}
	summary.Rows += int(s.rows.Load())
	summary.Has = document.Contents{Positions: summary.Has.Positions, Players: true, FromStart: true}
	summary.Has.Events[document.NoLayer] = true
	return summary
}

// ColumnChanges implements [document.ColumnLog].
func (s *source) ColumnChanges(step int) []document.ColumnChange {
	if log, ok := s.Source.(document.ColumnLog); ok {
		return log.ColumnChanges(step)
	}
	a, _ := s.answer(step) // Err reports the failure
	return a.columns
}

func (s *source) Events(step int) []document.ServerEvent {
	a, _ := s.answer(step) // Err reports the failure
	return a.events
}

func (s *source) Answer(step int) error {
	_, err := s.answer(step)
	return err
}

func (s *source) answer(step int) (answer, error) {
	server := s.server
	server.mu.Lock()
	defer server.mu.Unlock()
	if restarts := server.restarts.Load(); restarts != s.restarts {
		s.answers, s.err, s.restarts = nil, nil, restarts
		server.stopSession(0)
	}
	for step >= len(s.answers) && s.err == nil {
		if s.err = s.askNext(); s.err != nil {
			server.stopSession(0)
		}
	}
	server.failure.Store(new(s.err))
	if step >= len(s.answers) {
		return answer{}, s.err
	}
	return s.answers[step], nil
}

// askNext gets one more answer. If the running process has been sent other moves, it starts again from the first step.
func (s *source) askNext() error {
	server := s.server
	if server.owner != s {
		server.stopSession(0)
		process, err := startProcess(server.ctx, server.command)
		if err != nil {
			return err
		}
		server.session, server.owner, s.answers = newSession(process, s.moves.Config), s, nil
		if _, own := s.Source.(document.ColumnLog); s.original.Settings.Log.KeepColumns && !own {
			server.session.columns = columnTracker{}
		}
	}
	a, err := server.session.step(s.moves.Commands(len(s.answers)))
	if err == nil {
		s.answers = append(s.answers, a)
		s.rows.Store(int64(server.session.reader.lines))
	}
	return err
}

func (s *source) WithMoves(m document.Moves) (doc *document.Document, continued bool) {
	server := s.server
	server.mu.Lock()
	defer server.mu.Unlock()
	next := server.newSource(s.original, m)
	next.restarts = s.restarts
	// A change of the first step that is not a drag may be a change of the Config, which the session cannot follow.
	if server.owner != s || m.FirstChange == 0 && !m.Drag {
		return next.document(), false
	}
	switch answered := len(s.answers); {
	case m.Drag && m.FirstChange == answered-1 && !server.session.repeating:
		server.session.repeatLastStep()
	case m.FirstChange < answered, m.FirstChange == answered && server.session.repeating && !m.Drag:
		return next.document(), false
	}
	next.answers = slices.Clip(s.answers[:min(m.FirstChange, len(s.answers))])
	server.owner = next
	return next.document(), true
}

// editableSource is a source whose original is [document.Editable].
type editableSource struct {
	*source
	document.Editable
}

func (e editableSource) Revise(text string, s settings.Settings) (*document.Document, error) {
	return e.attach(e.Editable.Revise(text, s))
}

func (e editableSource) ReviseParsed(text *yamledit.Editor, s settings.Settings) (*document.Document, error) {
	return e.attach(e.Editable.ReviseParsed(text, s))
}

func (e editableSource) Save(path string, s settings.Settings) (*document.Document, error) {
	return e.attach(e.Editable.Save(path, s))
}

func (e editableSource) attach(doc *document.Document, err error) (*document.Document, error) {
	if err != nil {
		return nil, err
	}
	return e.server.Attach(doc), nil
}
