package panel

import (
	"slices"

	"aoiviz/engine/world"
	"aoiviz/internal/yamledit"
)

var (
	speedAttribute = attribute{"speed", numberValue, "In metres per second. The default is 5."}
	onceAttribute  = attribute{"once", flagValue, "A one-way route ends at its last point. Any other route is a loop."}
	delayAttribute = attribute{"by", numberValue, "How many ticks later."}
)

// stepKeys lists the keys of a step. The first attribute of each row is shown if the
// step has that key, and the other attributes are the options that go with it.
var stepKeys = [][]attribute{
	{{"entity", textValue, "The id of the entity that takes this step."}},
	{{"block", textValue, "The id of the block that takes this step."}},
	{{"door", textValue, "The id of the door."}, {"open", requiredFlag, "Whether the door opens or shuts."}},
	{{"place", numberList, "Where the entity is put, ignoring collisions: x, y, and optionally z."}},
	{{"teleport", numberList, "Where the entity appears: x, y, and optionally z."}},
	{{"goto", numberList, "Where it goes, in a straight line: x, y."}, speedAttribute},
	{{"navigate", numberList, "Where it goes, round what is in the way: x, y, and optionally z."}, speedAttribute},
	{{"patrol", yamlValue, "The points of the route. You can also drag them on the canvas."}, speedAttribute, onceAttribute},
	{{"drag", yamlValue, "One position for each tick."}, {"loop", numberValue, "How many times the positions run forwards and then backwards."}},
	{{"walk", numberList, "The velocity, in metres per second: x, y."}},
	{{"velocity", numberList, "The block's velocity, in metres per second: x, y, and optionally z."}},
	{{"spin", numberValue, "How fast the block rotates, in degrees per second."}},
	{{"attack", textValue, "The id of the entity that is attacked."}},
	{{"despawn", textValue, "The id of the entity that is removed."}},
	{{"reward", textValue, "The durable event that is sent to the entity's client."}},
	{{"connected", requiredFlag, "Whether the player's network link works from now on."}},
	{{"drop", textValue, "The player's next message about this id is lost."}},
	{{"delay", textValue, "The player's next message about this id is delayed."}, delayAttribute},
	{{"repeat", textValue, "The player's next message about this id arrives twice."}, delayAttribute},
	{{"caption", requiredText, "The text under the canvas. An empty caption removes the previous caption."}},
	{{"select", nameList, "The id to select, or the observer and the subject."}},
	{{"view", textValue, "What is drawn over the true state."}},
	{{"slow", numberValue, "How many times slower the demo plays."}},
	{{"hold", numberValue, "How many seconds the picture stays still."}},
}

var cameraAttributes = []attribute{
	{"camera.at", numberList, "The position that the camera is centred on: x, y."},
	{"camera.follow", textValue, "The id of an entity for the camera to follow."},
	{"camera.width", numberValue, "How many metres the picture shows from left to right."},
	{"camera.over", numberValue, "How many ticks the camera takes to move."},
}

var expectAttributes = []attribute{
	{"until", numberValue, "The last tick on which it must hold. Leave this empty to check only one tick."},
	{"observer", textValue, "The id of the player. It replaces the team."},
	{"team", textValue, "It must hold for every player of this team. It replaces the observer."},
	{"sees", nameList, "The ids that must be seen."},
	{"hides", nameList, "The ids that must not be seen."},
}

// stepAttributes returns the keys of a script step, other than its tick.
func stepAttributes(step yamledit.Item, fields world.Schema) (all []attribute) {
	for _, row := range stepKeys {
		if step.Has(row[0].key) {
			all = append(all, row...)
		}
	}
	switch {
	case step.IsMapping("camera"):
		all = append(all, cameraAttributes...)
	case step.Has("camera"):
		all = append(all, attribute{"camera", yamlValue, "A position, an id to follow, or fit."})
	}
	if step.Has("spawn") {
		all = append(all, nested(step, "spawn.", slices.Concat(sectionAttributes[yamledit.Entities], entityAttributes(fields, false)))...)
	}
	if step.Has("set") {
		all = append(all, nested(step, "set.", entityAttributes(fields, false))...)
	}
	return all
}

// nested returns an entity's attributes as keys under a prefix. The keys that the step has come first.
func nested(step yamledit.Item, prefix string, attributes []attribute) []attribute {
	var given, others []attribute
	for _, a := range attributes {
		switch a.key = prefix + a.key; {
		case a.kind == shapeValue:
			a.kind, a.help = yamlValue, "For example {kind: sphere, radius: 2}, or none."
		case a.kind == flagValue && prefix == "set.":
			a.kind = textValue // a choice, because a step can also leave the flag unchanged
		}
		if step.Has(a.key) {
			given = append(given, a)
		} else {
			others = append(others, a)
		}
	}
	return append(given, others...)
}
