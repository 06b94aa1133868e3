package ui

func (a *app) receive() {
	if v := a.session.view.Load(); v != a.view {
		a.view = v
		a.stir()
		if v.owner == a.workspace {
			a.dock()
			a.adopt(v, a.layout.Views()[0], a.pointer.gesture != nil)
		}
	}
}

func (a *app) send() {
	r := request{owner: a.workspace, step: a.step, focus: a.focus, scout: a.pointer.carried() == nil && a.errand == nil, changes: a.asked.changes + len(a.changes)}
	if hovered := a.hot.Entity; hovered != "" && hovered != r.focus.Observer && a.pointer.gesture == nil && !a.pointer.parked {
		r.focus.Subject = hovered
	}
	r.split = a.split
	r.rival = a.rival
	r.focus.Solve = a.solving
	r.focus.Reveal = a.revealing
	r.steps = a.doc.Steps()
	r.focus.Recompute = a.doc.Recording != nil && (a.recompute || a.client || a.worker != nil)
	if a.filtered {
		r.only = a.focus.Selected
	}
	if r != a.asked {
		a.session.ask(r, a.changes)
		a.asked, a.changes = r, nil
	}
}

// caughtUp reports whether the view shows the tick that was last asked for.
func (a *app) caughtUp() bool {
	return a.view.step == a.step && a.view.changes == a.asked.changes && len(a.changes) == 0
}
