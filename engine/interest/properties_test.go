package interest

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// entityFields returns the fields of world.Entity, with those of Standing in place of Standing itself.
func entityFields() []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[world.Entity]()), func(f reflect.StructField) bool { return f.Name == "Standing" })
}

// setNonZero gives a value of any type some value other than its zero value.
func setNonZero(t *testing.T, v reflect.Value) {
	t.Helper()
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(1)
	case v.CanUint():
		v.SetUint(1)
	case v.CanFloat():
		v.SetFloat(1)
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString("x")
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case kind == reflect.Array:
		setNonZero(t, v.Index(0))
	case v.Type() == reflect.TypeFor[geom.Footprint](): // its fields are not exported
		v.Set(reflect.ValueOf(geom.Shape{Kind: geom.Sphere, RadiusCm: 1}.Footprint()))
	case v.Type() == reflect.TypeFor[world.IDList]():
		v.Set(reflect.ValueOf(world.NewIDList("x")))
	case kind == reflect.Struct:
		setNonZero(t, v.Field(0))
	default:
		t.Fatalf("setNonZero needs a case for %v", v.Type())
	}
}

// undeclare removes rows from the table until the test ends, as if their fields had just been added.
func undeclare(t *testing.T, names ...string) {
	declared := maps.Clone(declaredProperties)
	for _, name := range names {
		delete(declared, name)
	}
	entity, standing := entityProperties, standingProperties
	entityProperties, standingProperties = propertiesOf[world.Entity](declared), propertiesOf[world.Standing](declared)
	t.Cleanup(func() { entityProperties, standingProperties = entity, standing })
}

// followed is a World with a Tracker that follows it.
type followed struct {
	world   world.World
	ranges  *ranges.System
	tracker *Tracker
}

func newFollowed(reachCm int32) *followed {
	return &followed{ranges: ranges.NewSystem(ranges.DefaultConfig(), reachCm, 1), tracker: NewTracker(DefaultConfig())}
}

// tick hides the instances from the range layer, so that a subject in another instance still reaches the Tracker.
func (f *followed) tick() {
	oneInstance := f.world.Clone()
	for s := range oneInstance.Entities {
		oneInstance.Entities[s].Instance = ""
	}
	f.ranges.Tick(&oneInstance, ranges.Control{})
	f.tracker.Follow(&f.world, f.ranges)
	f.world.BeginTick()
}

// checkReaction sets one field of a subject and then clears it. The subject must be dirty
// on both of those ticks, and must have the wanted flags while the field is set.
func checkReaction(t *testing.T, field reflect.StructField, want entityFlags) {
	const subject = 1
	f := newFollowed(DefaultConfig().LeaveCm)
	f.world.Spawn(0, world.Body{Player: true}, world.Entity{})
	f.world.Spawn(subject, world.Body{Pos: geom.Point{X: 1000}}, world.Entity{})
	f.tick()
	check := func(when string, want entityFlags) {
		t.Helper()
		f.tick()
		if got := f.tracker.changes.entities[subject].Flags &^ (alive | changed | irregular | ownRange | mayBypass | bypassesForAll); got != want {
			t.Errorf("%s: flags = %b, want %b", when, got, want)
		}
		if evaluated := f.tracker.Work().Checked > 0; evaluated != (want&(dirty|checkEveryTick) != 0) {
			t.Errorf("%s: the pair was evaluated: %v", when, evaluated)
		}
	}
	value := reflect.ValueOf(&f.world.Entities[subject]).Elem().FieldByIndex(field.Index)
	setNonZero(t, value)
	f.world.Bodies[subject].Revised = true
	check("when set", want|dirty)
	check("a tick after it is set", want)

	value.SetZero()
	f.world.Bodies[subject].Revised = true
	check("when cleared", dirty)
	check("a tick after it is cleared", 0)
}

func TestEveryEntityFieldReachesTheTracker(t *testing.T) {
	for _, field := range entityFields() {
		if flags, declared := declaredProperties[field.Name]; declared {
			t.Run(field.Name+" declared", func(t *testing.T) { checkReaction(t, field, flags) })
		}
		t.Run(field.Name+" undeclared", func(t *testing.T) {
			undeclare(t, field.Name)
			checkReaction(t, field, needsStages|checkEveryTick)
		})
	}
}

