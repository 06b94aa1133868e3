package scenario

import (
	"time"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textio"
	"aoiviz/internal/yamlx"
)

// Map is a picture that is drawn under the scene.
type Map struct {
	Image   string
	Place   textio.Place // where the image is named
	At      geom.Point   // its centre
	WidthCm int32
}

func (s *step) cueVerbs() yamlx.Fields {
	cue := func(set func(*document.Cue, yamlx.Value)) func(yamlx.Value) {
		return func(v yamlx.Value) {
			s.Cues = append(s.Cues, document.Cue{Tick: world.Tick(s.tick)})
			set(&s.Cues[len(s.Cues)-1], v)
		}
	}
	return yamlx.Fields{
		"caption": cue(func(c *document.Cue, v yamlx.Value) { c.Caption = new(v.Text()) }),
		"camera":  cue(func(c *document.Cue, v yamlx.Value) { c.Camera = s.camera(v) }),
		"slow":    cue(func(c *document.Cue, v yamlx.Value) { c.Slow = between(v, 1.0/16, 100, "a factor from 0.0625 to 100") }),
		"hold": cue(func(c *document.Cue, v yamlx.Value) {
			c.Hold = time.Duration(between(v, 0, 600, "seconds, up to 600") * float64(time.Second))
		}),
		"view": cue(func(c *document.Cue, v yamlx.Value) {
			if c.View = document.CueView(v.Text()); c.View != document.TruthView && c.View != document.ClientView && c.View != document.SolverView && c.View != document.InsideView {
				v.Want("truth, client, solver or inside")
			}
		}),
		"select": cue(func(c *document.Cue, v yamlx.Value) {
			ids := []yamlx.Value{v}
			if v.IsList() {
				ids = tuple(v, "an id, or [observer, subject]", 1, 2)
			}
			for _, id := range ids {
				c.Select = append(c.Select, s.id(id))
			}
		}),
	}
}

func between(v yamlx.Value, minimum, maximum float64, expected string) float64 {
	if n := v.Number(); n < minimum || n > maximum {
		v.Want(expected)
	}
	return v.Number()
}

// camera reads a position, an id to follow, "fit", or a mapping with the keys at, follow, width and over.
func (p *parser) camera(v yamlx.Value) *document.CameraCue {
	s := &document.CameraCue{}
	at := func(v yamlx.Value) { s.At = new(position(v)) }
	switch {
	case v.IsList():
		at(v)
	case v.IsMap():
		v.Read(yamlx.Fields{
			"at": at, "follow": func(v yamlx.Value) { s.Follow = p.id(v) },
			"width": func(v yamlx.Value) { s.WidthCm = length(v) }, "over": func(v yamlx.Value) { s.Over = v.Int(0, 1_000_000) },
		})
	case v.Text() != "fit" || p.known("fit"):
		s.Follow = p.id(v)
	}
	return s
}

func (p *parser) readMap(v yamlx.Value) {
	const defaultWidthCm = 10000
	p.Map = &Map{WidthCm: defaultWidthCm}
	v.Read(yamlx.Fields{
		"image": func(v yamlx.Value) { p.Map.Image, p.Map.Place = v.Text(), v.Place() }, "at": func(v yamlx.Value) { p.Map.At = position(v) },
		"width": func(v yamlx.Value) { p.Map.WidthCm = length(v) },
	})
	if p.Map.Image == "" {
		v.Fail("a map needs an image")
	}
	p.extendBounds(geom.Around(p.Map.At, p.Map.WidthCm/2))
}
