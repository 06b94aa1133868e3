package audit

import (
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// Rule says which pairs a correct server has entered. The rest of the audit asks
// the Rule, and never tests which kind of Rule it has. A Rule keeps nothing from one
// tick to the next, and only one goroutine may use it.
//
// To add a rule, write a file that implements Rule, add a value to [settings.Rule],
// and add a row to ruleTypes.
type Rule interface {
	// BeginTick gives the Rule the state that the next calls are about.
	BeginTick(w *world.World, columns Columns)
	// Verdict judges a pair. The two entities are alive, and are in the same region and instance.
	Verdict(p Pair) Verdict
	// ReachCm returns a distance along each axis beyond which every pair is Out, for
	// subjects up to the given radius that are not FarVisible. The observer may be Nobody,
	// which means an observer with no range of its own. A rule with no such limit returns noReach.
	ReachCm(observer world.Slot, extentCm int32) int64
	// FarVisible reports whether a subject may be seen from beyond ReachCm.
	FarVisible(subject world.Slot) bool
	// Evidence gives the numbers that make a pair a ghost or a miss.
	Evidence(p Pair, kind oracle.Kind) string
	// Describe states the rule with its numbers, for a report.
	Describe() string
	// Traits returns the facts about the rule that do not depend on a pair.
	Traits() Traits
}

const noReach = 4 * geom.LimitCm

// ruleType is one kind of Rule.
type ruleType struct {
	kind settings.Rule
	new  func(settings.Settings) Rule
	// fit returns the settings under which this kind of rule explains a server's events
	// better than the current settings do, or nil. A kind that is never suggested has no fit.
	fit func(samples *eventSamples, current settings.Settings, traits Traits) *Fit
}

// ruleTypes has one row for each value of the log.rule setting. If several kinds
// fit a log, the first is suggested.
var ruleTypes = []ruleType{
	{settings.ByCells, newCellsRule, fitCells},
	{settings.ByRadius, newRadiusRule, fitRadii},
	{settings.AtMost, newAtMostRule, nil},
	{settings.ByBox, newBoxRule, nil},
	{settings.ByExpression, newExpressionRule, nil},
}

// NewRule returns the Rule that the settings select.
func NewRule(s settings.Settings) Rule {
	i := slices.IndexFunc(ruleTypes, func(t ruleType) bool { return t.kind == s.Log.EffectiveRule() })
	return ruleTypes[i].new(s)
}

// Verdict is what a Rule requires of a pair.
type Verdict uint8

// The verdicts, in order from the farthest pairs to the nearest.
const (
	Out    Verdict = iota // the pair must not be entered
	Either                // the pair may or may not be entered
	In                    // the pair must be entered
)

// Pair is an observer and a subject, as a Rule sees them.
//
// A Rule reads the positions and the radius from the Pair, and any other property
// from the World of BeginTick. The audit changes these fields to test a cause. For example, it sets
// ExtentCm to 0 to ask whether a server measured to the subject's centre.
type Pair struct {
	world.Pair
	ObserverPos, SubjectPos geom.Point
	ExtentCm                int32 // the subject's radius; every entity in a log is round
}

// Traits are the facts about a Rule that do not depend on a pair.
type Traits struct {
	// Settings lists the settings that hold the rule's numbers.
	Settings []settings.Key
	// Layers orders the layers by preference, for a log that has events on several.
	Layers []document.Layer
	// RequiresEnter is set if the rule can give the verdict In, so that a log can show a miss.
	RequiresEnter bool
	// HasBand is set if Either means hysteresis: the right state of the pair depends on its past.
	HasBand bool
	// Columns lists the columns of the log that the rule reads.
	Columns []Column
	// Roles lists the roles of a log's columns that change the rule for single entities, if the log has them.
	Roles []string
	// UsesHeight is set if the verdict can depend on z.
	UsesHeight bool
	// MatchesAOI is set if a scenario with the same settings agrees with the verdicts
	// In and Out, so that a finding can be written as an expectation.
	MatchesAOI bool
}

// gridRule is a Rule that divides positions into cells.
type gridRule interface {
	// CellOf returns the cell that holds a position.
	CellOf(p geom.Point) ranges.Cell
	// InOnlyIfTruncated reports whether a pair is Out, but would be In if cell
	// coordinates were rounded towards zero.
	InOnlyIfTruncated(p Pair) bool
}

// cappedRule is a Rule that may limit how many subjects an observer sees. Its Verdict
// ignores that limit, which the [Auditor] applies.
type cappedRule interface {
	// Cap returns the most subjects that an observer sees, or 0 if there is no limit.
	Cap(observer world.Slot) int
	// Rank returns the rank of a pair that is not Out.
	Rank(p Pair) rank
}

// failingRule is a Rule that can fail to judge a pair. Its verdict is then Either.
type failingRule interface {
	// Err returns the first failure, or nil.
	Err() error
}

// JudgedLayer picks one layer, because a log from the events command may have several.
func (t Traits) JudgedLayer(has document.Contents) document.Layer {
	return t.Layers[max(slices.IndexFunc(t.Layers, func(l document.Layer) bool { return has.Events[l] }), 0)]
}

// The orders in which rules prefer layers.
var (
	aoiFirst   = []document.Layer{document.AOILayer, document.ClientLayer, document.RangeLayer}
	rangeFirst = []document.Layer{document.RangeLayer, document.AOILayer, document.ClientLayer}
)

// Proves lists the kinds of fault that a log with these contents can show.
func Proves(has document.Contents, s settings.Settings) []string {
	proves := []string{"duplicates"}
	if !has.Positions {
		return proves
	}
	proves = append(proves, "ghosts")
	if NewRule(s).Traits().RequiresEnter {
		proves = append(proves, "misses")
	}
	if has.Workers {
		proves = append(proves, "races")
	}
	return proves
}
