package replays

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/solver"
	"aoiviz/internal/memlimit"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/level"
)

// runSettings returns the settings that the assignments give, with this process's memory limit.
func runSettings(assignments []settings.Assignment) (settings.Settings, error) {
	s := settings.Default()
	s.Engine.MemoryBytes = memlimit.Room()
	return s.With(assignments...)
}

// resolve is runSettings, and also loads the level that the settings name.
func (o *loader) resolve(assignments []settings.Assignment) (settings.Settings, error) {
	s, err := runSettings(assignments)
	if err != nil || s.Level.File == "" {
		return s, err
	}
	name, from := s.Level.File, s.Level.From
	open := openBundledFile
	if !o.origin.bundled || from.File != o.doc.Name {
		if open = openRegular; from.Line > 0 {
			name = resolvePath(from.File, name)
		}
		o.origin.levelPath, o.doc.Inputs = name, append(o.doc.Inputs, name)
	}
	file, err := open(name)
	if err != nil {
		return s, from.Errorf("%s: %s: %w", s.Level.Key, name, cmp.Or(errors.Unwrap(err), err))
	}
	defer file.Close()
	text, err := o.Encoding.NewText(file)
	if err != nil {
		return s, textio.Place{File: name}.Errorf("%w", err)
	}
	defer text.Close()
	return s, o.loadLevel(&s, name, text)
}

// loadLevel reads a level of any format into s.
func (o *loader) loadLevel(s *settings.Settings, name string, text *textio.Text) error {
	format, _, _ := detectLevel(name, text.Head())
	loaded, err := format.read(name, text, level.Options{
		YUp: s.Level.Up == settings.UpY, Scale: s.Level.Scale, Solid: s.Level.Solid, Open: openRegular, ReadPicture: readPicture,
	})
	if err != nil {
		return err
	}
	d := o.doc
	s.Engine.Mesh, d.Tiles, o.origin.tiles = loaded.Mesh, loaded.Tiles, loaded.Tiles
	d.Notes, d.Inputs = append(d.Notes, loaded.Notes...), append(d.Inputs, loaded.Inputs...)
	if len(s.Level.Solid) > 0 && !format.hasLayers {
		d.Notes = append(d.Notes, fmt.Sprintf("%s: %s is ignored, because only a Tiled map has layers", name, settings.LevelSolid))
	}
	return nil
}

// readLevel makes a scenario from a level's file, with one player standing on the level's floor.
func (o *loader) readLevel(text *textio.Text) error {
	d := o.doc
	s, err := runSettings(o.Overrides)
	if err != nil {
		return err
	}
	if err := o.loadLevel(&s, d.Name, text); err != nil {
		return err
	}
	s.Level.File, o.origin.levelPath = d.Name, d.Name

	shape := "{kind: capsule}"
	at, found := findSpawnPoint(s.Engine.Mesh, s.Engine.Solver)
	if !found {
		shape = "none"
		d.Notes = append(d.Notes, fmt.Sprintf("%s: no floor has room for a player, so the player is a point with no shape; if z is up or the unit is not the metre, set %s or %s",
			d.Name, settings.LevelUp, settings.LevelScale))
	}
	scene := fmt.Sprintf("about: %s. Shift-drag the player to make it walk, and press S to see the solver's jobs.\n"+
		"\nentities:\n  - {id: player, player: true, at: [%s, %s, %s], shape: %s}\n", textfmt.Count(len(s.Engine.Mesh.Faces), "triangle"),
		geom.FormatMetres(at.X), geom.FormatMetres(at.Y), geom.FormatMetres(at.Z), shape)
	o.origin.inputs = d.Inputs
	return readScenario(d, &o.origin, strings.NewReader(scene), func([]settings.Assignment) (settings.Settings, error) { return s, nil })
}

// findSpawnPoint finds a place where a person-sized capsule fits. It tries the centres
// of the largest floor triangles, nearest to the middle of the level first. At each
// centre it takes the lowest storey, which is the least likely to be a roof.
//
// In a narrow corridor, a triangle's centre is too close to a wall. So it next tries the
// middle of each triangle's longest edge, which is the middle of the corridor.
func findSpawnPoint(m *mesh.Mesh, config solver.Config) (geom.Point, bool) {
	const maxCandidates = 200
	type candidate struct {
		at   geom.Vec
		area float64
		face int32
	}
	index, candidates := m.Level(config.SlopeDeg), []candidate{}
	index.Walk(mesh.Floor, func(*geom.Box) bool { return true }, func(_ *geom.Box, faces []int32) bool {
		for _, face := range faces {
			t := m.Triangle(face)
			candidates = append(candidates, candidate{t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3), t.Normal().Len(), face})
		}
		return true
	})
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.area, a.area) })
	candidates = candidates[:min(len(candidates), maxCandidates)]
	middle := index.Bounds.Centre()
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Compare(a.at.Sub(middle).Flat().Len(), b.at.Sub(middle).Flat().Len())
	})

	for _, c := range candidates {
		candidates = append(candidates, candidate{at: middleOfLongestEdge(m.Triangle(c.face))})
	}

	person := geom.Shape{Kind: geom.Capsule, RadiusCm: 40, HeightCm: 180}
	for _, s := range candidates {
		s.at = s.at.Point().Vec()
		for _, z := range index.Storeys(s.at.X, s.at.Y, float64(person.HeightCm)) {
			s.at.Z = z
			if at, fits := solver.Stand(m, config, person, solver.Traversals{}, s.at.Point()); fits {
				return at, true
			}
		}
	}
	return middle.Point(), false
}

func middleOfLongestEdge(t geom.Triangle) (middle geom.Vec) {
	longest := -1.0
	for i, a := range t {
		if b := t[(i+1)%3]; b.Sub(a).Len() > longest {
			longest, middle = b.Sub(a).Len(), a.Add(b).Scale(0.5)
		}
	}
	return middle
}
