package aoi

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// ErrUnknownID is wrapped by the error for an id that is not in the Space.
var ErrUnknownID = errors.New("aoi: unknown id")

// Space holds entities, and knows which of them each player sees. Create it with [New].
//
// Changes may come in any order, and take effect together at the next Tick. A method that
// returns an error has changed nothing. The caller may keep and modify every result. Memory
// depends on the greatest number of entities at one time, and not on how many ids have been used.
//
// Only one goroutine may use a Space at a time. A Space does not need to be closed.
type Space[ID comparable] struct {
	rules   interest.Config
	world   world.World
	ranges  *ranges.System
	tracker *interest.Tracker

	slots   map[ID]world.Slot
	names   map[string]world.Slot // by the ID of a world.Entity, which is never used twice
	records []record[ID]          // by Slot
	added   uint64                // how many entities have ever been added
	last    world.Slot            // the result of the latest find

	free, removed []world.Slot // a removed Slot is free after the Tick that ends its pairs
	ticks         uint64
	usesLinks     bool           // some entity has had a Parent or Eyes
	linksStale    bool           // the next Tick must call World.Link
	observers     [][]world.Slot // by subject; nil until Observers is first called
}

// record is what a Space keeps for a Slot.
type record[ID comparable] struct {
	id            ID
	addedAt       uint64     // Space.ticks when it was added
	next          world.Slot // the Slot that was last looked up after this Slot
	hasBeenParent bool
}

// Event reports that a subject has entered or left a player's area of interest.
type Event[ID comparable] struct {
	Enter             bool // false for a Leave
	Observer, Subject ID
}

// String returns a text such as "enter hero wolf".
func (e Event[ID]) String() string {
	transition := world.Leave
	if e.Enter {
		transition = world.Enter
	}
	return fmt.Sprintf("%v %v %v", transition, e.Observer, e.Subject)
}

// New returns an empty Space.
func New[ID comparable](config Config) (*Space[ID], error) {
	rules, err := config.rules()
	if err != nil {
		return nil, err
	}
	grid := ranges.DefaultConfig()
	grid.Workers, grid.CellCm = 1, rules.LeaveCm/3+1 // a range of three cells then just covers the leave radius
	return &Space[ID]{
		rules: rules, ranges: ranges.NewSystem(grid, rules.LeaveCm, 1), tracker: interest.NewTracker(rules),
		slots: map[ID]world.Slot{}, names: map[string]world.Slot{},
	}, nil
}

// Set adds an entity, or moves an existing entity and replaces all its properties.
func (s *Space[ID]) Set(id ID, at Point, e Entity[ID]) error {
	pos, err := at.cm()
	if err != nil {
		return err
	}
	standing, shape, err := s.convert(&e)
	if err != nil {
		return err
	}
	slot, exists := s.slots[id]
	if !exists {
		slot = world.Nobody
	}
	if err := s.checkParent(slot, standing.Parent); err != nil {
		return err
	}
	if !exists {
		slot = s.add(id)
	}
	body, entity := &s.world.Bodies[slot], &s.world.Entities[slot]
	if body.Pos = pos; !exists || body.Player != e.Player || entity.Shape != shape || entity.Standing != standing {
		s.setProperties(slot, e.Player, shape, standing)
	}
	return nil
}

func (s *Space[ID]) add(id ID) world.Slot {
	slot := world.Slot(len(s.records))
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		s.records = append(s.records, record[ID]{})
	}
	// A cap breaks ties by name, so the name sorts by the id if that is a string, and then by age.
	text, _ := any(id).(string)
	name := fmt.Sprintf("%s\x00%016x", text, s.added)
	s.added++
	s.records[slot] = record[ID]{id: id, addedAt: s.ticks}
	s.slots[id], s.names[name] = slot, slot
	s.world.Spawn(slot, world.Body{}, world.Entity{ID: name})
	return slot
}

func (s *Space[ID]) setProperties(slot world.Slot, player bool, shape geom.Shape, standing world.Standing) {
	s.world.SetShape(slot, shape) // this also sets Revised
	s.world.Entities[slot].Standing = standing
	body := &s.world.Bodies[slot]
	body.Player, body.Region, body.ReachCm = player, regionOf(standing.Instance), 0
	if _, leaveCm := s.rules.Radii(&standing); leaveCm != s.rules.LeaveCm {
		body.ReachCm = leaveCm
	}
	if parent, alive := s.lookup(standing.Parent); alive {
		s.records[parent].hasBeenParent = true
	}
	s.usesLinks = s.usesLinks || standing.Parent != "" || standing.Eyes != world.IDList{}
	s.linksStale = true
}

// regionOf gives each instance a grid of its own, so that an entity is not a candidate in other
// instances. A collision only costs time, because the interest stage also compares the names.
func regionOf(instance string) world.Region {
	hash := fnv.New32a()
	hash.Write([]byte(instance))
	return world.Region(hash.Sum32() >> 1)
}

