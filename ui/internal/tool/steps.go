package tool

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// owner is what a step acts on. The zero owner is the scene.
type owner struct {
	section yamledit.Section
	id      string
}

// ownerOf returns what a step acts on. For any other item, it returns the item itself.
func ownerOf(item yamledit.Item) owner {
	if item.IsTimed() {
		section, id := item.Owner()
		return owner{section, id}
	}
	return owner{item.Section, item.ID()}
}

// stepKind is a kind of step that the user can add. A new step has values that are
// valid, and the user then changes them in the properties panel.
type stepKind struct {
	label, verb string
	section     yamledit.Section // of the items that it acts on; "" is the scene
	stroke      stroke           // how the user gives it positions
	keys        func(newStep) string
}

// newStep is what the keys of a new step are made from.
type newStep struct {
	w      *workspace.Workspace
	id     string       // of its owner
	from   geom.Point   // where its owner is
	points []geom.Point // what the user has drawn
}

// other returns an entity for the step to aim at: the subject, the observer, or else any other entity.
func (s newStep) other() string {
	focus, shown := s.w.Selection().Focus(), &s.w.Snapshot().World
	for _, id := range []string{focus.Subject, focus.Observer} {
		if id != "" && id != s.id {
			return yamledit.Quote(id)
		}
	}
	for slot, body := range shown.Bodies {
		if id := shown.Entities[slot].ID; body.Alive && id != s.id {
			return yamledit.Quote(id)
		}
	}
	return yamledit.Quote(s.id)
}

func fixed(keys string) func(newStep) string { return func(newStep) string { return keys } }

func withPoint(format string) func(newStep) string {
	return func(s newStep) string { return fmt.Sprintf(format, yamledit.At(s.points[0])) }
}

func withOther(format string) func(newStep) string {
	return func(s newStep) string { return fmt.Sprintf(format, s.other()) }
}

func patrolKeys(s newStep) string {
	return "patrol: " + yamledit.Path(append([]geom.Point{s.from}, s.points...)) + ", speed: 5"
}

func routeKeys(s newStep) string {
	return "patrol: " + yamledit.Path(s.points) + ", speed: 5, once: true"
}

func doorKeys(open bool) func(newStep) string { return fixed(fmt.Sprint("open: ", open)) }

func spawnKeys(s newStep) string {
	return fmt.Sprintf("spawn: {id: %s, at: %s}", s.w.Editor().Scenario().FreeID("entity"), yamledit.At(s.points[0]))
}

func cameraKeys(s newStep) string {
	v := s.w.Viewport()
	centre := v.Camera().RoundPosition(v.Camera().ToWorld(v.Area().Centre(), v.Area()))
	return fmt.Sprintf("camera: {at: %s, width: %.0f, over: 20}", formatXY(centre), math.Ceil(v.Area().Width()*v.Camera().CmPerPoint()/100))
}

func selectKeys(s newStep) string {
	if f := s.w.Selection().Focus(); f.Observer != "" && f.Subject != "" {
		return "select: " + yamledit.QuoteList([]string{f.Observer, f.Subject})
	}
	return "select: " + s.other()
}

var stepKinds = []stepKind{
	{"Change properties", "set", yamledit.Entities, noStroke, fixed("set: {}")},
	{"Teleport…", "teleport", yamledit.Entities, clickStroke, withPoint("teleport: %s")},
	{"Walk straight to…", "goto", yamledit.Entities, clickStroke, withPoint("goto: %s, speed: 5")},
	{"Find a way to…", "navigate", yamledit.Entities, clickStroke, withPoint("navigate: %s, speed: 5")},
	{"Patrol…", "patrol", yamledit.Entities, pathStroke, patrolKeys},
	{"Follow a one-way route…", "patrol", yamledit.Entities, pathStroke, routeKeys},
	{"Set a velocity, or stop", "walk", yamledit.Entities, noStroke, fixed("walk: [0, 0]")},
	{"Place at…", "place", yamledit.Entities, clickStroke, withPoint("place: %s")},
	{"Place on each tick…", "drag", yamledit.Entities, pathStroke, func(s newStep) string { return "drag: " + yamledit.Path(s.points) }},
	{"Attack", "attack", yamledit.Entities, noStroke, withOther("attack: %s")},
	{"Despawn", "despawn", yamledit.Entities, noStroke, func(s newStep) string { return "despawn: " + yamledit.Quote(s.id) }},

	{"Open the door", "door", yamledit.Walls, noStroke, doorKeys(true)},
	{"Shut the door", "door", yamledit.Walls, noStroke, doorKeys(false)},

	{"Move the block to…", "goto", yamledit.Blocks, clickStroke, withPoint("goto: %s, speed: 5")},
	{"Make the block patrol…", "patrol", yamledit.Blocks, pathStroke, patrolKeys},
	{"Set the block's velocity", "velocity", yamledit.Blocks, noStroke, fixed("velocity: [1, 0]")},
	{"Spin the block", "spin", yamledit.Blocks, noStroke, fixed("spin: 45")},

	{"Spawn an entity…", "spawn", "", clickStroke, spawnKeys},
	{"Show a caption", "caption", "", noStroke, fixed("caption: A new caption")},
	{"Move the camera to this view", "camera", "", noStroke, cameraKeys},
	{"Select the pair", "select", "", noStroke, selectKeys},
	{"Change the view", "view", "", noStroke, fixed("view: client")},
	{"Slow down", "slow", "", noStroke, fixed("slow: 4")},
	{"Hold the picture", "hold", "", noStroke, fixed("hold: 2")},

	{"Send a reward", "reward", yamledit.Entities, noStroke, fixed("reward: gold")},
	{"Cut or restore the link", "connected", yamledit.Entities, noStroke, fixed("connected: false")},
	{"Lose a message", "drop", yamledit.Entities, noStroke, withOther("drop: %s")},
	{"Delay a message", "delay", yamledit.Entities, noStroke, withOther("delay: %s, by: 3")},
	{"Repeat a message", "repeat", yamledit.Entities, noStroke, withOther("repeat: %s, by: 3")},
}