func TestEveryDeclaredPropertyIsAField(t *testing.T) {
	for name := range declaredProperties {
		if !slices.ContainsFunc(entityFields(), func(f reflect.StructField) bool { return f.Name == name }) {
			t.Errorf("world.Entity has no field %s", name)
		}
	}
}

// A field whose row allows the distance-only shortcut must not change what the stages decide.
// Each such field is set on the observer, on the subject and on both, at several distances.
func TestTheShortcutAgreesWithTheStagesForEveryField(t *testing.T) {
	subjectOnly := func(world.Slot) []world.Slot { return []world.Slot{1} }
	for _, field := range entityFields() {
		for _, slots := range [][]world.Slot{{0}, {1}, {0, 1}} {
			var w world.World
			w.Spawn(0, world.Body{Player: true}, world.Entity{})
			w.Spawn(1, world.Body{}, world.Entity{})
			for _, s := range slots {
				setNonZero(t, reflect.ValueOf(&w.Entities[s]).Elem().FieldByIndex(field.Index))
			}
			for _, xCm := range []int32{0, 1000, 5200, 7000} {
				w.Bodies[1].Pos.X = xCm
				tracker := NewTracker(DefaultConfig())
				tracker.Update(&w, subjectOnly)
				var got visibility
				if fields := tracker.Fields(0); len(fields) > 0 {
					got = visibility{true, fields[0]}
				}
				stages := tracker.newEvaluator(&w, 0)
				if want := stages.runStages(1, visibility{}); got != want {
					t.Errorf("%s on slots %v, at %d cm: %+v, but the stages give %+v", field.Name, slots, xCm, got, want)
				}
			}
		}
	}
}

// This test imitates a new rule that the shortcuts know nothing about. Entities with Importance
// change their extent and their radii at random, without Revised, so their pairs change visibility
// at any distance and while nothing moves. Follow must still agree with Update.
func TestAnUndeclaredRuleIsAppliedAtAnyDistance(t *testing.T) {
	undeclare(t, "Importance")
	const entities, withRule, ticks = 200, 6, 150
	rng := rand.New(rand.NewPCG(1, 2))
	randomPoint := func() geom.Point { return geom.Point{X: rng.Int32N(40000), Y: rng.Int32N(40000)} }
	f, reference := newFollowed(12000), NewTracker(DefaultConfig())
	w := &f.world
	for s := range world.Slot(entities) {
		w.Spawn(s, world.Body{Player: s%2 == 0, Pos: randomPoint()}, world.Entity{})
	}
	incrementalTicks := 0
	for tick := range ticks {
		if s := rng.IntN(withRule); tick%5 == 0 {
			w.Entities[s].Importance ^= 1
			w.Bodies[s].Revised = true
		}
		if b := &w.Bodies[rng.IntN(entities)]; tick%3 == 0 {
			b.Pos, b.Teleported = randomPoint(), true
		}
		for s := range w.Bodies {
			if tick%4 > 0 && s%3 > 0 {
				w.Bodies[s].Pos.X += int32(s%5-2) * 20
			}
		}
		f.ranges.Tick(w, ranges.Control{})
		// The range layer never sees the changed extents, so only the moves change the candidates.
		for s := range withRule {
			if w.Entities[s].Importance != 0 {
				w.Bodies[s].ExtentCm, w.Entities[s].EnterCm = rng.Int32N(15000), rng.Int32N(15000)
			}
		}
		if tick == ticks/2 {
			f.tracker = f.tracker.Clone()
		}
		if got, want := f.tracker.Follow(w, f.ranges), reference.Update(w, f.ranges.Candidates); !slices.Equal(got, want) {
			t.Fatalf("tick %d:\n got %v\nwant %v", tick, got, want)
		}
		if c := &f.tracker.changes; !c.rescanAll && c.everyTickCount > 0 {
			incrementalTicks++
		}
		for s := range withRule {
			w.Bodies[s].ExtentCm, w.Entities[s].EnterCm = 0, 0
		}
		w.BeginTick()
	}
	if incrementalTicks < ticks/2 {
		t.Errorf("only %d ticks used the neighbor lists", incrementalTicks)
	}
}
