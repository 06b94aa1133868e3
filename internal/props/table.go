package props

import (
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/solver"
	"aoiviz/engine/world"
)

// MaxInteger bounds the counts, weights and priorities in a scenario.
const MaxInteger = 1_000_000

type traits = engine.Traits

var table = []Property{
	boolean("player", func(t *traits) *bool { return &t.Player },
		"A player has a client. Only players observe other entities.").notInCrowds().logColumn("player", 1),
	worker("worker",
		"The worker that runs its tasks. By default, entities take the workers in turn as they spawn.").logColumn("worker", 4),
	text("region", Text, func(t *traits) *string { return &t.Region },
		"The Region that it is in. Entities in different Regions never see each other.").logColumn("region", 3),
	text("instance", Text, func(t *traits) *string { return &t.Instance },
		"The instance that it is in. Entities in different instances never see each other.").logColumn("instance", 6),
	text("team", Text, func(t *traits) *string { return &t.Team },
		"Members of its team see it even when it is hidden, and receive its team fields.").logColumn("team", 5),
	text("party", Text, func(t *traits) *string { return &t.Party },
		"Members of its party see it even when it is hidden, and receive its party fields.").logColumn("party", 7),
	text("owner", ID, func(t *traits) *string { return &t.Owner },
		"The id of the player that owns it. That player receives its owner fields.").logColumn("owner", 8),
	boolean("hidden", func(t *traits) *bool { return &t.Hidden },
		"A hidden entity is seen only by its team and its party.").logColumn("hidden", 9),
	length("enter", func(t *traits) *int32 { return &t.EnterCm },
		"How far it sees as a player or as a player's eye, in metres. It replaces aoi.enter.").logColumn("enter", 10),
	length("leave", func(t *traits) *int32 { return &t.LeaveCm },
		"Its own leave radius as a player or as a player's eye, in metres. It replaces aoi.leave.").logColumn("leave", 11),
	length("seen_within", func(t *traits) *int32 { return &t.SeenWithinCm },
		"How far away it is seen, in metres. It replaces each player's enter radius, unless it is 0.").allowsZero().yieldsToField().logColumn("seen_within", 12),
	always("always",
		"The players that see it at any distance and through walls: none, all, team, party or owner.").yieldsToField().logColumn("always", 13),
	text("parent", ID, func(t *traits) *string { return &t.Parent },
		"The id of the entity that carries it. It moves with its parent, and is seen when its parent is seen.").yieldsToField().logColumn("parent", 14),
	integer("cap", 0, MaxInteger, func(t *traits) *int32 { return &t.Cap },
		"The most subjects that this player sees, the nearest first. It replaces aoi.cap, unless it is 0.").yieldsToField().logColumn("cap", 15),
	eyes("eyes",
		"The ids of other entities that this player also sees from, such as a camera or a ward.").yieldsToField().logColumn("eyes", 16),
	boolean("xray", func(t *traits) *bool { return &t.XRay },
		"This player sees through walls, doors, blocks and the level.").yieldsToField().logColumn("xray", 17),
	integer("importance", 1, MaxInteger, func(t *traits) *int32 { return &t.Importance },
		"The weight of its updates when a client's budget is too small for them all. Higher goes first."),
	integer("update_every", 1, MaxInteger, func(t *traits) *int32 { return &t.UpdateEveryTicks },
		"The smallest number of ticks between its updates."),
	integer("priority", -MaxInteger, MaxInteger, func(t *traits) *int32 { return &t.Pawn.Priority },
		"When two pawns collide, the pawn with the lower priority is pushed away.").solverOnly(),
	traverse("traverse",
		"The groups or objects of the level that it may walk on. The default is all.").solverOnly(),
	cheats("cheats",
		"The solver stages to switch off for it: no-gravity, no-blocks, no-pawns or no-world.").solverOnly(),
	shape("shape",
		"Its body: a capsule, a cube or a sphere. An entity with no shape is a point, and does not collide.").logColumn("radius", 2),
}

func (p Property) notInCrowds() Property {
	p.NotInCrowds = true
	return p
}

func (p Property) allowsZero() Property {
	p.Min = 0
	return p
}

func (p Property) yieldsToField() Property {
	p.YieldsToField = true
	return p
}

