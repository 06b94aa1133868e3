package settings

import (
	"math"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/solver"
)

// Key names a setting. In YAML, the part before a dot may be a section.
type Key string

// The keys.
const (
	Ticks         Key = "ticks"
	Rate          Key = "rate"
	Seed          Key = "seed"
	LevelFile     Key = "level.obj"
	LevelUp       Key = "level.up"
	LevelScale    Key = "level.scale"
	SolverEnabled Key = "solver.enabled"
	Step          Key = "solver.step"
	Slope         Key = "solver.slope"
	Gravity       Key = "solver.gravity"
	Cheats        Key = "solver.cheats"
	Threads       Key = "threads"
	Cell          Key = "grid.cell"
	Range         Key = "grid.range"
	Strategy      Key = "sync.strategy"
	Workers       Key = "sync.workers"
	Schedule      Key = "sync.schedule"
	Scan          Key = "sync.scan"
	ScanEvery     Key = "sync.scan_every"
	Enter         Key = "aoi.enter"
	Leave         Key = "aoi.leave"
	Eye           Key = "aoi.eye"
	CombatTicks   Key = "aoi.combat_ticks"
	NetEnabled    Key = "net.enabled"
	Latency       Key = "net.latency"
	Jitter        Key = "net.jitter"
	Loss          Key = "net.loss"
	Duplicate     Key = "net.duplicate"
	Budget        Key = "net.budget"
	Faults        Key = "faults"
	Schema        Key = "fields"
	OracleEnabled Key = "oracle.enabled"
	OracleFull    Key = "oracle.full"
	LogScale      Key = "log.scale"
	LogUp         Key = "log.up"
	LogVanish     Key = "log.vanish"
	LogLag        Key = "log.lag"
	LogRule       Key = "log.rule"
	LogGrace      Key = "log.grace"
	LogDespawn    Key = "log.despawn_leaves"
	LogColumns    Key = "log.columns"
)

// MaxTicks is the most ticks that a run may have.
const MaxTicks = math.MaxInt32

const (
	maxRange = 999  // cells
	maxDelay = 1000 // ticks; what is in flight is held in memory
)

// Setting is one row of the table.
type Setting struct {
	Key  Key
	Help string
	access
}

