package panel

import (
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/props"
	"aoiviz/internal/textfmt"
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
	textValue    valueKind = iota
	requiredText           // an empty text is written, and does not remove the key
	yamlValue              // typed as YAML, such as a list of points
	numberValue
	numberList   // separated by commas or spaces
	nameList     // separated by commas
	flagValue    // a toggle
	requiredFlag // a toggle that writes false, and does not remove the key
	shapeValue   // a choice of the kinds of shape
)

// toYAML converts what the user typed. It returns "" to remove the key.
func (k valueKind) toYAML(typed string) string {
	split := func(separators string) []string {
		return strings.FieldsFunc(typed, func(c rune) bool { return strings.ContainsRune(separators, c) })
	}
	switch {
	case typed == "" && k != requiredText:
	case k == textValue || k == requiredText:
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

// units gives the unit of a number, by the last part of its key.
var units = map[string]string{
	"at": "m", "from": "m", "to": "m", "area": "m", "place": "m", "teleport": "m", "goto": "m", "navigate": "m",
	"enter": "m", "leave": "m", "seen_within": "m", "radius": "m", "height": "m", "size": "m", "width": "m",
	"speed": "m/s", "walk": "m/s", "velocity": "m/s", "yaw": "°", "spin": "°/s",
	"by": "ticks", "over": "ticks", "update_every": "ticks", "hold": "s", "slow": "×", "players": "of 1",
}

func (a attribute) unit() string {
	if a.kind != numberValue && a.kind != numberList {
		return ""
	}
	return units[a.key[strings.LastIndex(a.key, ".")+1:]]
}

var sectionTitles = map[yamledit.Section]string{
	"": "The scene", yamledit.Entities: "Entity", yamledit.Crowds: "Crowd", yamledit.Walls: "Wall", yamledit.Blocks: "Block",
	yamledit.Script: "Step", yamledit.Expect: "Expectation",
}

// sectionAttributes are the keys that are not entity properties. Those come from package props.
var sectionAttributes = map[yamledit.Section][]attribute{
	yamledit.Entities: {{"at", numberList, "Where it starts: x, y, and optionally z."}},
	yamledit.Expect:   expectAttributes,
	yamledit.Crowds: {
		{"count", numberValue, "How many entities it has."},
		{"players", numberValue, "The fraction of its entities that are players, from 0 to 1. For example, 0.5 is half of them."},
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
		onceAttribute,
		{"spin", numberValue, "How fast it rotates, in degrees per second."},
		{"shape", shapeValue, "A capsule, a cube or a sphere."},
	},
}

var shapeAttributes = map[geom.ShapeKind][]attribute{
	geom.Capsule: {{"shape.radius", numberValue, "In metres."}, {"shape.height", numberValue, "In metres, including both caps."}},
	geom.Cube:    {{"shape.size", numberList, "Three edge lengths, in metres."}, {"shape.yaw", numberValue, "In degrees, anticlockwise."}},
	geom.Sphere:  {{"shape.radius", numberValue, "In metres."}},
}

func attributesOf(item yamledit.Item, fields world.Schema) []attribute {
	switch own := sectionAttributes[item.Section]; item.Section {
	case yamledit.Entities, yamledit.Crowds:
		return slices.Concat(own, entityAttributes(fields, item.Section == yamledit.Crowds))
	case yamledit.Script:
		return stepAttributes(item, fields)
	default:
		return slices.Clone(own)
	}
}

// commonProperties are what a designer changes most. They come first, so that they need no scrolling.
var commonProperties = []string{"player", "team", "party", "hidden", "shape"}

// entityAttributes returns the properties of an entity or a crowd, and then its replicated fields.
func entityAttributes(fields world.Schema, inCrowd bool) (all []attribute) {
	for _, p := range props.All() {
		if !inCrowd || !p.NotInCrowds {
			all = append(all, attribute{p.Key, kindOf(p), p.Help})
		}
	}
	rank := func(a attribute) int { return slices.Index(append(commonProperties, a.key), a.key) }
	slices.SortStableFunc(all, func(a, b attribute) int { return rank(a) - rank(b) })
	for _, f := range fields {
		if _, taken := props.Lookup(f.Name); f.Name != world.PositionField {
			all = append(all, attribute{textfmt.Either(taken, "values.", "") + f.Name, textValue, "The value of the replicated field " + f.Name + "."})
		}
	}
	return all
}

// defaultValue returns what a set step must write to reset a key.
func defaultValue(key string) string {
	p, isProperty := props.Lookup(key)
	switch {
	case strings.HasPrefix(key, "shape."):
		return ""
	case !isProperty:
	case p.Kind == props.Area:
		return "all"
	case p.List:
		return "[]"
	case p.AcceptsDefaultWord():
		return props.DefaultWord
	case p.Kind == props.Bool:
		return "false"
	case p.Kind == props.Integer || p.Kind == props.Length:
		return "0"
	case p.Kind == props.Enum:
		return p.Choices[0]
	case p.Kind == props.Shape:
		return "none"
	}
	return `""`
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

// absentChoices are the options that remove a key.
var absentChoices = []string{"default", "unchanged"}

// choicesOf returns the options for a key, or nil if its value is not one of a few names.
func choicesOf(key string) []string {
	key, inStep := strings.CutPrefix(strings.TrimPrefix(key, "spawn."), "set.")
	absent := textfmt.Either(inStep, "unchanged", "default")
	switch p, isProperty := props.Lookup(key); {
	case key == "view" && !inStep:
		return []string{string(document.TruthView), string(document.ClientView), string(document.SolverView), string(document.InsideView)}
	case isProperty && p.Kind == props.Bool:
		return []string{absent, "true", "false"}
	case isProperty && p.Kind == props.Enum && !p.List:
		return append([]string{absent}, p.Choices...)
	}
	return nil
}
