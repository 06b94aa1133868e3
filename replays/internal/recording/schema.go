package recording

import (
	"encoding/json"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// The types in this file define the JSON parts of the format, so their keys must
// never change. The format has its own names for the engine's constants, which
// leaves the engine free to rename them.
var (
	verbNames     = []string{"spawn", "despawn", "place", "teleport", "set", "attack", "value", "order"}
	orderNames    = []string{"reward", "connect", "disconnect", "drop", "delay", "repeat"}
	shapeNames    = []string{"", "capsule", "cube", "sphere"}
	obstacleNames = []string{"wall", "door", "block", "boundary"}
	layerNames    = []string{"solver", "range", "aoi", "client", "reported"}
	channelNames  = []string{"", "combat"}
	findingNames  = []string{
		"duplicate-enter", "duplicate-leave", "ghost", "missed", "wrong-hit", "leak", "late-revoke", "resurrection",
		"generation-inversion", "lost-event", "duplicate-event", "diverged", "penetration", "out-of-bounds", "orphan",
	}
)

// validator converts decoded JSON to the engine's types, and keeps the first error.
type validator struct {
	err           error
	decodedTraits map[string]engine.Traits // by their JSON text
}

func (c *validator) require(ok bool, what string) {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("invalid %s", what)
	}
}

func (c *validator) indexOf(names []string, name string) uint8 {
	i := slices.Index(names, name)
	c.require(i >= 0, fmt.Sprintf("name %q", name))
	return uint8(max(i, 0))
}

func (c *validator) length(cm int32) int32 {
	c.require(0 <= cm && cm <= geom.LimitCm, "length")
	return cm
}

func (c *validator) point(p [3]int64) geom.Point {
	c.require(max(p[0], p[1], p[2]) <= geom.LimitCm && min(p[0], p[1], p[2]) >= -geom.LimitCm, "position")
	return geom.Point{X: int32(p[0]), Y: int32(p[1]), Z: int32(p[2])}
}

func triple(p geom.Point) [3]int64 { return [3]int64{int64(p.X), int64(p.Y), int64(p.Z)} }

type index struct {
	Offsets []int64   `json:"offsets"`
	Ticks   []int64   `json:"ticks"` // the first tick of each chunk
	Drained []finding `json:"drained,omitzero"`
}

// chunkMetadata is the JSON part of a chunk of ticks. All but its last field are
// a snapshot of the state before the chunk's first tick.
type chunkMetadata struct {
	Entities  []entity       `json:"entities,omitzero"`
	Obstacles []obstacle     `json:"obstacles,omitzero"`
	Open      []finding      `json:"open,omitzero"`
	Combats   [][3]int       `json:"fights,omitzero"` // two handles, and the ticks since the last hit between them
	Ticks     []tickMetadata `json:"ticks"`
}

type tickMetadata struct {
	Commands  []command    `json:"commands,omitzero"`
	Spawned   []entity     `json:"born,omitzero"` // only handles and ids
	Despawned []world.Slot `json:"gone,omitzero"`
	Obstacles []obstacle   `json:"obstacles,omitzero"` // only those that changed
	Landed    []bool       `json:"landed,omitzero"`
	Open      []finding    `json:"open,omitzero"` // only those that began or changed
	Ended     []finding    `json:"ended,omitzero"`
	Sampled   bool         `json:"sampled,omitzero"`
}

type entity struct {
	Handle world.Slot      `json:"handle"`
	ID     string          `json:"id"`
	At     [3]int64        `json:"at,omitzero"`
	Traits json.RawMessage `json:"traits,omitzero"`
	Values [][2]string     `json:"values,omitzero"`
}

type command struct {
	Verb   string          `json:"verb"`
	ID     string          `json:"id"`
	Traits json.RawMessage `json:"traits,omitzero"`
	Target string          `json:"target,omitzero"`
	Value  string          `json:"value,omitzero"`
	Ticks  int             `json:"ticks,omitzero"`
}

func newCommand(c engine.Change) command {
	if c.Verb == engine.VerbOrder {
		return command{Verb: verbNames[c.Verb], ID: c.ID, Target: orderNames[c.Order.Verb], Value: c.Order.Text, Ticks: c.Order.Ticks}
	}
	return command{Verb: verbNames[c.Verb], ID: c.ID, Traits: encodeTraits(c.Traits), Target: c.Target, Value: c.Value}
}

