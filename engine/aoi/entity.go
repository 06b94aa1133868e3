package aoi

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

// Entity holds everything about an entity other than its position. The zero Entity is a
// point that players can see, and that sees nothing.
//
// Owner, Parent and Eyes must name entities that are in the Space. Removing an entity ends
// every such link to it, and adding its id again does not restore those links.
type Entity[ID comparable] struct {
	Player      bool   // it sees other entities
	Instance    string // nothing is seen across instances, such as two maps or two copies of a dungeon
	Team, Party string // "" means none

	// These apply to the entity as a subject.
	Radius     float64 // distance is measured to its edge
	Height     float64 // from its position up; it is at least twice the Radius
	Hidden     bool    // only its team and its party see it
	SeenWithin float64 // if set, it replaces each player's enter radius, whether it is longer or shorter
	Always     Always  // the players that see it at any distance, and through walls
	Owner      *ID     // the player meant by AlwaysOwner, and by the Owner audience
	Parent     *ID     // if set, the entity is seen exactly when its parent is seen or is the player, unless Instance or Hidden forbids it

	// These apply to the entity as a player. Enter and Leave also apply to it as a player's eye.
	Enter, Leave float64 // if set, they replace the radii of the Config
	Cap          int     // if set, it replaces Config.Cap
	XRay         bool    // it sees through walls
	Eyes         []ID    // up to 64 other entities that it also sees from, such as a camera or a ward
}

// Always says which players see a subject at any distance. The zero Always means none.
type Always = world.Always

// The values of Always.
const (
	AlwaysAll   = world.AlwaysAll
	AlwaysTeam  = world.AlwaysTeam
	AlwaysParty = world.AlwaysParty
	AlwaysOwner = world.AlwaysOwner
)

// convert checks an Entity, and returns it in the types of the World.
func (s *Space[ID]) convert(e *Entity[ID]) (world.Standing, geom.Shape, error) {
	var lengths lengthConverter
	var linkErr error
	nameOf := func(id *ID) string {
		if id == nil {
			return ""
		}
		slot, err := s.find(*id)
		if err != nil {
			linkErr = cmp.Or(linkErr, err)
			return ""
		}
		return s.world.Entities[slot].ID
	}
	eyes := make([]string, len(e.Eyes))
	for i := range e.Eyes {
		eyes[i] = nameOf(&e.Eyes[i])
	}
	standing := world.Standing{
		Instance: e.Instance, Team: e.Team, Party: e.Party, Hidden: e.Hidden, Always: e.Always, XRay: e.XRay,
		Owner: nameOf(e.Owner), Parent: nameOf(e.Parent), Eyes: world.NewIDList(eyes...), Cap: int32(min(e.Cap, math.MaxInt32)),
		EnterCm: lengths.cm("Entity.Enter", e.Enter), LeaveCm: lengths.cm("Entity.Leave", e.Leave),
		SeenWithinCm: lengths.cm("Entity.SeenWithin", e.SeenWithin),
	}
	var shape geom.Shape
	if radiusCm, heightCm := lengths.cm("Entity.Radius", e.Radius), lengths.cm("Entity.Height", e.Height); heightCm > 2*radiusCm {
		shape = geom.Shape{Kind: geom.Capsule, RadiusCm: radiusCm, HeightCm: heightCm}
	} else if radiusCm > 0 {
		shape = geom.Shape{Kind: geom.Sphere, RadiusCm: radiusCm}
	}
	return standing, shape, cmp.Or(lengths.err, linkErr, e.check())
}

func (e *Entity[ID]) check() error {
	switch {
	case e.Leave != 0 && e.Leave < e.Enter:
		return errors.New("aoi: Entity.Leave must not be below Entity.Enter")
	case e.Cap < 0:
		return errors.New("aoi: Entity.Cap must not be negative")
	case e.Always > AlwaysOwner:
		return errors.New("aoi: Entity.Always is not one of its constants")
	case len(e.Eyes) > world.MaxEyes:
		return fmt.Errorf("aoi: Entity.Eyes has more than %d ids", world.MaxEyes)
	}
	return nil
}

// checkParent returns an error if giving an entity a parent would make a cycle, or too
// long a chain. The entity is Nobody if it is new.
func (s *Space[ID]) checkParent(entity world.Slot, parent string) error {
	if parent == "" || entity != world.Nobody && s.world.Entities[entity].Parent == parent {
		return nil
	}
	// ancestors counts the live ancestors from a name upwards, as they would be after the change.
	ancestors := func(name string) (n int) {
		for slot, alive := s.lookup(name); alive && n <= world.MaxParentDepth; slot, alive = s.lookup(name) {
			if n, name = n+1, s.world.Entities[slot].Parent; slot == entity {
				name = parent
			}
		}
		return n
	}
	deepest := ancestors(parent)
	if entity != world.Nobody && s.records[entity].hasBeenParent {
		for i := range s.world.Entities {
			if s.world.Bodies[i].Alive {
				deepest = max(deepest, ancestors(s.world.Entities[i].Parent))
			}
		}
	}
	if deepest > world.MaxParentDepth {
		return fmt.Errorf("aoi: Entity.Parent would make a cycle, or a chain of more than %d parents", world.MaxParentDepth)
	}
	return nil
}
