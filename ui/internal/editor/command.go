package editor

import (
	"fmt"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/solver"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
)

// Command is something that the user does to the running world. It is plain data, so that an autosave file can hold it.
type Command struct {
	Verb     Verb       `json:"verb"`
	ID       string     `json:"id"` // of the entity or the door
	At       geom.Point `json:"at,omitzero"`
	SpeedMps float64    `json:"speed,omitzero"`
	Open     bool       `json:"open,omitzero"`
	Cheats   []bool     `json:"cheats,omitzero"` // indexed by solver.Cheat
}

// Verb says what a [Command] does, and so which of its fields matter.
type Verb string

// The verbs.
const (
	Place     Verb = "place"    // At
	Teleport  Verb = "teleport" // At
	Navigate  Verb = "navigate" // At and SpeedMps
	SetDoor   Verb = "door"     // Open
	SetCheats Verb = "cheats"   // Cheats
)

// forEngine returns the Command as the engine takes it. An unknown Verb does nothing.
func (c Command) forEngine() engine.Command {
	switch c.Verb {
	case Place:
		return engine.Place(c.ID, c.At)
	case Teleport:
		return engine.Teleport(c.ID, c.At)
	case Navigate:
		return engine.Navigate(c.ID, c.At, c.SpeedMps)
	case SetDoor:
		return engine.SetDoor(c.ID, c.Open)
	case SetCheats:
		var cheats solver.Cheats
		copy(cheats[:], c.Cheats)
		return engine.Cheat(c.ID, cheats)
	}
	return engine.Command{}
}

// stepKeys returns the Command as the YAML keys of a script step.
func (c Command) stepKeys() string {
	switch c.Verb {
	case Navigate:
		return EntityStep(c.ID, "navigate: %s, speed: %g", yamledit.At(c.At), c.SpeedMps)
	case SetDoor:
		return fmt.Sprintf("door: %s, open: %t", yamledit.Quote(c.ID), c.Open)
	case SetCheats:
		return EntityStep(c.ID, "set: {cheats: [%s]}", strings.TrimSuffix(settings.FormatSwitches[solver.Cheat](c.Cheats), "none"))
	default:
		return EntityStep(c.ID, "%s: %s", c.Verb, yamledit.At(c.At))
	}
}

// EntityStep returns the YAML keys of a script step for an entity. Format and args give the keys after "entity".
func EntityStep(id, format string, args ...any) string {
	return "entity: " + yamledit.Quote(id) + ", " + fmt.Sprintf(format, args...)
}

// StepCommand is a Command and the step that it is on.
type StepCommand struct {
	Step int `json:"step"`
	Command
}

// AddCommand makes something happen on a step. In a scenario, the Command becomes a step of the script.
func (e *Editor) AddCommand(step int, c Command) error {
	if e.Editable() {
		return e.EditScenario(step, func(text *yamledit.Editor) { text.Step(yamledit.Script, step, c.stepKeys()) })
	}
	e.beginChange()
	e.appendCommand(step, c)
	return nil
}

func (e *Editor) appendCommand(step int, c Command) {
	e.commands = append(e.commands, StepCommand{step, c})
	e.runner.Edit(step, c.forEngine())
}
