package settings

import (
	"math"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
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
	LevelFile     Key = "level.file"
	LevelUp       Key = "level.up"
	LevelScale    Key = "level.scale"
	LevelSolid    Key = "level.solid"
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
	Shape         Key = "aoi.shape"
	Vertical      Key = "aoi.vertical"
	Cap           Key = "aoi.cap"
	Shared        Key = "aoi.shared"
	CombatTicks   Key = "aoi.combat_ticks"
	NetEnabled    Key = "net.enabled"
	Latency       Key = "net.latency"
	Jitter        Key = "net.jitter"
	Loss          Key = "net.loss"
	Duplicate     Key = "net.duplicate"
	Budget        Key = "net.budget"
	Faults        Key = "faults"
	Schema        Key = "fields"
	Optional      Key = "optional_fields"
	OracleEnabled Key = "oracle.enabled"
	OracleFull    Key = "oracle.full"
	LogPatterns   Key = "log.patterns"
	LogEvents     Key = "log.events"
	LogTimeFormat Key = "log.time_format"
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
	maxDelay = 1000 // ticks; limited because delayed messages are held in memory
)

// Setting is one row of the table.
type Setting struct {
	Key  Key
	Help string
	accessor
}

var table = []Setting{
	{Ticks, "how many ticks to run; `auto` is 200 for a scenario and the whole of a log",
		integer(func(s *Settings) *int { return &s.Ticks }, 1, MaxTicks, keyword{"auto", 0})},
	{Rate, "ticks per second",
		number(func(s *Settings) *float64 { return &s.Engine.Rate }, 0.001, 1e6)},
	{Seed, "the random seed for crowds and for the `random` schedule", seed()},
	{Threads, "how many threads run movement, the solver, the interest stage, replication and the oracle; results do not depend on it, and `auto` is one thread per CPU",
		integer(func(s *Settings) *int { return &s.Engine.Threads }, 1, ranges.MaxWorkers, keyword{"auto", 0})},
	{LevelFile, "the level that pawns walk on and that blocks sight: an OBJ, glTF or GLB model, or a Tiled map; `level.obj` is another name for this key",
		text(func(s *Settings) *string { return &s.Level.File })},
	{LevelUp, "the level's vertical axis; with `y`, a vertex (x, y, z) is placed at (x, −z, y)",
		choice(func(s *Settings) *Axis { return &s.Level.Up }, []Axis{UpY, UpZ})},
	{LevelScale, "metres in one unit of the level, or in one tile of a Tiled map",
		number(func(s *Settings) *float64 { return &s.Level.Scale }, 1e-9, 1e9)},
	{LevelSolid, "a list of the layers of a Tiled map that are solid, besides `collision`, `collisions` and `walls`", layerList()},
	{SolverEnabled, "whether pawns collide and fall; a log's entities never do",
		boolean(func(s *Settings) *bool { return &s.Engine.Collide })},
	{Step, "the highest step that a pawn climbs, in metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Solver.StepCm }, 0)},
	{Slope, "the steepest slope that a pawn walks on, in degrees",
		number(func(s *Settings) *float64 { return &s.Engine.Solver.SlopeDeg }, 0, 89)},
	{Gravity, "the acceleration of a falling pawn, in metres per second squared",
		number(func(s *Settings) *float64 { return &s.Engine.Solver.GravityMps2 }, 0, 1e6)},
	{Cheats, "a list of solver stages to switch off for every pawn: `no-gravity`, `no-blocks`, `no-pawns`, `no-world`",
		switches[solver.Cheat]("cheat", func(s *Settings) []bool { return s.Engine.Solver.Cheats[:] })},
	{Cell, "the side of a Cell, in metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Ranges.CellCm }, 1)},
	{Range, "how many cells the ObservableRange reaches in each direction; `auto` covers the leave radius plus each entity's extent",
		integer(func(s *Settings) *int32 { return &s.Engine.Ranges.RangeCells }, 0, maxRange, keyword{"auto", ranges.AutoRange})},
	{Strategy, "how the workers keep their replicas of the grid in sync: `naive`, `a1`, `a2`, `b` or `mixed`",
		choice(func(s *Settings) *ranges.Strategy { return &s.Engine.Ranges.Strategy }, ranges.Strategies())},
	{Workers, "how many workers own a replica of the grid",
		integer(func(s *Settings) *int { return &s.Engine.Ranges.Workers }, 1, ranges.MaxWorkers)},
	{Schedule, "how the workers' steps interleave: `random`, `lockstep`, `threads` (real goroutines), or a list of workers that step in that order before lockstep takes over", schedule()},
	{Scan, "what strategy B's scan repairs: `both` repairs ghosts and misses, and `leave-only` repairs only ghosts",
		choice(func(s *Settings) *ranges.Scan { return &s.Engine.Ranges.Scan }, ranges.Scans())},
	{ScanEvery, "ticks between strategy B's scans",
		integer(func(s *Settings) *int { return &s.Engine.Ranges.ScanEveryTicks }, 1, MaxTicks)},
	{Enter, "the enter radius: a subject becomes visible within this many metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Interest.EnterCm }, 0)},
	{Leave, "the leave radius: a visible subject is hidden beyond this many metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Interest.LeaveCm }, 0)},
	{Shape, "how the distance to a subject is measured: `circle` is on the ground, `square` is the greater of the gaps in x and y, and `sphere` is in three dimensions",
		choice(func(s *Settings) *interest.Shape { return &s.Engine.Interest.Shape }, []interest.Shape{interest.Circle, interest.Square, interest.Sphere})},
	{Vertical, "a subject is hidden if it is more than this many metres above or below the player; 0 means no limit",
		metres(func(s *Settings) *int32 { return &s.Engine.Interest.VerticalCm }, 0)},
	{Cap, "a player sees only this many subjects, the nearest first; 0 means no limit",
		integer(func(s *Settings) *int32 { return &s.Engine.Interest.Cap }, 0, engine.MaxEntities)},
	{Shared, "a player also sees from the positions of the other players in its `team` or `party`; `none` turns this off",
		choice(func(s *Settings) *interest.Sharing { return &s.Engine.Interest.Shared }, []interest.Sharing{interest.ShareNone, interest.ShareTeam, interest.ShareParty})},
	{Eye, "the height above a player's position at which its lines of sight start, in metres",
		metres(func(s *Settings) *int32 { return &s.Engine.Interest.EyeCm }, 0)},
	{CombatTicks, "for how many ticks after a hit the attacker and the target receive each other's `combat` fields",
		integer(func(s *Settings) *int { return &s.Engine.Interest.CombatTicks }, 0, MaxTicks)},
	{NetEnabled, "whether to replicate to a model of each player's client",
		boolean(func(s *Settings) *bool { return &s.Engine.Net.Enabled })},
	{Latency, "ticks that a message takes to arrive, in each direction",
		integer(func(s *Settings) *int { return &s.Engine.Net.LatencyTicks }, 0, maxDelay)},
	{Jitter, "a random extra delay of up to this many ticks, which can reorder messages",
		integer(func(s *Settings) *int { return &s.Engine.Net.JitterTicks }, 0, maxDelay)},
	{Loss, "the chance that a message is lost, from 0 to 1",
		number(func(s *Settings) *float64 { return &s.Engine.Net.Loss }, 0, 1)},
	{Duplicate, "the chance that a message arrives twice, from 0 to 1",
		number(func(s *Settings) *float64 { return &s.Engine.Net.Duplicate }, 0, 1)},
	{Budget, "the most bytes sent to each client on each tick; 0 means no limit",
		integer(func(s *Settings) *int { return &s.Engine.Net.BudgetBytes }, 0, math.MaxInt32)},
	{Faults, "a list of common server bugs to switch on", faultList()},
	{Schema, "the replicated fields of every entity, each with the audience that may receive it; `--set fields.hp=team` changes or adds one", fieldList()},
	{Optional, "a list of the fields that a snapshot may leave out when `net.budget` is tight; they follow later, and are unknown to the client until then", optionalList()},
	{OracleEnabled, "whether the oracle checks the results against a brute-force computation",
		boolean(func(s *Settings) *bool { return &s.Engine.Oracle.Enabled })},
	{OracleFull, "above this many entities, the oracle checks only 32 players at a time",
		integer(func(s *Settings) *int { return &s.Engine.Oracle.Full }, 0, engine.MaxEntities)},
	{LogPatterns, "the regular expressions that read a text log; each has `match`, whose groups are named for their roles, and may have `event`",
		patternList()},
	{LogEvents, "what the server's own event words mean, such as `{OnEnterAOI: enter}`",
		eventWordList()},
	{LogTimeFormat, "a Go layout for a log's times, such as `2006.01.02-15.04.05`, for when the usual ones do not fit",
		timeLayout()},
	{LogScale, "metres in one unit of a log; `auto` is the unit in the name of the x column, such as `x (cm)`, or else 1",
		logScale()},
	{LogUp, "a log's vertical axis; with `y`, the ground is x and z",
		choice(func(s *Settings) *Axis { return &s.Log.Up }, []Axis{UpZ, UpY})},
	{LogVanish, "after how many ticks with no row an entity is removed, or `never`; `auto` is 100 for a stream, and for a file it is right after the entity's last row, unless the file has despawn rows",
		integer(func(s *Settings) *int { return &s.Log.Vanish }, 0, MaxTicks, keyword{"auto", VanishAuto}, keyword{"never", VanishNever})},
	{LogLag, "how many ticks late a row of a stream may arrive",
		integer(func(s *Settings) *int { return &s.Log.Lag }, 0, maxDelay)},
	{LogRule, "the rule that `audit` checks a log's events against: `radius`, `cells`, `at-most`, `box` or `expression`",
		choice(func(s *Settings) *Rule { return &s.Log.Rule }, []Rule{ByRadius, ByCells, AtMost, ByBox, ByExpression})},
	{LogGrace, "for how many ticks `audit` tolerates a ghost or a miss",
		integer(func(s *Settings) *int { return &s.Log.Grace }, 0, MaxTicks)},
	{LogDespawn, "whether a despawn row counts as a Leave for all of the entity's pairs, so that the server does not have to log those events",
		boolean(func(s *Settings) *bool { return &s.Log.DespawnLeaves })},
	{LogLeaves, "whether the server logs Leave rows; if false, a pair ends when it goes out of range, and an Enter may repeat",
		boolean(func(s *Settings) *bool { return &s.Log.Leaves })},
	{LogSees, "an expression that holds for the pairs that must be entered; it replaces `log.rule`",
		expression(func(s *Settings) *string { return &s.Log.Sees })},
	{LogHides, "an expression that holds for the pairs that must not be entered; by default, those for which `log.sees` does not hold",
		expression(func(s *Settings) *string { return &s.Log.Hides })},
	{LogReach, "`log.sees` is tried only on pairs that are at most this many metres apart; 0 tries every pair",
		metres(func(s *Settings) *int32 { return &s.Log.ReachCm }, 0)},
	{LogCell, "the size in x and y of the server's cells, in metres; 0 means `grid.cell`",
		metresXY(func(s *Settings) *[2]int32 { return &s.Log.CellCm }, 0)},
	{LogOrigin, "the x and y of a corner of any one of the server's cells, in metres",
		metresXY(func(s *Settings) *[2]int32 { return &s.Log.OriginCm }, -geom.LimitCm)},
	{LogBand, "under the `cells` rule, how many cells beyond the range an entered subject may stay",
		integer(func(s *Settings) *int32 { return &s.Log.BandCells }, 0, maxRange)},
	{LogRanges, "the observers that have a range of their own, such as `{scout: 60}`; in cells under the `cells` rule, and otherwise in metres",
		rangeTable(func(s *Settings) *RangeTable { return &s.Log.Ranges })},
	{LogSeenWithin, "the subjects that have a range of their own, in the same form as `log.ranges`",
		rangeTable(func(s *Settings) *RangeTable { return &s.Log.SeenWithin })},
	{LogInferPlayers, "if true, `audit` does not require an entity to observe until its first event as an observer",
		boolean(func(s *Settings) *bool { return &s.Log.InferPlayers })},
	{LogTolerance, "how many metres a logged position may differ from the server's own, for example through rounding",
		metres(func(s *Settings) *int32 { return &s.Log.ToleranceCm }, 0)},
	{LogRangeColumn, "the column of a log that holds each observer's range, in the same unit as `log.ranges`",
		text(func(s *Settings) *string { return &s.Log.RangeColumn })},
	{LogColumns, "which column of a log has which role; the same as `--columns`",
		text(func(s *Settings) *string { return &s.Log.Columns })},
}

// All returns every setting, in the manual's order.
func All() []Setting { return slices.Clone(table) }

// Lookup returns the setting with a key.
func Lookup(key Key) (Setting, bool) {
	i := slices.IndexFunc(table, func(s Setting) bool { return s.Key == key.canonical() })
	if i < 0 {
		return Setting{}, false
	}
	return table[i], true
}

// Get returns the setting's value in s, as it would be typed.
func (setting Setting) Get(s Settings) string { return setting.get(&s) }

// Choices returns the words that the setting accepts, or nil if it is not a choice.
func (setting Setting) Choices() []string { return setting.choices }

func keys() []string {
	var all []string
	for _, s := range table {
		all = append(all, string(s.Key))
	}
	return all
}

// IsRecorded reports whether a setting belongs in a recording. The other settings say where a
// run's input came from, how to read a log's text, or how long or how fast to run it.
func (k Key) IsRecorded() bool {
	return !slices.Contains([]Key{Ticks, Threads, LogScale, LogUp, LogVanish, LogLag, LogColumns}, k) && !strings.HasPrefix(string(k), "level.")
}
