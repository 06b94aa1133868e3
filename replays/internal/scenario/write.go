package scenario

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
)

// Write returns the scenario that plays a Repro, laid out as a person would.
func Write(c document.Repro) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "version: 1\ntitle: %s\nabout: %s\nopen_at: finding\n", yamledit.Quote(c.Title), yamledit.Quote(c.About))
	s := settings.Default()
	s.Ticks, s.Engine = len(c.Ticks), c.Config
	shaped := func(change engine.Change) bool { return change.Traits.Shape.Kind != geom.NoShape }
	s.Engine.Collide = s.Engine.Collide || !slices.ContainsFunc(slices.Concat(c.Ticks...), shaped) // then it need not be said
	out.WriteString(s.YAML(settings.Strategy, settings.Workers))

	var entities, script strings.Builder
	for tick, changes := range c.Ticks {
		for _, change := range changes {
			if tick == 0 && change.Verb == engine.VerbSpawn {
				fmt.Fprintf(&entities, "  - %s\n", writeEntity(change))
			} else {
				fmt.Fprintf(&script, "  - {tick: %d, %s}\n", tick, writeStep(change))
			}
		}
	}
	if entities.Len() > 0 {
		fmt.Fprintf(&out, "\nentities:\n%s", &entities)
	}
	if script.Len() > 0 {
		fmt.Fprintf(&out, "\nscript:\n%s", &script)
	}
	for i, x := range c.Expectations {
		fmt.Fprintf(&out, "%s  - {tick: %d, observer: %s, %s: [%s]}\n",
			textfmt.Either(i == 0, "\nexpect:\n", ""), x.Tick, yamledit.Quote(x.Observer), textfmt.Either(x.Sees, "sees", "hides"), yamledit.Quote(x.Subject))
	}
	return out.Bytes()
}

func writeStep(c engine.Change) string {
	entity := "entity: " + yamledit.Quote(c.ID) + ", "
	switch c.Verb {
	case engine.VerbSpawn:
		return "spawn: " + writeEntity(c)
	case engine.VerbDespawn:
		return "despawn: " + yamledit.Quote(c.ID)
	case engine.VerbPlace:
		return entity + "place: " + yamledit.At(c.At)
	case engine.VerbTeleport:
		return entity + "teleport: " + yamledit.At(c.At)
	case engine.VerbSet:
		return entity + "set: {" + writeTraits(c.Traits, true) + "}"
	default:
		return entity + "attack: " + yamledit.Quote(c.Target)
	}
}

func writeEntity(c engine.Change) string {
	return fmt.Sprintf("{id: %s, at: %s, %s}", yamledit.Quote(c.ID), yamledit.At(c.At), writeTraits(c.Traits, false))
}

// writeTraits leaves out defaults, unless they replace something.
func writeTraits(t engine.Traits, all bool) string {
	var keys []string
	add := func(key, value string, wanted bool) {
		if wanted {
			keys = append(keys, key+": "+value)
		}
	}
	add("worker", fmt.Sprint(t.Worker), true)
	add("player", fmt.Sprint(t.Player), t.Player || all)
	add("region", yamledit.Quote(t.Region), t.Region != "" || all)
	add("instance", yamledit.Quote(t.Instance), t.Instance != "" || all)
	add("team", yamledit.Quote(t.Team), t.Team != "" || all)
	add("party", yamledit.Quote(t.Party), t.Party != "" || all)
	add("hidden", fmt.Sprint(t.Hidden), t.Hidden || all)
	add("enter", geom.FormatMetres(t.EnterCm), t.EnterCm > 0)
	add("leave", geom.FormatMetres(t.LeaveCm), t.LeaveCm > 0)
	add("shape", WriteShape(t.Shape), t.Shape.Kind != geom.NoShape || all)
	return strings.Join(keys, ", ")
}

// WriteShape writes a shape, or "none".
func WriteShape(s geom.Shape) string {
	switch m := geom.FormatMetres; s.Kind {
	case geom.Capsule:
		return fmt.Sprintf("{kind: capsule, radius: %s, height: %s}", m(s.RadiusCm), m(s.HeightCm))
	case geom.Sphere:
		return fmt.Sprintf("{kind: sphere, radius: %s}", m(s.RadiusCm))
	case geom.Cube:
		return fmt.Sprintf("{kind: cube, size: [%s, %s, %s], yaw: %v}", m(s.SizeCm[0]), m(s.SizeCm[1]), m(s.SizeCm[2]), s.YawDeg)
	default:
		return "none"
	}
}