var table = []Setting{
	{Ticks, "how many ticks to run; `auto` is 200 for a scenario and the whole of a log",
		whole(func(s *Settings) *int { return &s.Ticks }, 1, MaxTicks, word{"auto", 0})},
	{Rate, "ticks a second",
		number(func(s *Settings) *float64 { return &s.Engine.Rate }, 0.001, 1e6)},
	{Seed, "seeds the crowds and the `random` schedule", seed()},
	{Threads, "how many threads share the solver's jobs and the interest stage, which changes no result; `auto` is one for each CPU",
		whole(func(s *Settings) *int { return &s.Engine.Threads }, 1, ranges.MaxWorkers, word{"auto", 0})},
	{LevelFile, "a Wavefront OBJ to walk on; its triangles also block sight",
		text(func(s *Settings) *string { return &s.Level.File })},
	{LevelUp, "the level's vertical axis; with `y`, a vertex (x, y, z) lands at (x, −z, y)",
		choice(func(s *Settings) *Axis { return &s.Level.Up }, []Axis{UpY, UpZ})},
	{LevelScale, "metres in one unit of the level",
		number(func(s *Settings) *float64 { return &s.Level.Scale }, 1e-9, 1e9)},
	{SolverEnabled, "whether pawns collide and fall; a log's entities never do",
		boolean(func(s *Settings) *bool { return &s.Engine.Collide })},
	{Step, "the highest step that a pawn climbs, in metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Solver.StepCm }, 0)},
	{Slope, "the steepest slope that it walks, in degrees",
		number(func(s *Settings) *float64 { return &s.Engine.Solver.SlopeDeg }, 0, 89)},
	{Gravity, "metres a second, each second",
		number(func(s *Settings) *float64 { return &s.Engine.Solver.GravityMps2 }, 0, 1e6)},
	{Cheats, "a list of stages to switch off for every pawn: `no-gravity`, `no-blocks`, `no-pawns`, `no-world`",
		switches[solver.Cheat]("cheat", func(s *Settings) []bool { return s.Engine.Solver.Cheats[:] })},
	{Cell, "the side of a Cell, in metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Ranges.CellCm }, 1)},
	{Range, "the ObservableRange in cells each way; `auto` covers the leave radius plus each entity's extent",
		whole(func(s *Settings) *int32 { return &s.Engine.Ranges.RangeCells }, 0, maxRange, word{"auto", ranges.AutoRange})},
	{Strategy, "`naive`, `a1`, `a2`, `b` or `mixed`",
		choice(func(s *Settings) *ranges.Strategy { return &s.Engine.Ranges.Strategy }, ranges.Strategies())},
	{Workers, "how many workers own a replica of the grid",
		whole(func(s *Settings) *int { return &s.Engine.Ranges.Workers }, 1, ranges.MaxWorkers)},
	{Schedule, "how the workers' steps interleave: `random`, `lockstep`, `threads` (real goroutines), or a list of workers and then lockstep", schedule()},
	{Scan, "what B's scan repairs: `both` ghosts and misses, or `leave-only`",
		choice(func(s *Settings) *ranges.Scan { return &s.Engine.Ranges.Scan }, ranges.Scans())},
	{ScanEvery, "ticks between B's scans",
		whole(func(s *Settings) *int { return &s.Engine.Ranges.ScanEveryTicks }, 1, MaxTicks)},
	{Enter, "a subject appears within this many metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Interest.EnterCm }, 0)},
	{Leave, "a visible subject goes past this many metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Interest.LeaveCm }, 0)},
	{Eye, "how far above a player its rays start, in metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Interest.EyeCm }, 0)},
	{CombatTicks, "for how many ticks after a hit the two are in `combat`",
		whole(func(s *Settings) *int { return &s.Engine.Interest.CombatTicks }, 0, MaxTicks)},
	{NetEnabled, "whether to replicate to a model of each player's client",
		boolean(func(s *Settings) *bool { return &s.Engine.Net.Enabled })},
	{Latency, "ticks that a message takes, each way",
		whole(func(s *Settings) *int { return &s.Engine.Net.LatencyTicks }, 0, maxDelay)},
	{Jitter, "up to this many ticks more, which reorders messages",
		whole(func(s *Settings) *int { return &s.Engine.Net.JitterTicks }, 0, maxDelay)},
	{Loss, "the chance that a message is lost, from 0 to 1",
		number(func(s *Settings) *float64 { return &s.Engine.Net.Loss }, 0, 1)},
	{Duplicate, "the chance that it arrives twice",
		number(func(s *Settings) *float64 { return &s.Engine.Net.Duplicate }, 0, 1)},
	{Budget, "bytes a client a tick; 0 is no cap",
		whole(func(s *Settings) *int { return &s.Engine.Net.BudgetBytes }, 0, math.MaxInt32)},
	{Faults, "a list of classic mistakes to switch on",
		switches[engine.Fault]("fault", func(s *Settings) []bool { return s.Engine.Faults[:] })},
	{Schema, "every entity's fields, each with its audience; `--set fields.hp=team` changes or adds one", schema()},
	{OracleEnabled, "whether to check against brute force",
		boolean(func(s *Settings) *bool { return &s.Engine.Oracle.Enabled })},
	{OracleFull, "above this many entities, the oracle follows 32 players at a time",
		whole(func(s *Settings) *int { return &s.Engine.Oracle.Full }, 0, engine.MaxEntities)},
	{LogScale, "metres in one unit of a log",
		number(func(s *Settings) *float64 { return &s.Log.Scale }, 1e-9, 1e9)},
	{LogUp, "a log's vertical axis; with `y`, the ground is x and z",
		choice(func(s *Settings) *Axis { return &s.Log.Up }, []Axis{UpZ, UpY})},
	{LogVanish, "after how many silent ticks an entity goes, or `never`; `auto` is after its last row, unless the log has despawn rows, and 100 in a stream",
		whole(func(s *Settings) *int { return &s.Log.Vanish }, 0, MaxTicks, word{"auto", VanishAuto}, word{"never", VanishNever})},
	{LogLag, "how many ticks late a stream's row may come",
		whole(func(s *Settings) *int { return &s.Log.Lag }, 0, maxDelay)},
	{LogRule, "what `audit` holds a log's events to: `radius`, `cells` or `at-most`",
		choice(func(s *Settings) *Rule { return &s.Log.Rule }, []Rule{ByRadius, ByCells, AtMost})},
	{LogGrace, "for how many ticks `audit` tolerates a ghost or a miss",
		whole(func(s *Settings) *int { return &s.Log.Grace }, 0, MaxTicks)},
	{LogDespawn, "whether a despawn row stands for a Leave of all its pairs, so that the server need not log them",
		boolean(func(s *Settings) *bool { return &s.Log.DespawnLeaves })},
	{LogColumns, "the same as `--columns`",
		text(func(s *Settings) *string { return &s.Log.Columns })},
}

// All returns every setting, in the manual's order.
func All() []Setting { return slices.Clone(table) }

// Lookup returns the setting with a key.
func Lookup(key Key) (Setting, bool) {
	i := slices.IndexFunc(table, func(s Setting) bool { return s.Key == key })
	if i < 0 {
		return Setting{}, false
	}
	return table[i], true
}

// Get returns the setting's value in s, as it would be typed.
func (setting Setting) Get(s Settings) string { return setting.get(&s) }

// Choices returns the words that the setting takes, if it is not a number.
func (setting Setting) Choices() []string { return setting.choices }

func keys() []string {
	var all []string
	for _, s := range table {
		all = append(all, string(s.Key))
	}
	return all
}

// Lasts reports whether a setting belongs in a recording. The rest say where a
// run's input came from, or how long or how fast to run it.
func (k Key) Lasts() bool {
	return k != Ticks && k != Threads && !strings.HasPrefix(string(k), "level.") && !strings.HasPrefix(string(k), "log.")
}
