package ui

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine/ranges"
	"aoiviz/internal/render"
	"aoiviz/internal/replays/settings"
)

// action is something that the user can do. It is declared once, for its key,
// its button's tooltip and its line of help.
type action struct {
	name           string // of the key, as help writes it; "" leaves it out
	help           string
	label          string // in the menu; "" leaves it out
	key            ebiten.Key
	shift, control bool
	repeats        bool
	do             func(*app)
}

var (
	playPause  = &action{name: "Space", help: "play or pause", key: ebiten.KeySpace, do: func(a *app) { a.togglePlay() }}
	stepBack   = &action{name: ",", help: "a tick back", key: ebiten.KeyComma, repeats: true, do: func(a *app) { a.stop(a.step - 1) }}
	stepOn     = &action{name: ".", help: "a tick on", key: ebiten.KeyPeriod, repeats: true, do: func(a *app) { a.stop(a.step + 1) }}
	workerBack = &action{name: "<", help: "one worker step or solver job back", key: ebiten.KeyComma, shift: true, repeats: true, do: func(a *app) { a.stepWorkers(-1) }}
	workerOn   = &action{name: ">", help: "one worker step or solver job on", key: ebiten.KeyPeriod, shift: true, repeats: true, do: func(a *app) { a.stepWorkers(1) }}
	toStart    = &action{name: "Home", help: "the first tick", key: ebiten.KeyHome, do: func(a *app) { a.stop(0) }}
	toEnd      = &action{name: "End", help: "the last tick; in a live log, keep up with it", key: ebiten.KeyEnd, do: func(a *app) { a.stop(a.end()); a.playing = a.doc.Live() }}
	slower     = &action{name: "[", help: "slower", key: ebiten.KeyBracketLeft, do: func(a *app) { a.speed = max(a.speed/2, slowest) }}
	faster     = &action{name: "]", help: "faster", key: ebiten.KeyBracketRight, do: func(a *app) { a.speed = min(a.speed*2, fastest) }}

	toNextFinding = &action{name: "N", help: "the next finding", key: ebiten.KeyN, repeats: true, do: func(a *app) { a.nextFinding(false) }}
	toLastFinding = &action{name: "Shift-N", help: "the previous finding", key: ebiten.KeyN, shift: true, repeats: true, do: func(a *app) { a.nextFinding(true) }}

	filter     = &action{name: "T", help: "filter the timeline to the selected entity", key: ebiten.KeyT, do: func(a *app) { a.filtered, a.focus.Chosen = !a.filtered, true }}
	clientView = &action{name: "V", help: "show what the client believes", key: ebiten.KeyV, do: func(a *app) { a.setSolving(false); a.client, a.worker = !a.client, nil }}
	solverView = &action{name: "S", help: "follow the selected pawn through the solver", key: ebiten.KeyS, do: func(a *app) { a.setSolving(!a.solving) }}
	sliceUp    = &action{name: "Page Up", help: "raise the level's height slice", key: ebiten.KeyPageUp, repeats: true, do: func(a *app) { a.moveSlice(1) }}
	sliceDown  = &action{name: "Page Down", help: "lower it", key: ebiten.KeyPageDown, repeats: true, do: func(a *app) { a.moveSlice(-1) }}
	compare    = &action{name: "C", help: "show a second strategy side by side", key: ebiten.KeyC, do: (*app).toggleSplit}
	search     = &action{name: "X", help: "explore: hunt for an order of steps that goes wrong", key: ebiten.KeyX, do: (*app).toggleHunt}
	record     = &action{label: "Save a recording", name: "R", help: "save the run as a recording", key: ebiten.KeyR, do: (*app).record}
	logColumns = &action{name: "L", help: "pick a log's columns, scale and up axis", key: ebiten.KeyL, do: (*app).pickColumns}
	fit        = &action{name: "F", help: "fit the canvas and the timeline", key: ebiten.KeyF, do: (*app).fit}
	fold       = &action{name: "Tab", help: "hide or show the panels", key: ebiten.KeyTab, do: (*app).foldPanels}
	menu       = &action{name: "M", help: "the menu", key: ebiten.KeyM, do: (*app).toggleMenu}
	help       = &action{name: "?", help: "help", key: ebiten.KeySlash, shift: true, do: func(a *app) { a.overlay.toggle(helpSheet{}) }}
	dismiss    = &action{name: "Esc", help: "close, cancel, or step out of the tick", key: ebiten.KeyEscape, do: (*app).dismiss}

	build    = &action{name: "B", help: "build the scene, or go back to running it", key: ebiten.KeyB, do: func(a *app) { a.setBuilding(!a.building) }}
	finish   = &action{key: ebiten.KeyEnter, do: (*app).finishSketch}
	remove   = &action{name: "Delete", help: "delete what is picked, and all that names it", key: ebiten.KeyDelete, do: (*app).deletePicked}
	mustSee  = &action{name: "P", help: "pin that the observer must see the subject now", key: ebiten.KeyP, do: func(a *app) { a.pin(true) }}
	mustHide = &action{name: "Shift-P", help: "pin that it must not", key: ebiten.KeyP, shift: true, do: func(a *app) { a.pin(false) }}
	loop     = &action{label: "Loop the drag", name: "O", help: "loop the selected entity's drag, and count its churn", key: ebiten.KeyO, do: (*app).loopDrag}
	reveal   = &action{label: "Reveal map", name: "E", help: "shade where the selected entity is first seen from", key: ebiten.KeyE, do: func(a *app) { a.revealing = !a.revealing }}
	heatMap  = &action{label: "Churn heat map", name: "H", help: "a heat map of the run's churn", key: ebiten.KeyH, do: (*app).toggleHeat}
	sweep    = &action{label: "Sweep the leave radius", name: "W", help: "sweep the leave radius: churn against bytes", key: ebiten.KeyW, do: (*app).sweep}
	filmIt   = &action{label: "Make a GIF", name: "G", help: "start or stop a GIF; or make one of the picked range", key: ebiten.KeyG, do: (*app).toggleFilming}
	track    = &action{name: "Shift-F", help: "keep the camera on the selected entity", key: ebiten.KeyF, shift: true, do: (*app).toggleTracking}
	find     = &action{label: "Find an entity…", name: "Ctrl-F", help: "find an entity by its id", key: ebiten.KeyF, control: true, do: (*app).find}

	newScene = &action{label: "New scene", name: "Ctrl-N", help: "a new scene", key: ebiten.KeyN, control: true, do: (*app).newScene}
	openFile = &action{label: "Open…", name: "Ctrl-O", help: "open a file, or a picture as the map", key: ebiten.KeyO, control: true, do: (*app).askToOpen}
	save     = &action{label: "Save", name: "Ctrl-S", help: "save", key: ebiten.KeyS, control: true, do: (*app).save}
	saveAs   = &action{label: "Save as…", name: "Ctrl-Shift-S", help: "save as", key: ebiten.KeyS, control: true, shift: true, do: (*app).askToSave}
	undo     = &action{label: "Undo", name: "Ctrl-Z", help: "undo", key: ebiten.KeyZ, control: true, repeats: true, do: (*app).undo}
	redo     = &action{label: "Redo", name: "Ctrl-Shift-Z", help: "redo", key: ebiten.KeyZ, control: true, shift: true, repeats: true, do: (*app).redo}
	larger   = &action{name: "Ctrl-plus", help: "a larger scale for the window", key: ebiten.KeyEqual, control: true, do: func(a *app) { a.magnifyBy(0.25) }}
	smaller  = &action{name: "Ctrl-minus", help: "a smaller one", key: ebiten.KeyMinus, control: true, do: func(a *app) { a.magnifyBy(-0.25) }}

	strategies = strategyActions()

	// The menu and the help list these, and these open them, so init has to close the circle.
	actions []*action
)

