package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine/ranges"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
)

// action is something that the user can do. It is declared once, for its keys,
// its button's tooltip, the menu, the help sheet and the manual.
type action struct {
	keys    []chord
	keyName string // if the first of keys does not say it
	repeats bool   // while a key is held
	label   string // in the menu, or on a button
	help    string
	do      func(*app)
}

var (
	playPause     = &action{keys: press(ebiten.KeySpace), help: "play or pause", do: func(a *app) { a.togglePlay() }}
	stepBack      = &action{keys: press(ebiten.KeyComma), repeats: true, help: "a tick back", do: func(a *app) { a.stop(a.step - 1) }}
	stepOn        = &action{keys: press(ebiten.KeyPeriod), repeats: true, help: "a tick on", do: func(a *app) { a.stop(a.step + 1) }}
	workerBack    = &action{keys: shift(ebiten.KeyComma), keyName: "<", repeats: true, help: "one worker step or solver job back", do: func(a *app) { a.stepWorkers(-1) }}
	workerOn      = &action{keys: shift(ebiten.KeyPeriod), keyName: ">", repeats: true, help: "one worker step or solver job on", do: func(a *app) { a.stepWorkers(1) }}
	toStart       = &action{keys: press(ebiten.KeyHome), help: "the first tick", do: func(a *app) { a.stop(0) }}
	toEnd         = &action{keys: press(ebiten.KeyEnd), help: "the last tick; in a live log, keep up with it", do: (*app).goToEnd}
	slower        = &action{keys: press(ebiten.KeyBracketLeft), help: "slower", do: func(a *app) { a.speed = max(a.speed/2, slowest) }}
	faster        = &action{keys: press(ebiten.KeyBracketRight), help: "faster", do: func(a *app) { a.speed = min(a.speed*2, fastest) }}
	toNextFinding = &action{keys: press(ebiten.KeyN), repeats: true, help: "the next finding", do: func(a *app) { a.nextFinding(false) }}
	toLastFinding = &action{keys: shift(ebiten.KeyN), repeats: true, help: "the previous finding", do: func(a *app) { a.nextFinding(true) }}

	strategies = strategyActions()
	compare    = &action{keys: press(ebiten.KeyC), help: "show a second strategy side by side", do: (*app).toggleSplit}
	search     = &action{keys: press(ebiten.KeyX), help: "explore: hunt for an order of steps that goes wrong", do: (*app).toggleHunt}

	clientView = &action{keys: press(ebiten.KeyV), help: "show what the client believes", do: (*app).toggleClient}
	solverView = &action{keys: press(ebiten.KeyS), help: "follow the selected pawn through the solver", do: func(a *app) { a.toggleMode(view.ModeSolver) }}
	sliceUp    = &action{keys: press(ebiten.KeyPageUp), repeats: true, help: "raise the level's height slice", do: func(a *app) { a.moveSlice(1) }}
	sliceDown  = &action{keys: press(ebiten.KeyPageDown), repeats: true, help: "lower it", do: func(a *app) { a.moveSlice(-1) }}
	filter     = &action{keys: press(ebiten.KeyT), help: "filter the timeline to the selected entity", do: func(a *app) { a.filtered, a.focus.ObserverFixed = !a.filtered, true }}
	fit        = &action{keys: press(ebiten.KeyF), help: "fit the canvas and the timeline", do: (*app).fit}
	track      = &action{keys: shift(ebiten.KeyF), help: "keep the camera on the selected entity", do: (*app).toggleTracking}
	find       = &action{keys: ctrl(ebiten.KeyF), label: "Find an entity…", help: "find an entity by its id", do: (*app).find}

	nudge    = &action{keys: press(arrows...), keyName: "arrows", repeats: true, help: "nudge the selected entity by 1 cm", do: func(a *app) { a.nudge(arrowsStruck(1)) }}
	stride   = &action{keys: shift(arrows...), keyName: "Shift-arrows", repeats: true, help: "nudge it by 1 m", do: func(a *app) { a.nudge(arrowsStruck(100)) }}
	build    = &action{keys: press(ebiten.KeyB), help: "build the scene, or go back to running it", do: func(a *app) { a.setBuilding(!a.building) }}
	finish   = &action{keys: press(ebiten.KeyEnter, ebiten.KeyNumpadEnter), help: "finish an area or a patrol", do: (*app).finishSketch}
	remove   = &action{keys: press(ebiten.KeyDelete, ebiten.KeyBackspace), help: "delete what is picked, and all that names it", do: (*app).deletePicked}
	mustSee  = &action{keys: press(ebiten.KeyP), help: "pin that the observer must see the subject now", do: func(a *app) { a.pin(true) }}
	mustHide = &action{keys: shift(ebiten.KeyP), help: "pin that it must not", do: func(a *app) { a.pin(false) }}
	loop     = &action{keys: press(ebiten.KeyO), label: "Loop the drag", help: "loop the selected entity's drag, and count its churn", do: (*app).loopDrag}
	reveal   = &action{keys: press(ebiten.KeyE), label: "Reveal map", help: "shade where the selected entity is first seen from", do: func(a *app) { a.revealing = !a.revealing }}
	heatMap  = &action{keys: press(ebiten.KeyH), label: "Churn heat map", help: "a heat map of the run's churn", do: (*app).toggleHeat}
	sweep    = &action{keys: press(ebiten.KeyW), label: "Sweep the leave radius", help: "sweep the leave radius: churn against bytes", do: (*app).sweep}

	newScene   = &action{keys: ctrl(ebiten.KeyN), label: "New scene", help: "a new scene", do: (*app).newScene}
	openFile   = &action{keys: ctrl(ebiten.KeyO), label: "Open…", help: "open a file, or a picture as the map", do: (*app).askToOpen}
	save       = &action{keys: ctrl(ebiten.KeyS), label: "Save", help: "save", do: (*app).save}
	saveAs     = &action{keys: ctrlShift(ebiten.KeyS), label: "Save as…", help: "save as", do: (*app).askToSave}
	undo       = &action{keys: ctrl(ebiten.KeyZ), repeats: true, label: "Undo", help: "undo", do: (*app).undo}
	redo       = &action{keys: ctrlShift(ebiten.KeyZ), repeats: true, label: "Redo", help: "redo", do: (*app).redo}
	record     = &action{keys: press(ebiten.KeyR), label: "Save a recording", help: "save the run as a recording", do: (*app).record}
	filmIt     = &action{keys: press(ebiten.KeyG), label: "Make a GIF", help: "start or stop a GIF; or make one of the picked range", do: (*app).toggleFilming}
	logColumns = &action{keys: press(ebiten.KeyL), help: "pick a log's columns, scale and up axis", do: (*app).pickColumns}

	larger  = &action{keys: append(ctrl(ebiten.KeyEqual, ebiten.KeyNumpadAdd), ctrlShift(ebiten.KeyEqual)...), keyName: "Ctrl-plus", help: "a larger scale for the window", do: func(a *app) { a.magnifyBy(0.25) }}
	smaller = &action{keys: ctrl(ebiten.KeyMinus, ebiten.KeyNumpadSubtract), keyName: "Ctrl-minus", help: "a smaller one", do: func(a *app) { a.magnifyBy(-0.25) }}
	fold    = &action{keys: press(ebiten.KeyTab), help: "hide or show the panels", do: (*app).foldPanels}
	menu    = &action{keys: press(ebiten.KeyM), help: "the menu", do: func(a *app) { toggleSheet(&a.overlay, &menuSheet{a.stashes()}) }}
	help    = &action{keys: append(shift(ebiten.KeySlash), press(ebiten.KeyF1)...), keyName: "?", help: "help", do: func(a *app) { toggleSheet(&a.overlay, &helpSheet{}) }}
	dismiss = &action{keys: press(ebiten.KeyEscape), help: "close, cancel, or step out of the tick", do: (*app).dismiss}
)

