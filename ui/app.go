package ui

import (
	"cmp"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/files"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/server"
	"aoiviz/ui/internal/task"
	"aoiviz/ui/internal/tool"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// app is the window without its display. It creates the parts, routes input to
// them, and draws them in order. Only one goroutine may use it.
type app struct {
	workspaces  *workspace.Set
	files       *files.Manager
	tasks       *task.Runner
	logs        *server.Logs
	pointer     *tool.Controller
	builder     *tool.Builder
	sidebar     *panel.Sidebar
	sidebarView *panel.SidebarView
	properties  *panel.Properties
	layouts     []*dock.Layout
	controls    *widget.Controls
	dialogs     dialog.Host
	toast       widget.Toast

	in      input.State // of this update
	closing bool        // the user has asked to close the window

	size   display.Vec // in points
	scale  float64     // pixels per point
	zoom   float64     // the user's scale for the whole window
	layout render.Layout

	settingsOpen bool
	settingsArea display.Rect // empty while the settings drawer is shut

	// The latest picture, and what is under the pointer in it.
	renderer     render.Renderer
	list         display.List
	ruler        display.List // has the window's size, so that laying out does not disturb list
	sidebarDepth int          // how many of list.Ops go under the sidebar
	unpainted    bool
	hit          view.Hit

	redrawFrames int // how many more frames to draw if nothing else happens
	lastActive   time.Time
}

// newApp shows an empty scene until the load has a document.
func newApp(load *files.Load, warn func(string)) *app {
	a := &app{size: display.V(defaultWidth, defaultHeight), scale: 1, zoom: 1}
	a.controls = widget.NewControls(&a.toast)
	a.workspaces = workspace.NewSet(&a.toast, a.interrupt)
	a.tasks = task.NewRunner(a.workspaces, &a.dialogs, &a.toast, warn)
	a.logs = server.NewLogs(a.workspaces, &a.toast)
	a.builder = tool.NewBuilder(a.workspaces, &a.dialogs, &a.toast)
	a.pointer = tool.NewController(a.workspaces, a.builder, &a.toast)
	a.sidebar = panel.NewSidebar(a.workspaces, &a.toast)
	a.sidebarView = panel.NewSidebarView(a.sidebar, a.controls)
	a.properties = panel.NewProperties(a.workspaces, &a.toast, a.editMenu)
	a.layouts = a.newLayouts()
	a.files = files.NewManager(load, files.Options{
		Workspaces: a.workspaces, Dialogs: &a.dialogs, Toast: &a.toast, Warn: warn, OpenPicture: a.openMap, Record: a.tasks.Record,
	})
	a.layOut()
	return a
}

// current returns the workspace that is shown.
func (a *app) current() *workspace.Workspace { return a.workspaces.Current() }

// interrupt ends any drag, dialog or typing, because the document that it acts on is about to go.
func (a *app) interrupt() {
	a.pointer.Interrupt()
	a.builder.SetTool(nil)
	a.dialogs.Close()
	a.controls.Interrupt()
	a.hit = view.Hit{}
	a.requestRedraw()
}

// handleInput starts an update. It takes the session's latest result, and then acts on the input.
func (a *app) handleInput(in input.State) {
	wasComposing := a.in.Composition != ""
	a.in = in.After(a.in)
	if w := a.current(); w.Session().Poll() {
		a.requestRedraw()
		a.layOut()
		w.ApplyResult()
	}
	if a.in.IdleUpdates == 0 {
		a.requestRedraw()
		a.draw() // so that a click acts on what is under the pointer now
	}
	if len(in.Keys) > 0 || in.Text != "" || in.Composition != "" || wasComposing || in.Dropped != nil || in.CloseRequested {
		a.requestRedraw()
	}
	a.pointer.HandleInput(a.in)
	usedKeys, usedPointer := a.controls.HandleInput(a.in)
	if !usedPointer {
		a.handlePointer()
	}
	if !usedKeys {
		a.handleKeys()
	}
	if in.Dropped != nil {
		a.files.OpenDropped(in.Dropped)
	}
	a.closing = a.closing || in.CloseRequested
}

func (a *app) handlePointer() {
	switch {
	case !a.in.Pressed:
	case a.dialogs.IsOpen():
		a.dialogs.Click(a.in.Pointer)
	default:
		a.pointer.Press(a.hit, a.layout)
	}
	if a.in.Wheel != (display.Vec{}) && !a.dialogs.IsOpen() {
		a.pointer.Scroll(a.hit.Scroll)
	}
}

func (a *app) handleKeys() {
	if a.dialogs.HandleInput(a.in) {
		if a.in.Triggered(input.Cancel, false) {
			a.cancel()
		}
		return
	}
	for action := range allActions {
		if a.in.Triggered(action.keys, action.repeats) {
			action.do(a)
		}
	}
}

// advance ends an update. It does what needs no input, and tells the session what is wanted now.
func (a *app) advance() {
	a.current().Play(a.in.Now, a.pointer.HoldDraggedEntity)
	a.pointer.AdvanceWalk()
	hadTasks := a.tasks.Update()
	filesChanged := a.files.Update(a.in.Now, a.pointer.Dragging())
	logsChanged := a.logs.Update(a.pointer.Activity())
	a.toast.Update(a.in.Now)

	w, hovered := a.current(), a.hit.Entity()
	if a.pointer.Dragging() {
		hovered = ""
	}
	w.Selection().Hover(hovered, a.in.Moved)
	w.SendRequest()
	if hadTasks || logsChanged || filesChanged || !w.CaughtUp() || a.toast.Message() != "" || a.pointer.Activity().Walking {
		a.requestRedraw()
	}
}

func (a *app) cursor() ebiten.CursorShapeType {
	switch control := a.controls.Hovered(); {
	case control != nil && (control.Do != nil || control.Drag != nil):
		return cmp.Or(control.Cursor, ebiten.CursorShapePointer)
	case a.builder.Tool() != nil && a.layout.Canvas.Contains(a.in.Pointer) && !a.dialogs.IsOpen():
		return ebiten.CursorShapeCrosshair
	case a.pointer.Activity().MovingEntity || a.hit.Entity() != "":
		return ebiten.CursorShapeMove
	case a.hit.Clickable():
		return ebiten.CursorShapePointer
	}
	return ebiten.CursorShapeDefault
}

// readyToClose reports whether the window should close now. It waits for files that
// are being written, and it asks about unsaved work.
func (a *app) readyToClose() bool {
	if !a.closing {
		return false
	}
	if a.tasks.StopCapture(); a.tasks.Writing() {
		return false
	}
	a.requestRedraw()
	a.closing = a.files.ConfirmClose(func() { a.closing = true })
	return a.closing
}

// close stops all background work, and keeps any unsaved work for the next run.
func (a *app) close() {
	a.pointer.Release()
	a.tasks.Close()
	a.logs.Close()
	a.files.Close()
}
