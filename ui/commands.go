package ui

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/replays"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// This file holds the actions that involve more than one part of the window.

// cancel closes or cancels one thing: the first of these that applies.
func (a *app) cancel() {
	switch {
	case a.dialogs.IsOpen():
		a.dialogs.Close()
	case a.builder.Tool() != nil:
		a.builder.SetTool(nil)
	case a.tasks.CancelLatest():
	case a.files.CancelLoad():
	case a.logs.Cancel():
	default:
		a.current().Cancel()
	}
	a.toast.Show("")
}

func (a *app) setBuilding(on bool) {
	a.pointer.Release()
	a.builder.SetTool(nil)
	if a.current().SetBuilding(on) && on {
		a.docks().Right.Folded = false
	}
	a.layOut()
}

func (a *app) setLayout(layout workspace.Layout) {
	a.pointer.Release()
	a.builder.SetTool(nil)
	a.current().SetLayout(layout)
}

func (a *app) exportPage() {
	audit := a.logs.Audit()
	if _, hasRange := a.current().Playback().Loop(); audit == nil && !hasRange && a.current().ShowsServer() {
		a.toast.Show("The page needs the log's audit, which has not finished. To save only some ticks, Shift-drag on the timeline first.")
		return
	}
	a.tasks.ExportPage(a.gifFormat(), audit)
}

// openExportMenu lists the ways to hand the run to someone else.
func (a *app) openExportMenu() {
	const width = 200
	bar := a.layout.Bar
	a.controls.OpenMenu(display.R(bar.Max.X-width-100, bar.Min.Y, width, bar.Height()), a.bindAll(exportActions))
}

func (a *app) newScene() {
	const radiusCm = 7500
	w := a.files.NewScene()
	a.setBuilding(true)
	w.Viewport().Fit(geom.Around(geom.Point{}, radiusCm))
}

// openMap puts a picture under the scene, and lets the user measure its scale.
func (a *app) openMap(picture string) {
	if !a.current().Editor().Editable() {
		a.toast.Show("Only a scenario can have a map. Press Ctrl-N to start a new scenario.")
		return
	}
	if a.setBuilding(true); !a.builder.SetMap(picture) {
		return
	}
	a.tasks.CheckMap(func(err error) {
		a.builder.SetTool(nil)
		a.pointer.Interrupt()
		a.current().Undo()
		a.toast.Show(err.Error())
	})
}

// toggleMatrix also goes to a layout that has the matrix, and unfolds its side.
func (a *app) toggleMatrix() {
	w := a.current()
	if w.ShowsMatrix() {
		w.SetMatrix(false)
		return
	}
	if a.setBuilding(false); w.Layout() == workspace.ServerLayout {
		a.setLayout(workspace.SyncLayout)
	}
	w.SetMatrix(true)
	a.docks().Right.Folded = false
}

func (a *app) moveSlice(steps float64) {
	if w := a.current(); !w.Viewport().MoveSlice(steps, w.Snapshot()) {
		a.toast.Show("This scene has no level to slice.")
	}
}

func (a *app) zoomBy(step float64) {
	a.zoom = min(max(a.zoom+step, 0.75), 3)
	a.toast.Show(fmt.Sprintf("Scale %.0f%%, or less if the window is too small for that.", 100*a.zoom))
}

func (a *app) togglePanels() {
	sides := a.docks().Sides()
	fold := slices.ContainsFunc(sides, func(s *dock.Side) bool { return !s.Area().Empty() })
	for _, side := range sides {
		side.Folded = fold || side.Optional
	}
	a.settingsOpen = a.settingsOpen && !fold
}

// toggleMenu lists the documents on the left, and the commands and recoverable work on the right.
func (a *app) toggleMenu() {
	const maxRecoverable = 4
	var documents []widget.Action
	addDocument := func(label string, shown bool, show func()) {
		documents = append(documents, widget.Action{Label: label, Key: textfmt.Either(shown, "current", ""), Do: show})
	}
	bundled := replays.BundledNames()
	for _, w := range a.workspaces.All() {
		if doc := w.Editor().Document(); !slices.Contains(bundled, doc.Name) {
			addDocument(doc.Title, w == a.current(), func() { a.workspaces.Show(w) })
		}
	}
	for _, name := range bundled {
		addDocument(name, name == a.current().Editor().Document().Name, func() { a.files.OpenBundled(name) })
	}
	commands, recoverable := a.bindAll(menuActions), a.files.Recoverable()
	for _, work := range recoverable[:min(len(recoverable), maxRecoverable)] {
		commands = append(commands, widget.Action{Label: "Recover " + work.Title(), Key: "unsaved", Do: func() { a.files.Recover(work) }})
	}
	dialog.Toggle(&a.dialogs, dialog.Menu{Top: a.layout.Bar.Max.Y, Columns: [][]widget.Action{documents, commands}})
}

func (a *app) toggleHelp() {
	var sections []dialog.Topic
	for _, t := range topics {
		rows := a.bindAll(t.actions)
		for i, action := range t.actions {
			if action.keys != nil && action.keys[0].OtherLabel() != "" {
				rows[i].Key += " (" + action.keys[0].OtherLabel() + ")"
			}
		}
		sections = append(sections, dialog.Topic{Title: t.title, Rows: rows})
	}
	dialog.Toggle(&a.dialogs, dialog.NewHelp(sections))
}
