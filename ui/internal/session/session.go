// Package session runs a document's history on a goroutine of its own, so that
// the window never waits for a tick.
//
// The window sends a [Request] for what it wants to show, and polls for a
// [Result]. A new Request replaces the old one at once, even in the middle of a long tick.
// Each open document has its own Session, so a slow document does not delay the others.
package session

import (
	"sync"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/editor"
)

// Request is what the window wants to show.
type Request struct {
	Step        int
	Focus       view.Focus
	Filter      string // the entity to filter the timeline to, or ""
	Compare     bool   // also run the document under Strategy
	Strategy    ranges.Strategy
	RunAhead    bool // fill in the timeline when there is nothing else to do
	AuditOnly   bool // show only what the log's own server did; see [history.History.AuditOnly]
	RulePending bool // with AuditOnly: leave out the findings, because the rule is not known yet
	Steps       int  // the document's length, so that a live log's new steps make a new Request

	suspended bool // show nothing for now
	changes   int  // how many changes have been sent so far
}

// Result answers a Request. It never changes after it is published.
type Result struct {
	Request    Request
	Document   *document.Document
	Log        *document.Document // with AuditOnly: see [history.History.EditedLog]
	Run        view.RunView
	Comparison *view.RunView // nil unless the Request asked for it

	Map    *document.Map // the Document's map, after its picture has been read
	MapErr error
}

// Session is the window's side of a running history. Only one goroutine may use it.
// It implements [editor.Runner]; those changes are sent with the next Request.
type Session struct {
	runner  *runner
	sent    Request
	changes []change // not yet sent
	result  *Result
}

// emptyRun is shown until a document's first tick has run.
var emptyRun = sync.OnceValue(func() view.RunView {
	doc := editor.EmptyScene("")
	h := history.New(doc, doc.Settings.Engine, 0)
	h.Seek(0)
	return view.CaptureRun(h, view.Focus{}, "")
})

// Start returns a Session, which runs until [Session.Close].
func Start(doc *document.Document) *Session {
	s := &Session{runner: startRunner(), result: &Result{Document: doc, Run: emptyRun()}}
	s.queue(func(r *runs) { r.replace(history.New(doc, doc.Settings.Engine, history.DefaultBudget)) })
	return s
}

// Close stops the goroutine, without waiting for it.
func (s *Session) Close() { close(s.runner.stop) }

// Send sends the queued changes and a Request, unless neither is new.
func (s *Session) Send(r Request) {
	r.changes = s.sent.changes + len(s.changes)
	if r != s.sent {
		s.runner.submit(r, s.changes)
		s.sent, s.changes = r, nil
	}
}

// Suspend stops all work until the next Send. It keeps the edits, and frees the keyframes.
func (s *Session) Suspend() {
	s.queue(func(r *runs) { r.replace(r.main.Copy()) })
	s.Send(Request{suspended: true})
}

// Poll takes the newest Result, and reports whether there was a new one.
func (s *Session) Poll() bool {
	r := s.runner.result.Load()
	if r == nil || r == s.result {
		return false
	}
	s.result = r
	return true
}

// Result returns what Poll last took. Before the first tick, that is an empty world.
func (s *Session) Result() *Result { return s.result }

// Starting reports whether the first tick has not arrived yet.
func (s *Session) Starting() bool { return s.result.Run.Snapshot == emptyRun().Snapshot }

// UpToDate reports whether the Result includes every change.
func (s *Session) UpToDate() bool {
	return s.result.Request.changes == s.sent.changes && len(s.changes) == 0
}

// Answered reports whether the Result is for the latest Request, and includes every change.
func (s *Session) Answered() bool { return s.result.Request == s.sent && len(s.changes) == 0 }

// Reached returns the step that a long seek has got to.
func (s *Session) Reached() int { return int(s.runner.reached.Load()) }

func (s *Session) queue(c change) { s.changes = append(s.changes, c) }

// CopyHistory calls use with a copy of the history, including the edits. The call
// comes after the next Send, on the Session's goroutine, so use must not take long.
func (s *Session) CopyHistory(use func(*history.History)) {
	s.queue(func(r *runs) { use(r.main.Copy()) })
}

// RestartServer starts the document's server program again, and replays the run.
func (s *Session) RestartServer() { s.queue(func(r *runs) { r.main.RestartServer() }) }

// Edit implements [editor.Runner].
func (s *Session) Edit(step int, c engine.Command) {
	s.queue(func(r *runs) { r.each(func(h *history.History) { h.Edit(step, c) }) })
}

// Revise implements [editor.Runner].
func (s *Session) Revise(doc *document.Document) {
	s.queue(func(r *runs) { r.each(func(h *history.History) { h.Revise(doc) }) })
}

// Restart implements [editor.Runner].
func (s *Session) Restart(doc *document.Document, config settings.Settings) {
	s.queue(func(r *runs) { r.replace(history.NewWithSettings(doc, config, history.DefaultBudget)) })
}

// Reload implements [editor.Runner].
func (s *Session) Reload(doc *document.Document, config settings.Settings) {
	s.queue(func(r *runs) { r.replace(r.main.With(doc, config)) })
}