// Verb returns the key that says what a step does, such as teleport. For an expectation, it is sees or hides.
func Verb(step yamledit.Item) string {
	if step.Section == yamledit.Expect {
		return textfmt.Either(step.Has("sees"), "sees", "hides")
	}
	for _, kind := range stepKinds {
		if step.Has(kind.verb) {
			return kind.verb
		}
	}
	return "step"
}

// selectedOwners returns what a new step would act on: the selected items of a section, or the owners of the selected steps.
func selectedOwners(w *workspace.Workspace, section yamledit.Section) (items []yamledit.Item) {
	text, seen := w.Editor().Scenario(), map[yamledit.Ref]bool{}
	for _, item := range w.Items().List() {
		o := ownerOf(item)
		if item.IsTimed() && o.section == section && item.ID() == "" {
			all := text.Items(section, yamledit.Script)
			if i := slices.IndexFunc(all, func(it yamledit.Item) bool { return it.ID() == o.id }); i >= 0 {
				item = all[i]
			}
		}
		if o.section == section && !seen[item.Ref] && (section != yamledit.Walls || item.Bool("door")) {
			items, seen[item.Ref] = append(items, item), true
		}
	}
	return items
}

// StepMenu returns the steps that can be added at the playhead: those for the selected items, and those for the scene.
func (b *Builder) StepMenu() (menu []widget.Action) {
	w := b.workspaces.Current()
	w.Playback().Pause()
	for _, kind := range stepKinds {
		if kind.section == "" || selectedOwners(w, kind.section) != nil {
			menu = append(menu, widget.Action{Label: kind.label, Key: kind.verb, Do: func() { b.startStep(kind) }})
		}
	}
	return menu
}

func (b *Builder) startStep(kind stepKind) {
	add := func(b *Builder, points []geom.Point) {
		b.addSteps(kind, points, b.workspaces.Current().Playback().Step())
	}
	if kind.stroke == noStroke {
		add(b, nil)
		return
	}
	help := textfmt.Either(kind.stroke == clickStroke, "Click the position for the %s step.", "Click each point of the %s step, then press Enter.")
	b.SetTool(&Tool{Name: kind.verb, Help: fmt.Sprintf(help, kind.verb), stroke: kind.stroke, add: add})
}

// addSteps adds a step for each selected owner, and selects the steps. The points are
// for the last owner, and the other owners keep their places around it.
func (b *Builder) addSteps(kind stepKind, points []geom.Point, tick int) {
	w, owners := b.workspaces.Current(), []yamledit.Item{{}}
	if kind.section != "" {
		if owners = selectedOwners(w, kind.section); owners == nil {
			b.toast.Show("First select what should take this step.")
			return
		}
	}
	positions := shownPoints(w, owners)
	position := func(i int) geom.Point { return append(positions[i], geom.Point{})[0] }
	ownerKey := map[yamledit.Section]string{yamledit.Entities: "entity", yamledit.Walls: "door", yamledit.Blocks: "block"}[kind.section]
	var added []yamledit.Ref
	if b.toast.OK(w.Editor().EditScenario(tick, func(text *yamledit.Editor) {
		keys := make([]string, len(owners))
		for i, item := range owners {
			step := newStep{w: w, id: cmp.Or(ownerOf(item).id, item.ID()), from: position(i)}
			if step.id == "" && ownerKey != "" { // a step can refer only to an item that has an id
				step.id = text.FreeID(ownerKey)
				text.Set(item.Ref, "id", step.id)
			}
			for _, p := range points {
				step.points = append(step.points, offsetBetween(position(len(owners)-1), step.from).apply(p))
			}
			if keys[i] = kind.keys(step); ownerKey != "" && kind.verb != "despawn" {
				keys[i] = ownerKey + ": " + yamledit.Quote(step.id) + ", " + keys[i]
			}
		}
		added = text.AddSteps(yamledit.Script, tick, keys...)
	})) {
		w.Items().Select(added...)
	}
}
