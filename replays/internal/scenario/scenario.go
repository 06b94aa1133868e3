// Package scenario reads and writes scenario files, and gives their JSON Schema.
// A scenario is a YAML file that lists entities, what they do on each tick, and
// which entities each player is expected to see.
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
	"aoiviz/internal/props"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamlx"
)

// Scenario is a parsed file. It does not change, and is safe to share.
type Scenario struct {
	Title, About   string
	Settings       settings.Settings
	Expectations   []document.Expectation // sorted by tick
	Cues           []document.Cue         // sorted by tick
	Map            *Map
	Bounds         geom.Rect // holds every position and area that the file names
	Warnings       []string  // about keys that probably do not do what was meant
	HasPlayer      bool
	OpensAtFinding bool // the window starts paused, at the step that caused the first finding

	commands map[int][]engine.Command // by tick
	cache    entityCache              // empty unless the Scenario is a revision of another
}

// Len returns [document.Unbounded], because a scenario can be played past its last tick.
func (s *Scenario) Len() int { return document.Unbounded }

// Err returns nil, because a scenario is read completely when it is opened.
func (s *Scenario) Err() error { return nil }

// Tick returns the tick number of a step. A scenario runs every tick from 0.
func (s *Scenario) Tick(step int) world.Tick { return world.Tick(step) }

// Commands returns a step's commands, which the caller must not change.
func (s *Scenario) Commands(step int) []engine.Command { return s.commands[step] }

// parser builds a Scenario, and tracks which entities are alive on each tick of the script.
type parser struct {
	*Scenario
	tick          int
	entities      map[string]*engine.Traits // of every id that has spawned, or nil if it has despawned; a crowd's members share one Traits, so never modify it
	alive         int
	references    []yamlx.Value // ids in properties such as owner, checked when every id is known
	doors, blocks map[string]bool
	assignments   []settings.Assignment
	level         *mesh.Level
	schema        world.Schema // the file's own fields, without overrides
	properties    []props.Property
	readEntity    func(yamlx.Value) entity
	cached        map[yamlx.NodeID]*spawned // from the previous reading
	namesOthers   bool                      // the entity being read names another, so it depends on more than its own node
	relevancy     relevancy
	hasBounds     bool
	draggedTicks  int // the total over all drag steps
}

// Resolve turns a file's own settings into the settings that it will run under, and loads the level.
type Resolve func(assignments []settings.Assignment) (settings.Settings, error)

// Parse reads a scenario. The name file is used only in error messages.
func Parse(file string, r io.Reader, resolve Resolve) (*Scenario, error) {
	root, err := yamlx.Parse(file, r)
	if err != nil {
		return nil, err
	}
	return Read(root, resolve, nil)
}

// Read is Parse for YAML that has already been parsed. If previous is not nil, it is the Scenario
// before an edit, and the entities whose nodes are the same are not read again.
func Read(root yamlx.Value, resolve Resolve, previous *Scenario) (_ *Scenario, err error) {
	p := parser{
		Scenario: &Scenario{commands: map[int][]engine.Command{}}, properties: props.All(),
		doors: map[string]bool{}, blocks: map[string]bool{},
		relevancy: relevancy{children: map[string]map[string]bool{}, observers: map[string]bool{}},
	}
	var sections sections
	if settings.Read(root, &p.assignments, p.fields(&sections)); root.Err() != nil {
		return nil, root.Err()
	}
	if p.Settings, err = resolve(p.assignments); err != nil {
		return nil, err
	}
	fromFile, _ := settings.Default().With(p.assignments...) // these may be valid only together with the overrides
	p.schema = fromFile.Engine.Interest.Fields
	p.readEntity = p.entityReader()
	p.entities = make(map[string]*engine.Traits, len(sections.entities))
	if p.level = p.Settings.Engine.Mesh.Level(p.Settings.Engine.Solver.SlopeDeg); p.level != nil {
		p.extendBounds(geom.Rect{Min: p.level.Bounds.Min.Point(), Max: p.level.Bounds.Max.Point()})
	}
	if previous != nil {
		p.useCache(previous.cache)
	}

	// Each section depends on the sections before it, so the file's order is ignored.
	each(sections.walls, p.wall)
	each(sections.area, p.battleArea)
	each(sections.blocks, p.block)
	each(sections.entities, p.spawn)
	p.crowds(sections.crowds)
	p.script(sections.script)
	each(p.references, func(v yamlx.Value) { p.requireKnown(v, v.Text()) })
	each(sections.expect, p.expect)
	slices.SortStableFunc(p.Expectations, func(a, b document.Expectation) int { return cmp.Compare(a.Tick, b.Tick) })
	if err := root.Err(); err != nil {
		return nil, err
	}
	p.Warnings = append(p.Warnings, p.relevancyWarnings()...)
	return p.Scenario, nil
}

// each reads the items in order, and stops at the first error.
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
		"map":      p.readMap,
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

// IsKey reports whether name is a top-level key of a scenario.
func IsKey(name string) bool {
	p := parser{Scenario: &Scenario{}}
	return p.fields(nil)[name] != nil || settings.IsKey(name)
}

func (p *parser) emit(c ...engine.Command) { p.commands[p.tick] = append(p.commands[p.tick], c...) }

func (p *parser) extendBounds(r geom.Rect) {
	if p.hasBounds {
		r = r.Union(p.Bounds)
	}
	p.Bounds, p.hasBounds = r, true
}