func (p Property) solverOnly() Property {
	p.SolverOnly = true
	return p
}

func (p Property) logColumn(name string, order int) Property {
	p.LogName, p.LogOrder = name, order
	return p
}

// bind gives p a Get and a Set that copy between a field of Traits and a field of Value.
func bind[T comparable](p Property, inTraits func(*traits) *T, inValue func(Value) T, toValue func(T) Value) Property {
	var zero T
	p.Get = func(t *traits) (Value, bool) { return toValue(*inTraits(t)), *inTraits(t) != zero }
	p.Set = func(t *traits, v Value) { *inTraits(t) = inValue(v) }
	return p
}

func boolean(key string, field func(*traits) *bool, help string) Property {
	return bind(Property{Key: key, Help: help, Kind: Bool}, field,
		func(v Value) bool { return v.Bool }, func(b bool) Value { return Value{Bool: b} })
}

func text(key string, kind Kind, field func(*traits) *string, help string) Property {
	return bind(Property{Key: key, Help: help, Kind: kind}, field,
		func(v Value) string { return v.Text }, func(s string) Value { return Value{Text: s} })
}

func integer(key string, least, most int, field func(*traits) *int32, help string) Property {
	return bind(Property{Key: key, Help: help, Kind: Integer, Min: least, Max: most}, field,
		func(v Value) int32 { return v.Int }, func(n int32) Value { return Value{Int: n} })
}

func length(key string, field func(*traits) *int32, help string) Property {
	p := integer(key, 1, geom.LimitCm, field, help)
	p.Kind = Length
	return p
}

func shape(key, help string) Property {
	return bind(Property{Key: key, Help: help, Kind: Shape}, func(t *traits) *geom.Shape { return &t.Shape },
		func(v Value) geom.Shape { return v.Shape }, func(s geom.Shape) Value { return Value{Shape: s} })
}

// worker differs from other integers, because worker 0 is a choice and not the default.
func worker(key, help string) Property {
	return Property{
		Key: key, Help: help, Kind: Integer, Max: ranges.MaxWorkers - 1,
		Get: func(t *traits) (Value, bool) { return Value{Int: t.Worker}, t.Assigned || t.Worker != 0 },
		Set: func(t *traits, v Value) { t.Worker, t.Assigned = v.Int, true },
	}
}

func always(key, help string) Property {
	var names []string
	for a := range world.AlwaysOwner + 1 {
		names = append(names, a.String())
	}
	return bind(Property{Key: key, Help: help, Kind: Enum, Choices: names}, func(t *traits) *world.Always { return &t.Always },
		func(v Value) world.Always { return world.Always(max(slices.Index(names, v.Text), 0)) },
		func(a world.Always) Value { return Value{Text: a.String()} })
}

func eyes(key, help string) Property {
	return bind(Property{Key: key, Help: help, Kind: ID, List: true}, func(t *traits) *world.IDList { return &t.Eyes },
		func(v Value) world.IDList { return world.NewIDList(v.List...) },
		func(ids world.IDList) Value { return Value{List: slices.Collect(ids.Each)} })
}

func traverse(key, help string) Property {
	return Property{
		Key: key, Help: help, Kind: Area, List: true,
		Get: func(t *traits) (Value, bool) {
			names := t.Pawn.Traverse.Names()
			return Value{List: names}, names != nil
		},
		Set: func(t *traits, v Value) {
			if t.Pawn.Traverse = (solver.Traversals{}); v.List != nil {
				t.Pawn.Traverse = solver.Only(v.List...)
			}
		},
	}
}

func cheats(key, help string) Property {
	var names []string
	for i := range len(solver.Cheats{}) {
		names = append(names, solver.Cheat(i).String())
	}
	return Property{
		Key: key, Help: help, Kind: Enum, List: true, Choices: names,
		Get: func(t *traits) (v Value, given bool) {
			for i, on := range t.Pawn.Cheats {
				if on {
					v.List = append(v.List, names[i])
				}
			}
			return v, v.List != nil
		},
		Set: func(t *traits, v Value) {
			for i, name := range names {
				t.Pawn.Cheats[i] = slices.Contains(v.List, name)
			}
		},
	}
}