// topic is a part of the help.
type topic struct {
	title   string
	actions []*action
}

// topics lists every action. Some of those lead back to it, so init has to close the circle.
var topics []topic

func init() {
	topics = []topic{
		{"Mouse", mouseHelp},
		{"Time", []*action{playPause, stepBack, stepOn, workerBack, workerOn, toStart, toEnd, slower, faster, toNextFinding, toLastFinding}},
		{"Designing", []*action{nudge, stride, build, finish, remove, mustSee, mustHide, loop, reveal, heatMap, sweep}},
		{"Strategies", slices.Concat(strategies, []*action{compare, search})},
		{"Views", []*action{find, fit, track, filter, clientView, solverView, sliceUp, sliceDown}},
		{"Files", []*action{newScene, openFile, save, saveAs, undo, redo, record, filmIt, logColumns}},
		{"The window", []*action{larger, smaller, fold, menu, help, dismiss}},
		{"While typing", typingHelp},
	}
}

// mouseHelp tells what pointer.go does.
var mouseHelp = []*action{
	{keyName: "drag an entity", help: "place it; Ctrl stops it snapping"},
	{keyName: "Shift-drag", help: "walk it there through the solver"},
	{keyName: "Alt-drag", help: "teleport it on release"},
	{keyName: "click", help: "select; a player becomes the observer"},
	{keyName: "point, Ctrl-click", help: "explain that pair; Ctrl-click keeps it"},
	{keyName: "click a door", help: "open or shut it"},
	{keyName: "drag the ground", help: "pan"},
	{keyName: "wheel", help: "zoom the canvas or the timeline; scroll a list"},
	{keyName: "drag the timeline", help: "scrub; a click on a mark goes to it"},
	{keyName: "Shift-drag on it", help: "pick a range"},
	{keyName: "Shift-wheel", help: "scroll the timeline"},
	{keyName: "drag the gauge", help: "slice a level at another height"},
	{keyName: "drop a file", help: "open it, or lay a picture as the map"},
}

// typingHelp tells what a picker and its field do.
var typingHelp = []*action{
	{keyName: "Enter, Esc", help: "accept, cancel"},
	{keyName: "Up, Down, Tab", help: "go through the list, and complete from it"},
	{keyName: "Ctrl-A", help: "select all, so that typing replaces it"},
	{keyName: "Right", help: "keep what is selected, and type after it"},
	{keyName: "Ctrl-Backspace", help: "delete back to the last slash"},
}

// allActions yields those of every topic.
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
	promises := []string{
		ranges.Naive: "no protection, so workers race",
		ranges.A1:    "one serial executor for each Region",
		ranges.A2:    "reserve a place in the depot, then catch up",
		ranges.B:     "drop repeats, and repair by a scan",
		ranges.Mixed: "B for what is shown, A-2 for combat",
	}
	for i, s := range ranges.Strategies() {
		all = append(all, &action{
			keys: press(ebiten.KeyDigit1 + ebiten.Key(i)), help: s.Title() + ": " + promises[s],
			do: func(a *app) { a.commit(settings.Strategy, s.String()) },
		})
	}
	return all
}

// key names the usual way to do it, or returns "".
func (action *action) key() string {
	if action.keyName == "" && action.keys != nil {
		return action.keys[0].String()
	}
	return action.keyName
}

func (action *action) tip() string {
	if action.key() == "" {
		return action.help
	}
	return action.help + "  (" + action.key() + ")"
}

func (action *action) pressed() bool {
	return slices.ContainsFunc(action.keys, func(c chord) bool { return c.struck(action.repeats) })
}
