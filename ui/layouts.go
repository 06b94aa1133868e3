package ui

import (
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/design"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/server"
	"aoiviz/ui/internal/workspace"
)

// The initial sizes of the sides, in points. They leave the canvas 60% of a 1280×800 window.
const (
	rightWidth, bottomHeight  = 270, 152
	serverWidth, serverHeight = 300, 134
)

// newLayouts returns the table of layouts, indexed by [workspace.Layout]. To add a panel,
// implement [dock.Panel] in a new file, and add a row to a side.
func (a *app) newLayouts() []*dock.Layout {
	var (
		about    = &panel.About{Text: a.banner}
		pair     = panel.Rendered{Panel: render.PairPanel}
		findings = panel.Rendered{Panel: render.FindingsPanel}
		matrix   = &panel.Matrix{}
		timeline = panel.Rendered{Panel: render.TimelinePanel}
		inside   = panel.Rendered{Panel: render.InsidePanel}
		outliner = &design.Outliner{Menu: a.editMenu}
		script   = &design.Track{Timeline: timeline, Toast: &a.toast, StepMenu: a.builder.StepMenu, Menu: a.editMenu}
	)
	readsPair := func(*workspace.Workspace) bool { return a.logs.ReadsPair() }
	readsLists := func(w *workspace.Workspace) bool { return !readsPair(w) }
	return []*dock.Layout{
		workspace.DesignLayout: {
			Name: "Design", Help: "build a scene, and see who sees whom", Strategies: true,
			// The outliner is on the left only if the user asks for that, because it takes the canvas's room there.
			Left: dock.Side{Size: 240, Folded: true, Optional: true, Slots: []dock.Slot{{Panel: outliner, Share: 1}}},
			Right: dock.Side{Size: rightWidth, Slots: []dock.Slot{
				{Panel: about, When: func(w *workspace.Workspace) bool { return !w.Building() && sideHasRoom(w) }},
				{Panel: outliner, Share: 0.7, When: func(w *workspace.Workspace) bool { return w.Building() && a.docks().Left.Folded }},
				{Panel: a.properties, Share: 1, When: sideHasRoom},
				{Panel: pair, Share: 1, When: func(w *workspace.Workspace) bool { return !w.Building() }},
				{Panel: findings, Share: 1, When: hasFindings},
				{Panel: matrix, Share: 1},
			}},
			Bottom: dock.Side{Size: bottomHeight, Slots: []dock.Slot{
				{Panel: script, Share: 1},
				{Panel: inside, Share: 1, When: looksInsideTick},
			}},
		},
		workspace.SyncLayout: {
			Name: "Sync", Help: "study how the strategies keep the workers in step", Strategies: true,
			Right: dock.Side{Size: rightWidth, Slots: []dock.Slot{
				{Panel: about, When: sideHasRoom},
				{Panel: pair, Share: 1},
				{Panel: findings, Share: 1, When: sideHasRoom},
				{Panel: matrix, Share: 1},
			}},
			Bottom: dock.Side{Size: bottomHeight, Slots: []dock.Slot{
				{Panel: timeline, Share: 1},
				{Panel: inside, Share: 1},
			}},
		},
		workspace.ServerLayout: {
			Name: "Server", Help: "check a server's own log",
			Left: dock.Side{Size: serverWidth, GivesWay: readsPair, Slots: []dock.Slot{
				{Panel: about, When: logNeedsAttention},
				{Panel: server.RulePanel{Logs: a.logs, Simulate: a.bind(simulate)}},
				{Panel: server.ListsPanel{Logs: a.logs, Notes: a.banner}, Share: 1},
			}},
			Right: dock.Side{Size: serverWidth, GivesWay: readsLists, Slots: []dock.Slot{
				{Panel: server.PairPanel{Logs: a.logs, CopyFinding: a.bind(copyFinding), HidesLists: func() bool { return a.docks().Left.GaveWay() }}, Share: 1},
				{Panel: about, When: func(w *workspace.Workspace) bool { return simulates(w) && sideHasRoom(w) }},
				{Panel: pair, Share: 1, When: simulates},
				{Panel: findings, Share: 1, When: func(w *workspace.Workspace) bool { return simulates(w) && sideHasRoom(w) }},
			}},
			Bottom: dock.Side{Size: serverHeight, Slots: []dock.Slot{
				{Panel: timeline, Share: 1},
				{Panel: server.EventsPanel{Logs: a.logs}, Share: 1.25},
				{Panel: inside, Share: 1, When: looksInsideTick},
			}},
		},
	}
}

// docks returns the layout that is shown.
func (a *app) docks() *dock.Layout { return a.layouts[a.current().Layout()] }

// sideHasRoom is false while the solver's jobs or the matrix need the right side's room.
func sideHasRoom(w *workspace.Workspace) bool {
	return !w.Snapshot().Focus.TraceSolver && w.Snapshot().Matrix == nil
}

func simulates(w *workspace.Workspace) bool { return !w.ShowsServer() }

// logNeedsAttention reports whether the findings that are shown may not cover the whole log.
func logNeedsAttention(w *workspace.Workspace) bool {
	doc := w.Editor().Document()
	return w.ShowsServer() && (doc.Err() != nil || doc.Partial || w.Editor().Log().Skipped > 0)
}

func hasFindings(w *workspace.Workspace) bool {
	run := &w.Session().Result().Run
	return !w.Building() && sideHasRoom(w) && len(run.Findings)+len(run.Timeline.Unmet()) > 0
}

func looksInsideTick(w *workspace.Workspace) bool {
	return w.Mode() != view.ModeTruth || w.Playback().WorkerStep() > 0
}
