// Package scenario reads the YAML files that stage a scene: who is there, what
// they do, and who must see whom.
package scenario

import (
	"cmp"
	"io"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamlx"
)

// Scenario is a parsed file. It does not change, and is safe to share.
type Scenario struct {
	Title, About   string
	Settings       settings.Settings
	Expectations   []document.Expectation // by tick
	Cues           []document.Cue         // likewise
	Map            *Map
	Bounds         geom.Rect // holds every position and area that the file names
	HasPlayer      bool
	OpensAtFinding bool // the window starts paused, at the step that caused the first

	commands map[int][]engine.Command // by tick
}

// Len returns [document.Unbounded], because a scenario can be played on for ever.
func (s *Scenario) Len() int { return document.Unbounded }

// Err returns nil, because a scenario is read whole.
func (s *Scenario) Err() error { return nil }

// Tick returns the number of a step: a scenario runs every tick from 0.
func (s *Scenario) Tick(step int) world.Tick { return world.Tick(step) }

// Commands returns a step's commands, which the caller must not change.
func (s *Scenario) Commands(step int) []engine.Command { return s.commands[step] }

// parser builds a Scenario, and follows who is alive as its script goes by.
type parser struct {
	*Scenario
	tick          int
	alive         map[string]*engine.Traits // a crowd shares them, so they are replaced and never changed
	known         map[string]bool           // every id that ever spawns
	owners        []yamlx.Value             // to check once every id is known
	doors, blocks map[string]bool
	own           []settings.Assignment
	level         *mesh.Level
	schema        world.Schema // as the file has it
	bounded       bool
	dragged       int // ticks, in all
}

// Resolve turns a file's own settings into those that it will run under, with the level loaded.
type Resolve func(own []settings.Assignment) (settings.Settings, error)

// Parse reads a scenario. File is for messages.
func Parse(file string, r io.Reader, resolve Resolve) (*Scenario, error) {
	root, err := yamlx.Parse(file, r)
	if err != nil {
		return nil, err
	}
	p := parser{
		Scenario: &Scenario{commands: map[int][]engine.Command{}},
		alive:    map[string]*engine.Traits{}, known: map[string]bool{}, doors: map[string]bool{}, blocks: map[string]bool{},
	}
	var sections sections
	if settings.Read(root, &p.own, p.fields(&sections)); root.Err() != nil {
		return nil, root.Err()
	}
	if p.Settings, err = resolve(p.own); err != nil {
		return nil, err
	}
	own, _ := settings.Default().With(p.own...) // the overrides may be what mends them
	p.schema = own.Engine.Interest.Fields
	if p.level = p.Settings.Engine.Mesh.Level(p.Settings.Engine.Solver.SlopeDeg); p.level != nil {
		p.include(geom.Rect{Min: p.level.Bounds.Min.Point(), Max: p.level.Bounds.Max.Point()})
	}

	// Whatever order the file has them in, each needs the ones before.
	each(sections.walls, p.wall)
	each(sections.area, p.battleArea)
	each(sections.blocks, p.block)
	each(sections.entities, p.spawn)
	p.crowds(sections.crowds)
	p.script(sections.script)
	each(p.owners, func(v yamlx.Value) { p.id(v) })
	each(sections.expect, p.expect)
	slices.SortStableFunc(p.Expectations, func(a, b document.Expectation) int { return cmp.Compare(a.Tick, b.Tick) })
	if err := root.Err(); err != nil {
		return nil, err
	}
	return p.Scenario, nil
}

// each stops at the first error.
func each(items []yamlx.Value, read func(yamlx.Value)) {
	for i := 0; i < len(items) && items[i].Err() == nil; i++ {
		read(items[i])
	}
}

type sections struct{ walls, area, blocks, entities, crowds, script, expect []yamlx.Value }

func (p *parser) fields(s *sections) yamlx.Fields {
	return yamlx.Fields{
		"title":    func(v yamlx.Value) { p.Title = v.Text() },
		"about":    func(v yamlx.Value) { p.About = v.Text() },
		"open_at":  p.openAt,
		"map":      p.backdrop,
		"walls":    func(v yamlx.Value) { s.walls = v.List() },
		"area":     func(v yamlx.Value) { s.area = append(s.area, v) },
		"blocks":   func(v yamlx.Value) { s.blocks = v.List() },
		"entities": func(v yamlx.Value) { s.entities = v.List() },
		"crowds":   func(v yamlx.Value) { s.crowds = v.List() },
		"script":   func(v yamlx.Value) { s.script = v.List() },
		"expect":   func(v yamlx.Value) { s.expect = v.List() },
	}
}

func (p *parser) openAt(v yamlx.Value) {
	if p.OpensAtFinding = v.Text() == "finding"; !p.OpensAtFinding && v.Text() != "start" {
		v.Want("start or finding")
	}
}

// IsKey reports whether name may stand at the top of a scenario.
func IsKey(name string) bool {
	p := parser{Scenario: &Scenario{}}
	return p.fields(nil)[name] != nil || settings.IsKey(name)
}

func (p *parser) emit(c ...engine.Command) { p.commands[p.tick] = append(p.commands[p.tick], c...) }

func (p *parser) include(r geom.Rect) {
	if p.bounded {
		r = r.Union(p.Bounds)
	}
	p.Bounds, p.bounded = r, true
}