func (c *validator) command(in command) engine.Command {
	out := engine.Change{Verb: engine.Verb(c.indexOf(verbNames, in.Verb)), ID: in.ID, Traits: c.traits(in.Traits), Target: in.Target, Value: in.Value}
	if out.Verb == engine.VerbOrder {
		out.Order = replication.Order{Verb: replication.Verb(c.indexOf(orderNames, in.Target)), Text: in.Value, Ticks: in.Ticks}
		c.require(in.Ticks >= 0 && in.Ticks < 1<<31, "delay")
	}
	return out.Command()
}

type shape struct {
	Kind   string   `json:"kind"`
	Radius int32    `json:"radius,omitzero"`
	Height int32    `json:"height,omitzero"`
	Size   [3]int32 `json:"size,omitzero"`
	Yaw    float64  `json:"yaw,omitzero"`
}

func newShape(s geom.Shape) shape {
	return shape{shapeNames[s.Kind], s.RadiusCm, s.HeightCm, s.SizeCm, s.YawDeg}
}

func (c *validator) shape(s shape) geom.Shape {
	return geom.Shape{
		Kind: geom.ShapeKind(c.indexOf(shapeNames, s.Kind)), RadiusCm: c.length(s.Radius), HeightCm: c.length(s.Height),
		SizeCm: [3]int32{c.length(s.Size[0]), c.length(s.Size[1]), c.length(s.Size[2])}, YawDeg: s.Yaw,
	}
}

type obstacle struct {
	Index int      `json:"index"`
	Kind  string   `json:"kind"`
	ID    string   `json:"id,omitzero"`
	From  [3]int64 `json:"from"`
	To    [3]int64 `json:"to,omitzero"`
	Shape shape    `json:"shape,omitzero"`
	Clear bool     `json:"clear,omitzero"`
}

func newObstacle(i int, o *world.Obstacle) obstacle {
	return obstacle{i, obstacleNames[o.Kind], o.ID, triple(o.From), triple(o.To), newShape(o.Shape), o.Clear}
}

func (c *validator) obstacle(o obstacle) engine.Command {
	c.require(o.Index >= 0, "obstacle")
	return engine.Rebuild(o.Index, world.Obstacle{
		ID: o.ID, Kind: world.ObstacleKind(c.indexOf(obstacleNames, o.Kind)), From: c.point(o.From), To: c.point(o.To), Shape: c.shape(o.Shape), Clear: o.Clear,
	})
}

type finding struct {
	Serial    int           `json:"serial"`
	Layer     string        `json:"layer"`
	Channel   string        `json:"channel,omitzero"`
	Kind      string        `json:"kind"`
	Observer  string        `json:"observer"`
	Subject   string        `json:"subject"`
	Handles   [2]world.Slot `json:"handles"`
	From      world.Tick    `json:"from"`
	To        world.Tick    `json:"to"`
	Ticks     int           `json:"ticks"`
	Healed    bool          `json:"healed,omitzero"`
	Tolerated bool          `json:"tolerated,omitzero"`
	Cause     string        `json:"cause"`
}

func newFindings(all []oracle.Finding) (out []finding) {
	for _, f := range all {
		out = append(out, finding{
			f.Serial, layerNames[f.Layer], channelNames[f.Channel], findingNames[f.Kind], f.Observer, f.Subject,
			[2]world.Slot{f.Pair.Observer, f.Pair.Subject}, f.From, f.To, f.Ticks, f.Healed, f.Tolerated, f.Cause,
		})
	}
	return out
}

// findings leaves handles in each Pair. A Player converts them to its own slots.
func (c *validator) findings(all []finding) (out []oracle.Finding) {
	for _, f := range all {
		out = append(out, oracle.Finding{
			Serial: f.Serial, Layer: world.Layer(c.indexOf(layerNames, f.Layer)), Channel: ranges.Channel(c.indexOf(channelNames, f.Channel)),
			Kind: oracle.Kind(c.indexOf(findingNames, f.Kind)), Observer: f.Observer, Subject: f.Subject,
			Pair: world.Pair{Observer: f.Handles[0], Subject: f.Handles[1]}, From: f.From, To: f.To, Ticks: f.Ticks,
			Healed: f.Healed, Tolerated: f.Tolerated, Cause: f.Cause,
		})
	}
	return out
}

// findingKey identifies a finding. Findings about a log's reported events have their own series of numbers.
type findingKey struct {
	reported bool
	serial   int
}

func keyOf(f *oracle.Finding) findingKey { return findingKey{f.Layer == world.LayerReported, f.Serial} }

// unorderedPair returns the same Pair for (a, b) and for (b, a).
func unorderedPair(a, b world.Slot) world.Pair {
	return world.Pair{Observer: min(a, b), Subject: max(a, b)}
}
