package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine/ranges"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// action is something that the user can do. It is declared once, here. Its keys, its
// button's tooltip, its menu item, the help and docs/keys.md all come from that declaration.
type action struct {
	keys    input.Shortcuts
	keyName string // replaces the name of the first of keys
	repeats bool   // while a key is held
	label   string // in the menu, or on a button
	help    string
	do      func(*app)
}

var arrowKeys = []ebiten.Key{ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowLeft, ebiten.KeyArrowDown}

// Time.
var (
	playPause = &action{keys: input.Plain(ebiten.KeySpace), help: "play or pause",
		do: func(a *app) { a.current().Playback().Toggle(); a.current().Scroll().Reset() }}
	stepBack = &action{keys: input.Char(','), repeats: true, help: "go back one tick",
		do: func(a *app) { p := a.current().Playback(); p.PauseAt(p.Step() - 1) }}
	stepForward = &action{keys: input.Char('.'), repeats: true, help: "go forward one tick",
		do: func(a *app) { p := a.current().Playback(); p.PauseAt(p.Step() + 1) }}
	workerStepBack = &action{keys: input.Char('<'), repeats: true, help: "go back one worker step or solver job",
		do: func(a *app) { a.current().StepThroughTick(-1) }}
	workerStepForward = &action{keys: input.Char('>'), repeats: true, help: "go forward one worker step or solver job",
		do: func(a *app) { a.current().StepThroughTick(1) }}
	toStart = &action{keys: input.Plain(ebiten.KeyHome), help: "go to the first tick",
		do: func(a *app) { a.current().Playback().PauseAt(0) }}
	toEnd = &action{keys: input.Plain(ebiten.KeyEnd), help: "go to the last tick; in a live log, follow new ticks",
		do: func(a *app) { a.current().Playback().GoToEnd() }}
	slower = &action{keys: input.Char('['), help: "play slower",
		do: func(a *app) { a.current().Playback().ScaleSpeed(0.5) }}
	faster = &action{keys: input.Char(']'), help: "play faster",
		do: func(a *app) { a.current().Playback().ScaleSpeed(2) }}
	goTo = &action{keys: input.Ctrl(ebiten.KeyG), label: "Go to a time…", help: "go to a tick, or to a time of a log's clock",
		do: func(a *app) { a.dialogs.Show(panel.GoToTime(a.current())) }}
	nextFinding = &action{keys: input.Plain(ebiten.KeyN), repeats: true, help: "go to the next finding",
		do: func(a *app) { a.current().NextFinding(false) }}
	previousFinding = &action{keys: input.Shift(ebiten.KeyN), repeats: true, help: "go to the previous finding",
		do: func(a *app) { a.current().NextFinding(true) }}
)

// Designing.
var (
	nudge = &action{keys: input.Plain(arrowKeys...), keyName: "arrows", repeats: true, help: "move the selected entity by 1 cm",
		do: func(a *app) { a.pointer.Nudge(a.in.Arrows()) }}
	nudgeFar = &action{keys: input.Shift(arrowKeys...), keyName: "Shift-arrows", repeats: true, help: "move the selected entity by 1 m",
		do: func(a *app) { dx, dy := a.in.Arrows(); a.pointer.Nudge(100*dx, 100*dy) }}
	toggleBuild = &action{keys: input.Plain(ebiten.KeyB), help: "switch between building and running the scene",
		do: func(a *app) { a.setBuilding(!a.current().Building()) }}
	finishDrawing = &action{keys: input.Accept, help: "finish drawing an area or a patrol",
		do: func(a *app) { a.builder.Finish() }}
	addStep = &action{keys: input.Plain(ebiten.KeyA), label: "Add a step…", help: "add a step to the script, at the playhead",
		do: func(a *app) { a.editItems(a.showStepMenu) }}
	selectAll = &action{keys: input.Ctrl(ebiten.KeyA), label: "Select all", help: "select every entity, crowd, wall and block",
		do: func(a *app) { a.editItems(a.builder.SelectAll) }}
	duplicateItems = &action{keys: input.Ctrl(ebiten.KeyD), label: "Duplicate", help: "duplicate the selected items",
		do: func(a *app) { a.editItems(a.builder.Duplicate) }}
	cutItems = &action{keys: input.Ctrl(ebiten.KeyX), label: "Cut", help: "cut the selected items",
		do: func(a *app) { a.editItems(a.cutItems) }}
	copyItems = &action{keys: input.Ctrl(ebiten.KeyC), label: "Copy", help: "copy the selected items, as YAML",
		do: func(a *app) { a.editItems(func() { a.builder.Copy(a.in.Clipboard) }) }}
	pasteItems = &action{keys: input.Ctrl(ebiten.KeyV), label: "Paste", help: "paste items at the pointer, or steps at the playhead",
		do: func(a *app) { a.editItems(func() { a.builder.Paste(a.in.Clipboard, a.in.Pointer) }) }}
	deleteItems = &action{keys: input.Plain(ebiten.KeyDelete, ebiten.KeyBackspace), label: "Delete", help: "delete the selected items, and all that refers to them",
		do: (*app).deleteItems}
	expectSeen = &action{keys: input.Plain(ebiten.KeyP), help: "expect the observer to see the subject on this tick",
		do: func(a *app) { a.current().PinExpectation(true) }}
	expectUnseen = &action{keys: input.Shift(ebiten.KeyP), help: "expect the observer not to see the subject on this tick",
		do: func(a *app) { a.current().PinExpectation(false) }}
	loopDrag = &action{keys: input.Plain(ebiten.KeyO), label: "Loop the drag", help: "loop the selected entity's drag, and count its churn",
		do: func(a *app) { a.tasks.LoopDrag() }}
	revealMap = &action{keys: input.Plain(ebiten.KeyE), label: "Reveal map", help: "shade where a player would first see the selected entity",
		do: func(a *app) { a.current().Overlays().ToggleRevealMap() }}
	heatMap = &action{keys: input.Plain(ebiten.KeyH), label: "Churn heat map", help: "show a heat map of the run's churn",
		do: func(a *app) { a.tasks.ToggleHeatMap() }}
	tuneRadii = &action{keys: input.Plain(ebiten.KeyW), label: "Tune the radii…", help: "find the widest radii within a budget of bytes",
		do: func(a *app) { a.tasks.Tune() }}
	matrix = &action{keys: input.Plain(ebiten.KeyI), label: "Who sees whom", help: "show the matrix of observers by subjects",
		do: (*app).toggleMatrix}
)

