package scenario

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/replication"
	"aoiviz/internal/document"
	"aoiviz/internal/props"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
)

// writer follows the entities of a Repro while it writes their changes.
type writer struct {
	inScene map[string]bool          // the ids that spawn on any tick
	traits  map[string]engine.Traits // the latest traits of each id
}

// Write returns a scenario that plays a Repro, with one line for each entity and each step.
func Write(r document.Repro) []byte {
	w, hasShapes := writer{inScene: map[string]bool{}, traits: map[string]engine.Traits{}}, false
	for _, c := range slices.Concat(r.Ticks...) {
		w.inScene[c.ID] = true
		hasShapes = hasShapes || c.Traits.Shape.Kind != geom.NoShape
	}

	var out bytes.Buffer
	fmt.Fprintf(&out, "version: 1\ntitle: %s\nabout: %s\nopen_at: finding\n", yamledit.Quote(r.Title), yamledit.Quote(r.About))
	s := settings.Default()
	s.Ticks, s.Engine = len(r.Ticks), r.Config
	s.Engine.Collide = s.Engine.Collide || !hasShapes // points never collide, so the default can stay unwritten
	if r.Log != nil {
		s.Log = *r.Log
	}
	out.WriteString(s.YAML(settings.Strategy, settings.Workers))

	var entities, script, expect []string
	for tick, changes := range r.Ticks {
		for _, c := range changes {
			if tick == 0 && c.Verb == engine.VerbSpawn {
				entities = append(entities, w.entity(c))
			} else {
				script = append(script, fmt.Sprintf("{tick: %d, %s}", tick, w.step(c)))
			}
		}
	}
	for _, x := range r.Expectations {
		expect = append(expect, formatExpectation(x))
	}
	writeSection(&out, yamledit.Entities, entities)
	writeSection(&out, yamledit.Script, script)
	writeSection(&out, yamledit.Expect, expect)
	return out.Bytes()
}

func writeSection(out *bytes.Buffer, section yamledit.Section, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(out, "\n%s:\n  - %s\n", section, strings.Join(items, "\n  - "))
	}
}

func (w *writer) step(c engine.Change) string {
	var action string
	switch c.Verb {
	case engine.VerbSpawn:
		return "spawn: " + w.entity(c)
	case engine.VerbDespawn:
		return "despawn: " + yamledit.Quote(c.ID)
	case engine.VerbPlace:
		action = "place: " + yamledit.At(c.At)
	case engine.VerbTeleport:
		action = "teleport: " + yamledit.At(c.At)
	case engine.VerbSet:
		action = "set: {" + strings.Join(w.changedProperties(c), ", ") + "}"
	case engine.VerbAttack:
		action = "attack: " + yamledit.Quote(c.Target)
	case engine.VerbSetValue:
		action = fmt.Sprintf("set: {%s: {%s: %s}}", valuesKey, yamledit.Quote(c.Target), yamledit.Quote(c.Value))
	case engine.VerbOrder:
		action = formatOrder(c.Order)
	}
	return "entity: " + yamledit.Quote(c.ID) + ", " + action
}

// entity always writes the worker, and writes it first, because the schedule of a Repro lists workers.
func (w *writer) entity(c engine.Change) string {
	w.traits[c.ID] = engine.Traits{Worker: c.Traits.Worker}
	start := fmt.Sprintf("id: %s, at: %s, worker: %d", yamledit.Quote(c.ID), yamledit.At(c.At), c.Traits.Worker)
	return "{" + strings.Join(append([]string{start}, w.changedProperties(c)...), ", ") + "}"
}

// changedProperties returns "key: value" for each property that a spawn or a set changes.
func (w *writer) changedProperties(c engine.Change) (entries []string) {
	before := w.traits[c.ID]
	w.traits[c.ID] = c.Traits
	for _, p := range props.All() {
		if text := w.property(p, &c.Traits); text != w.property(p, &before) {
			entries = append(entries, p.Key+": "+text)
		}
	}
	return entries
}

// property leaves out any id that is not in the scene, such as an owner that shrinking
// has removed. Such an id has no effect on the run, and the reader would refuse it.
func (w *writer) property(p props.Property, t *engine.Traits) string {
	v, _ := p.Get(t)
	if p.Kind == props.ID {
		v.List = slices.DeleteFunc(slices.Clone(v.List), func(id string) bool { return !w.inScene[id] })
		if !w.inScene[v.Text] {
			v.Text = ""
		}
	}
	return formatProperty(p, v)
}

func formatOrder(o replication.Order) string {
	switch text := yamledit.Quote(o.Text); o.Verb {
	case replication.Connect, replication.Disconnect:
		return fmt.Sprint("connected: ", o.Verb == replication.Connect)
	case replication.Drop:
		return "drop: " + text
	case replication.Delay:
		return fmt.Sprintf("delay: %s, by: %d", text, o.Ticks)
	case replication.Repeat:
		return fmt.Sprintf("repeat: %s, by: %d", text, o.Ticks)
	default:
		return "reward: " + text
	}
}

func formatExpectation(x document.Expectation) string {
	if x.Field != "" {
		x.Subject += "." + x.Field
	}
	keys := yamledit.Expectation{Tick: int(x.Tick), Until: int(x.Until), Observer: x.Observer, Team: x.Team, Subject: x.Subject, Sees: x.Sees}.Keys()
	return fmt.Sprintf("{tick: %d, %s}", x.Tick, keys)
}
