package ui

import (
	"sync"

	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
)

// feed is a workspace's end of its session. Each has its own, so that a slow tick
// holds up no other.
type feed struct {
	session *session
	asked   request
	changes []change // to go with the next request
	view    *result  // the latest; never nil
}

// blank stands for the world until its first tick has run.
var blank = sync.OnceValue(func() view.RunView {
	doc := mustRead("", emptyScene)
	h := history.New(doc, doc.Settings.Engine, 0)
	h.Seek(0)
	return view.CaptureRun(h, view.Focus{}, "")
})

func newFeed(doc *document.Document) feed {
	start := func(r *runs) { r.replace(history.New(doc, doc.Settings.Engine, history.DefaultBudget)) }
	return feed{session: startSession(), changes: []change{start}, view: &result{doc: doc, RunView: blank()}}
}

// starting reports whether the first tick is yet to come.
func (f *feed) starting() bool { return f.view.Snapshot == blank().Snapshot }

// change queues something for the session to do.
func (f *feed) change(c change) { f.changes = append(f.changes, c) }

// ask sends the queued changes and a request, if it is a new one.
func (f *feed) ask(r request) {
	r.changes = f.asked.changes + len(f.changes)
	if r != f.asked {
		f.session.ask(r, f.changes)
		f.asked, f.changes = r, nil
	}
}

// park lets the session rest. It keeps the edits, and frees the keyframes.
func (f *feed) park() {
	f.change(func(r *runs) { r.replace(r.main.Copy()) })
	f.ask(request{parked: true})
}

func (a *app) receive() {
	if v := a.session.view.Load(); v != nil && v != a.view {
		a.view = v
		a.stir()
		a.dock()
		a.adopt(v, a.canvas(), a.pointer.gesture != nil)
	}
}

func (a *app) send() {
	r := request{
		step: a.step, focus: a.focus, split: a.split, rival: a.rival, steps: a.doc.Steps(),
		scout: a.pointer.carried() == nil && a.errand == nil,
	}
	if hovered := a.hit.Entity(); hovered != "" && hovered != r.focus.Observer && a.pointer.gesture == nil && !a.pointer.parked {
		r.focus.Subject = hovered
	}
	r.focus.TraceSolver = a.mode == view.ModeSolver
	r.focus.RevealMap = a.revealing
	_, recorded := a.doc.Recorded()
	r.focus.Recompute = recorded && (a.recompute || a.mode != view.ModeTruth && a.mode != view.ModeSolver)
	if a.filtered {
		r.only = a.focus.Selected
	}
	a.ask(r)
}

// caughtUp reports whether the view shows the tick that was last asked for.
func (a *app) caughtUp() bool {
	return a.view.step == a.step && a.view.changes == a.asked.changes && len(a.changes) == 0
}