// Strategies.
var (
	strategies = strategyActions()
	compare    = &action{keys: input.Plain(ebiten.KeyC), help: "show a second strategy side by side",
		do: func(a *app) { a.current().ToggleComparison() }}
	simulate = &action{label: "Simulate these moves", do: func(a *app) { a.current().Simulate() },
		help: "show how aoiviz's own strategies would handle this log's moves. That is a simulation, and not what the server did."}
	explore = &action{keys: input.Plain(ebiten.KeyX), help: "explore: search for an order of worker steps that goes wrong",
		do: func(a *app) { a.tasks.ToggleExplore() }}
)

// Views.
var (
	find = &action{keys: input.Ctrl(ebiten.KeyF), label: "Find an entity…", help: "find an entity by its id",
		do: func(a *app) { a.dialogs.Show(panel.FindEntity(a.current())) }}
	fit = &action{keys: input.Plain(ebiten.KeyF), help: "zoom the canvas and the timeline to show everything",
		do: func(a *app) { a.current().FitAll() }}
	track = &action{keys: input.Shift(ebiten.KeyF), help: "keep the camera on the selected entity",
		do: func(a *app) { a.current().ToggleTracking() }}
	filter = &action{keys: input.Plain(ebiten.KeyT), help: "filter the timeline to the selected entity",
		do: func(a *app) { a.current().Selection().ToggleFilter() }}
	clientView = &action{keys: input.Plain(ebiten.KeyV), help: "show what the observer's client believes",
		do: func(a *app) { a.current().ToggleMode(view.ModeClient) }}
	solverView = &action{keys: input.Plain(ebiten.KeyS), help: "follow the selected pawn through the solver",
		do: func(a *app) { a.current().ToggleMode(view.ModeSolver) }}
	sliceUp = &action{keys: input.Plain(ebiten.KeyPageUp), repeats: true, help: "raise the level's height slice",
		do: func(a *app) { a.moveSlice(1) }}
	sliceDown = &action{keys: input.Plain(ebiten.KeyPageDown), repeats: true, help: "lower the level's height slice",
		do: func(a *app) { a.moveSlice(-1) }}
)

