package panel

import (
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/props"
	"aoiviz/internal/yamledit"
)

// attribute is a key of a scenario item that the [Properties] panel can edit.
type attribute struct {
	key  string
	kind valueKind
	help string
}

// valueKind is how the user enters a value.
type valueKind uint8

const (
	textValue valueKind = iota
	numberValue
	numberList // separated by commas or spaces
	nameList   // separated by commas
	flagValue  // a toggle
	shapeValue // a choice of the kinds of shape
)

// toYAML converts what the user typed. It returns "" to remove the key.
func (k valueKind) toYAML(typed string) string {
	split := func(separators string) []string {
		return strings.FieldsFunc(typed, func(c rune) bool { return strings.ContainsRune(separators, c) })
	}
	switch {
	case typed == "":
	case k == textValue:
		return yamledit.Quote(typed)
	case k == numberList:
		return "[" + strings.Join(split("[], "), ", ") + "]"
	case k == nameList:
		names := split("[],")
		for i, name := range names {
			names[i] = yamledit.Quote(strings.TrimSpace(name))
		}
		return "[" + strings.Join(names, ", ") + "]"
	}
	return typed
}

var sectionTitles = map[yamledit.Section]string{
	"": "The scene", yamledit.Entities: "Entity", yamledit.Crowds: "Crowd", yamledit.Walls: "Wall", yamledit.Blocks: "Block",
}

// sectionAttributes are the keys that are not entity properties. Those come from package props.
var sectionAttributes = map[yamledit.Section][]attribute{
	yamledit.Entities: {{"at", numberList, "Where it starts: x, y, and optionally z."}},
	yamledit.Crowds: {
		{"count", numberValue, "How many entities it has."},
		{"players", numberValue, "The fraction of its entities that are players, from 0 to 1."},
		{"speed", numberValue, "Their speed, in metres per second."},
		{"area", numberList, "Two opposite corners of its area: x0, y0, x1, y1."},
	},
	yamledit.Walls: {
		{"from", numberList, "One end: x, y."},
		{"to", numberList, "The other end: x, y."},
		{"door", flagValue, "A door is a wall that can be opened."},
		{"open", flagValue, "Whether the door is open at the start."},
	},
	yamledit.Blocks: {
		{"at", numberList, "Where it starts: x, y, and optionally z."},
		{"opaque", flagValue, "Whether it hides what is behind it."},
		{"velocity", numberList, "In metres per second: x, y, and optionally z."},
		{"speed", numberValue, "The speed of its patrol, in metres per second."},
		{"spin", numberValue, "How fast it rotates, in degrees per second."},
		{"shape", shapeValue, "A capsule, a cube or a sphere."},
	},
}

var shapeAttributes = map[geom.ShapeKind][]attribute{
	geom.Capsule: {{"shape.radius", numberValue, "In metres."}, {"shape.height", numberValue, "In metres, including both caps."}},
	geom.Cube:    {{"shape.size", numberList, "Three edge lengths, in metres."}, {"shape.yaw", numberValue, "In degrees, anticlockwise."}},
	geom.Sphere:  {{"shape.radius", numberValue, "In metres."}},
}

func attributesOf(section yamledit.Section) []attribute {
	all := slices.Clone(sectionAttributes[section])
	for _, p := range props.All() {
		if section == yamledit.Entities || section == yamledit.Crowds && !p.NotInCrowds {
			all = append(all, attribute{p.Key, kindOf(p), p.Help})
		}
	}
	return all
}

func kindOf(p props.Property) valueKind {
	if p.List {
		return nameList
	}
	switch p.Kind {
	case props.Bool:
		return flagValue
	case props.Integer, props.Length:
		return numberValue
	case props.Shape:
		return shapeValue
	default:
		return textValue
	}
}

// choicesOf returns "default" and the names that a property accepts, or nil if its value is not one of a few names.
func choicesOf(key string) []string {
	for _, p := range props.All() {
		if p.Key == key && p.Kind == props.Enum && !p.List {
			return append([]string{"default"}, p.Choices...)
		}
	}
	return nil
}