func init() {
	actions = slices.Concat(
		[]*action{playPause, stepBack, stepOn, workerBack, workerOn, toStart, toEnd, slower, faster, toNextFinding, toLastFinding},
		strategies, nudgeActions(),
		[]*action{newScene, openFile, save, saveAs, undo, redo, larger, smaller},
		[]*action{clientView, solverView, sliceUp, sliceDown, compare, search, filter, record, logColumns, fit, track, find, fold, menu, help, dismiss},
		[]*action{build, finish, remove, mustSee, mustHide, loop, reveal, heatMap, sweep, filmIt},
		[]*action{{key: ebiten.KeyEqual, control: true, shift: true, do: larger.do}, {key: ebiten.KeyBackspace, do: remove.do}},
	)
}

// pointerHelp lists what pointer.go does.
var pointerHelp = [][2]string{
	{"drag an entity", "place it; Ctrl stops it snapping"},
	{"Shift-drag", "walk it there through the solver"},
	{"Alt-drag", "teleport it on release"},
	{"click", "select; a player becomes the observer"},
	{"point, Ctrl-click", "explain that pair; Ctrl-click keeps it"},
	{"click a door", "open or shut it"},
	{"drag the ground", "pan"},
	{"wheel", "zoom the canvas or the timeline, or scroll the findings"},
	{"drag the timeline", "scrub; a click on a mark goes to it"},
	{"Shift-drag on it", "pick a range"},
	{"Shift-wheel", "scroll the timeline"},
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
			name: fmt.Sprint(i + 1), help: s.Title() + ": " + promises[s], key: ebiten.KeyDigit1 + ebiten.Key(i),
			do: func(a *app) { a.commit(settings.Strategy, s.String()) },
		})
	}
	return all
}

func nudgeActions() (all []*action) {
	arrows := []ebiten.Key{ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowLeft, ebiten.KeyArrowDown}
	for _, size := range []struct {
		name, help string
		cm         int64
	}{{"arrows", "nudge the selected entity by 1 cm", 1}, {"Shift-arrows", "nudge it by 1 m", 100}} {
		dx, dy := size.cm, int64(0)
		for _, key := range arrows {
			x, y := dx, dy
			all = append(all, &action{name: size.name, help: size.help, key: key, shift: size.cm > 1, repeats: true, do: func(a *app) { a.nudge(x, y) }})
			dx, dy, size.name = -dy, dx, ""
		}
	}
	return all
}

func (action *action) tip() string {
	if action.name == "" {
		return action.help
	}
	return action.help + "  (" + action.name + ")"
}

func (action *action) pressed() bool {
	return struck(action.key, action.repeats) && action.shift == ebiten.IsKeyPressed(ebiten.KeyShift) && action.control == controlHeld()
}

func (a *app) foldPanels() {
	if a.panels == allPanels {
		a.panels = render.Panels{}
	} else {
		a.panels = allPanels
	}
}