// Files.
var (
	newScene = &action{keys: input.Ctrl(ebiten.KeyN), label: "New scene", help: "start a new scene",
		do: (*app).newScene}
	openFile = &action{keys: input.Ctrl(ebiten.KeyO), label: "Open…", help: "open a file, or use a picture as the map",
		do: func(a *app) { a.files.AskToOpen() }}
	save = &action{keys: input.Ctrl(ebiten.KeyS), label: "Save", help: "save",
		do: func(a *app) { a.files.Save() }}
	saveAs = &action{keys: input.CtrlShift(ebiten.KeyS), label: "Save as…", help: "save under another name",
		do: func(a *app) { a.files.AskToSave() }}
	undo = &action{keys: input.Ctrl(ebiten.KeyZ), repeats: true, label: "Undo", help: "undo",
		do: func(a *app) { a.pointer.Interrupt(); a.current().Undo() }}
	redo = &action{keys: input.CtrlShift(ebiten.KeyZ), repeats: true, label: "Redo", help: "redo",
		do: func(a *app) { a.pointer.Interrupt(); a.current().Redo() }}
	record = &action{keys: input.Plain(ebiten.KeyR), label: "Save a recording", help: "save the run as a recording",
		do: func(a *app) { a.tasks.Record() }}
	makeGIF = &action{keys: input.Shift(ebiten.KeyG), label: "Make a GIF…", help: "choose what a GIF shows, preview it, and save it",
		do: func(a *app) { a.tasks.AskForGIF(a.gifFormat()) }}
	toggleGIF = &action{keys: input.Plain(ebiten.KeyG), label: "Capture the window", help: "start or stop a GIF, or save the selected range as a GIF",
		do: func(a *app) { a.tasks.ToggleGIF(a.gifFormat(), a.in.Now); a.captureFrame() }}
	export = &action{keys: input.Ctrl(ebiten.KeyE), label: "Export…", help: "export a picture, a page, a GIF or a recording",
		do: (*app).openExportMenu}
	exportPicture = &action{label: "Save a picture", do: func(a *app) { a.tasks.ExportPicture(a.gifFormat(), *a.scene()) }}
	exportPage    = &action{label: "Save a page", do: (*app).exportPage}
	copyFinding   = &action{keys: input.CtrlShift(ebiten.KeyC), label: "Copy finding", help: "copy the selected pair's finding as text",
		do: func(a *app) { a.logs.CopyFinding(a.in.Clipboard) }}
	importLog = &action{keys: input.Plain(ebiten.KeyL), label: "How to read this log…", help: "choose a log's columns or fields, event words, scale and up axis",
		do: func(a *app) { a.files.AskHowToRead() }}
	restartServer = &action{keys: input.Plain(ebiten.KeyF5), help: "start the --server program again, to pick up a new build",
		do: func(a *app) { a.current().RestartServer() }}
)

// The window.
var (
	zoomIn = &action{keys: append(input.Ctrl(ebiten.KeyEqual, ebiten.KeyNumpadAdd), input.CtrlShift(ebiten.KeyEqual)...), keyName: "Ctrl-plus",
		help: "make everything in the window larger", do: func(a *app) { a.zoomBy(0.25) }}
	zoomOut = &action{keys: input.Ctrl(ebiten.KeyMinus, ebiten.KeyNumpadSubtract), keyName: "Ctrl-minus",
		help: "make everything in the window smaller", do: func(a *app) { a.zoomBy(-0.25) }}
	togglePanels   = &action{keys: input.Plain(ebiten.KeyTab), help: "hide or show the panels", do: (*app).togglePanels}
	toggleSettings = &action{keys: input.Plain(ebiten.KeyF2), help: "open or shut the settings", do: func(a *app) { a.settingsOpen = !a.settingsOpen }}
	showLayout     = []*action{layoutAction(workspace.DesignLayout, "Design"), layoutAction(workspace.SyncLayout, "Sync"), layoutAction(workspace.ServerLayout, "Server")}
	menu           = &action{keys: input.Plain(ebiten.KeyM), help: "open the menu", do: (*app).toggleMenu}
	help           = &action{keys: append(input.Char('?'), input.Plain(ebiten.KeyF1)...), help: "list the keys", do: (*app).toggleHelp}
	cancel         = &action{keys: input.Cancel, help: "close, cancel, or stop stepping through the tick", do: (*app).cancel}
)

// topic is a section of the help.
type topic struct {
	title   string
	actions []*action
}

// topics lists every action. It is set in init, because the help action refers to it.
var topics []topic

func init() {
	exportActions = []*action{exportPicture, exportPage, makeGIF, toggleGIF, record, copyFinding}
	topics = []topic{
		{"Mouse", mouseHelp},
		{"Time", []*action{playPause, stepBack, stepForward, workerStepBack, workerStepForward, toStart, toEnd, goTo, slower, faster, nextFinding, previousFinding}},
		{"Designing", []*action{nudge, nudgeFar, toggleBuild, finishDrawing, addStep, selectAll, duplicateItems, cutItems, copyItems, pasteItems, deleteItems, expectSeen, expectUnseen, loopDrag, revealMap, heatMap, tuneRadii, matrix}},
		{"Strategies", slices.Concat(strategies, []*action{compare, explore})},
		{"Views", []*action{find, fit, track, filter, clientView, solverView, sliceUp, sliceDown}},
		{"Files", []*action{newScene, openFile, save, saveAs, undo, redo, export, record, makeGIF, toggleGIF, copyFinding, importLog, restartServer}},
		{"The window", slices.Concat(showLayout, []*action{toggleSettings, zoomIn, zoomOut, togglePanels, menu, help, cancel})},
		{"While typing", typingHelp},
	}
}