// Move changes an entity's position.
func (s *Space[ID]) Move(id ID, to Point) error {
	_, err := s.move(id, to)
	return err
}

// Teleport is like Move, but the entity's pairs have no hysteresis at the next Tick.
// So a subject that is now between the enter and leave radii leaves.
func (s *Space[ID]) Teleport(id ID, to Point) error {
	body, err := s.move(id, to)
	if err == nil {
		body.Teleported = true
	}
	return err
}

func (s *Space[ID]) move(id ID, to Point) (*world.Body, error) {
	slot, err := s.find(id)
	if err != nil {
		return nil, err
	}
	pos, err := to.cm()
	if err != nil {
		return nil, err
	}
	body := &s.world.Bodies[slot]
	body.Pos = pos
	return body, nil
}

// Remove removes an entity. The next Tick has a Leave for each of its pairs, on both sides.
// If the id is added again, even before that Tick, it is a new entity, which enters again.
func (s *Space[ID]) Remove(id ID) error {
	slot, err := s.find(id)
	if err != nil {
		return err
	}
	delete(s.slots, id)
	delete(s.names, s.world.Entities[slot].ID)
	s.world.Bodies[slot].Alive, s.linksStale = false, true
	s.world.Attacks = slices.DeleteFunc(s.world.Attacks, func(a world.Attack) bool { return a.Attacker == slot || a.Target == slot })
	if s.isNew(slot) {
		s.release(slot)
	} else {
		s.removed = append(s.removed, slot)
	}
	return nil
}

func (s *Space[ID]) release(slot world.Slot) {
	s.records[slot], s.free = record[ID]{}, append(s.free, slot)
}

// Hit puts two entities in combat with each other. It matters only to fields of the Combat audience.
func (s *Space[ID]) Hit(attacker, target ID) error {
	pair, err := s.findPair(attacker, target)
	if err == nil {
		s.world.Attacks = append(s.world.Attacks, world.Attack{Attacker: pair.Observer, Target: pair.Subject, Landed: true})
	}
	return err
}

// Wall is a line on the ground that blocks sight in every instance. It is infinitely tall.
type Wall struct{ From, To Point }

// SetWalls replaces all the walls. To open a door, call it again without that wall. The next
// Tick is fastest if the other walls keep their places in the list.
func (s *Space[ID]) SetWalls(walls []Wall) error {
	obstacles := make([]world.Obstacle, len(walls))
	for i, wall := range walls {
		from, errFrom := wall.From.cm()
		to, errTo := wall.To.cm()
		if err := errors.Join(errFrom, errTo); err != nil {
			return fmt.Errorf("%w (wall %d)", err, i)
		}
		obstacles[i] = world.Obstacle{Kind: world.Wall, From: from, To: to}
	}
	s.world.Obstacles = obstacles
	return nil
}

// Tick applies the changes since the last Tick, and returns the events: first the Leaves, and then the
// Enters. A parent enters before its children, and leaves after them. The same calls always give the same events.
func (s *Space[ID]) Tick() []Event[ID] {
	if s.usesLinks && s.linksStale {
		s.world.Link(s.lookup)
	}
	s.ranges.Tick(&s.world, ranges.Control{})
	changes := s.tracker.Follow(&s.world, s.ranges)
	events := make([]Event[ID], len(changes))
	for i, e := range changes {
		events[i] = Event[ID]{Enter: e.Transition == world.Enter, Observer: s.records[e.Observer].id, Subject: s.records[e.Subject].id}
	}
	s.updateObservers(changes)
	for _, slot := range s.removed {
		s.release(slot)
	}
	s.removed, s.linksStale = s.removed[:0], false
	s.ticks++
	s.world.BeginTick()
	return events
}

// find returns the Slot of an id. A server usually moves its entities in the same order on every
// tick. So find first tries the Slot that came next last time, which is much cheaper than the map.
func (s *Space[ID]) find(id ID) (world.Slot, error) {
	if len(s.records) > 0 {
		if guess := s.records[s.last].next; s.records[guess].id == id && s.world.Bodies[guess].Alive {
			s.last = guess
			return guess, nil
		}
	}
	slot, ok := s.slots[id]
	if !ok {
		return world.Nobody, fmt.Errorf("%w: %v", ErrUnknownID, id)
	}
	s.records[s.last].next, s.last = slot, slot
	return slot, nil
}

func (s *Space[ID]) findPair(observer, subject ID) (pair world.Pair, err error) {
	if pair.Observer, err = s.find(observer); err == nil {
		pair.Subject, err = s.find(subject)
	}
	return pair, err
}

func (s *Space[ID]) lookup(name string) (world.Slot, bool) {
	slot, ok := s.names[name]
	return slot, ok
}

// isNew reports whether an entity was added after the last Tick.
func (s *Space[ID]) isNew(slot world.Slot) bool { return s.records[slot].addedAt == s.ticks }