// menuActions are the actions that the menu lists.
var menuActions = []*action{newScene, openFile, save, saveAs, undo, redo, export, record, makeGIF, find, goTo, loopDrag, revealMap, heatMap, tuneRadii, matrix, importLog}

// analysisActions are the actions that the Analyse menu lists.
var analysisActions = []*action{matrix, revealMap, heatMap, tuneRadii, loopDrag}

// exportActions are the actions that the Export menu lists. It is set in init, because the export action refers to it.
var exportActions []*action

// mouseHelp describes what package tool does. These rows are only for the help.
var mouseHelp = []*action{
	{keyName: "drag an entity", help: "place it; hold Ctrl to turn off snapping"},
	{keyName: "Shift-drag", help: "make the entity walk there, round what is in the way"},
	{keyName: "Alt-drag", help: "teleport the entity when you release it"},
	{keyName: "click", help: "select an entity; a player becomes the observer"},
	{keyName: "point, Ctrl-click", help: "explain that pair in the inspector; Ctrl-click keeps it there"},
	{keyName: "Shift-click", help: "add an item to the selection, or remove it"},
	{keyName: "right-click", help: "list what can be done to the selected items"},
	{keyName: "click a door", help: "open or shut the door"},
	{keyName: "drag the ground", help: "pan the canvas; with Shift, select the items in a box"},
	{keyName: "wheel", help: "zoom the canvas or the timeline, or scroll a list"},
	{keyName: "drag the timeline", help: "move the playhead; click a mark to go to it"},
	{keyName: "Shift-drag on it", help: "select a range of ticks"},
	{keyName: "Shift-wheel", help: "scroll the timeline"},
	{keyName: "drag the gauge", help: "slice a level at another height"},
	{keyName: "drag a panel's edge", help: "resize the panel, or fold it away"},
	{keyName: "drop a file", help: "open it; several logs are one log, and a picture becomes the map"},
}

// typingHelp describes what a prompt and its text field do. These rows are only for the help.
var typingHelp = []*action{
	{keyName: "Enter, Esc", help: "accept, cancel"},
	{keyName: "Tab, Shift-Tab", help: "go to the next or the previous field; in a dialog, complete the text"},
	{keyName: "Up, Down", help: "move through the list"},
	{keyName: "Left, Right", help: "move the caret; Shift selects, and Ctrl moves by words"},
	{keyName: "Home, End", help: "go to the start or the end of the text"},
	{keyName: "Ctrl-A, X, C, V", help: "select all, cut, copy, paste"},
	{keyName: "Ctrl-Backspace", help: "delete the word before the caret"},
}

// allActions yields the actions of every topic.
func allActions(yield func(*action) bool) {
	for _, t := range topics {
		for _, action := range t.actions {
			if !yield(action) {
				return
			}
		}
	}
}

func strategyActions() (all []*action) {
	summaries := []string{
		ranges.Naive: "no protection, so workers race",
		ranges.A1:    "one serial executor for each Region",
		ranges.A2:    "reserve a place in the depot, then catch up",
		ranges.B:     "drop repeated events, and repair with a scan",
		ranges.Mixed: "B for what is shown, A-2 for combat",
	}
	for i, s := range ranges.Strategies() {
		all = append(all, &action{
			keys: input.Plain(ebiten.KeyDigit1 + ebiten.Key(i)), help: s.Title() + ": " + summaries[s],
			do: func(a *app) {
				a.current().Simulate()
				a.toast.OK(a.current().SetSetting(settings.Strategy, s.String()))
			},
		})
	}
	return all
}

func layoutAction(layout workspace.Layout, name string) *action {
	return &action{keys: input.Ctrl(ebiten.KeyDigit1 + ebiten.Key(layout)), help: "show the " + name + " layout", do: func(a *app) { a.setLayout(layout) }}
}

// shortcutName returns the name of the action's usual shortcut, or "".
func (action *action) shortcutName() string {
	if action.keyName == "" && action.keys != nil {
		return action.keys[0].String()
	}
	return action.keyName
}

// bind returns an action in the form that buttons and menus take.
func (a *app) bind(action *action) widget.Action {
	return widget.Action{Label: action.label, Help: action.help, Key: action.shortcutName(), Do: func() { action.do(a) }}
}

func (a *app) bindAll(actions []*action) (bound []widget.Action) {
	for _, action := range actions {
		bound = append(bound, a.bind(action))
	}
	return bound
}
