package audit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// expressionRule is the user's own rule: a pair must be in if log.sees holds, and
// must be out if log.hides holds. If both hold, or neither does, the pair may be in or out.
type expressionRule struct {
	sees, hides *expression // at most one is nil, unless err is set
	reachCm     int32
	named       []Column
	usesHeight  bool
	err         error

	world   *world.World
	columns Columns
	tick    int
	records []record // by slot
	machine vm.VM
	pair    pairValues
}

// pairValues is what an expression can read.
type pairValues struct {
	Observer map[string]any `expr:"o"`
	Subject  map[string]any `expr:"s"`
	DX       float64        `expr:"dx"`
	DY       float64        `expr:"dy"`
	DZ       float64        `expr:"dz"`
	Distance float64        `expr:"distance"`
}

// builtInFields are the fields of o and s that do not come from other columns.
var builtInFields = []string{"id", "x", "y", "z"}

// record caches the fields of one entity.
type record struct {
	fields map[string]any
	tick   int
	pos    geom.Point
}

// expression is the compiled value of one setting.
type expression struct {
	key     settings.Key
	source  string
	program *vm.Program
}

func newExpressionRule(s settings.Settings) Rule {
	r := &expressionRule{reachCm: s.Log.ReachCm}
	r.sees, r.hides = r.compile(settings.LogSees, s.Log.Sees), r.compile(settings.LogHides, s.Log.Hides)
	return r
}

func (r *expressionRule) compile(key settings.Key, source string) *expression {
	if source == "" {
		return nil
	}
	e := &expression{key: key, source: source}
	program, err := expr.Compile(source, expr.Env(&pairValues{}), expr.AsBool(), expr.Patch(&fieldFinder{r, key}),
		expr.DisableBuiltin("now")) // a result must not depend on the clock
	if err != nil {
		r.err = cmp.Or(r.err, e.explain(err, ""))
		return nil
	}
	e.program = program
	return e
}

// explain adds the setting, and the column of the expression, to an error.
func (e *expression) explain(err error, advice string) error {
	if at, ok := errors.AsType[*file.Error](err); ok && at.Line > 0 {
		return fmt.Errorf("%s: column %d: %s%s%s", e.key, at.Column+1, at.Message, advice, at.Snippet)
	}
	return fmt.Errorf("%s: column 1: the expression must give true or false: %w", e.key, err)
}

// fieldFinder is an [ast.Visitor] that lists the fields that an expression reads.
type fieldFinder struct {
	rule *expressionRule
	key  settings.Key
}

func (f *fieldFinder) Visit(node *ast.Node) {
	r := f.rule
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		r.usesHeight = r.usesHeight || n.Value == "dz"
	case *ast.MemberNode:
		owner, isName := n.Node.(*ast.IdentifierNode)
		field, isText := n.Property.(*ast.StringNode)
		if !isName || !isText || owner.Value != "o" && owner.Value != "s" {
			return
		}
		r.usesHeight = r.usesHeight || field.Value == "z"
		if !slices.Contains(builtInFields, field.Value) && !slices.ContainsFunc(r.named, func(c Column) bool { return c.Name == field.Value }) {
			r.named = append(r.named, Column{field.Value, fmt.Sprintf("%s: column %d", f.key, n.Location().From+1)})
		}
	}
}

func (r *expressionRule) Err() error { return r.err }

func (r *expressionRule) BeginTick(w *world.World, columns Columns) {
	r.world, r.columns, r.tick = w, columns, r.tick+1
	r.records = append(r.records, make([]record, max(len(w.Bodies)-len(r.records), 0))...)
}

func (r *expressionRule) fields(s world.Slot, pos geom.Point) map[string]any {
	rec := &r.records[s]
	if rec.fields == nil {
		rec.fields = map[string]any{}
	}
	if rec.tick != r.tick {
		id := r.world.Entities[s].ID
		rec.fields["id"] = typed(id)
		for _, c := range r.named {
			rec.fields[c.Name] = typed(r.columns(id, c.Name))
		}
	}
	if rec.tick != r.tick || rec.pos != pos {
		rec.fields["x"], rec.fields["y"], rec.fields["z"] = geom.Metres(pos.X), geom.Metres(pos.Y), geom.Metres(pos.Z)
	}
	rec.tick, rec.pos = r.tick, pos
	return rec.fields
}

// typed returns a column's value as a number or a bool if it is one, and nil if it is empty.
func typed(text string) any {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	// A longer number, such as a 64-bit id, stays text, because a float would change it.
	if n, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(n) < 1<<53 {
		return n
	}
	switch text {
	case "":
		return nil
	case "true", "True", "TRUE":
		return true
	case "false", "False", "FALSE":
		return false
	}
	return text
}

func (r *expressionRule) Verdict(p Pair) Verdict {
	if r.err != nil {
		return Either
	}
	dx, dy := p.ObserverPos.To(p.SubjectPos)
	distanceCm := math.Sqrt(float64(dx*dx + dy*dy))
	inReach := r.reachCm == 0 || distanceCm <= float64(r.reachCm)
	if !inReach && r.hides == nil {
		return Out
	}
	r.pair = pairValues{
		r.fields(p.Observer, p.ObserverPos), r.fields(p.Subject, p.SubjectPos),
		float64(dx) / cmPerMetre, float64(dy) / cmPerMetre, float64(p.SubjectPos.Z-p.ObserverPos.Z) / cmPerMetre, distanceCm / cmPerMetre,
	}
	sees, ok := false, true
	if inReach && r.sees != nil {
		sees, ok = r.holds(r.sees, p)
	}
	hides := !sees
	if ok && r.hides != nil {
		hides, ok = r.holds(r.hides, p)
	}
	switch {
	case !ok || sees == hides:
		return Either
	case sees:
		return In
	}
	return Out
}

// holds evaluates an expression for r.pair. A failure is an error only if the observer is a
// player, because other entities often lack the columns that an observer needs.
func (r *expressionRule) holds(e *expression, p Pair) (holds, ok bool) {
	result, err := r.machine.Run(e.program, &r.pair)
	if holds, ok = result.(bool); !ok && r.world.Bodies[p.Observer].Player {
		advice := fmt.Sprintf(", for the pair %s → %s; a column with no value is nil, and (s.name ?? 0) gives it a default",
			r.world.Entities[p.Observer].ID, r.world.Entities[p.Subject].ID)
		r.err = e.explain(cmp.Or(err, fmt.Errorf("found %v", result)), advice)
	}
	return holds, ok
}

// ReachCm ignores log.hides, so a pair that is past log.reach is judged only once it has an event.
func (r *expressionRule) ReachCm(world.Slot, int32) int64 {
	if r.reachCm == 0 {
		return noReach
	}
	return int64(r.reachCm)
}

func (*expressionRule) FarVisible(world.Slot) bool { return false }

func (r *expressionRule) Evidence(p Pair, kind oracle.Kind) string {
	verdict := "log.sees holds"
	if kind == oracle.Ghost {
		verdict = textfmt.Either(r.hides != nil, "log.hides holds", "log.sees does not hold")
	}
	dx, dy := p.ObserverPos.To(p.SubjectPos)
	return fmt.Sprintf("%s, with dx %.2f and dy %.2f", verdict, float64(dx)/cmPerMetre, float64(dy)/cmPerMetre)
}

func (r *expressionRule) Describe() string {
	switch {
	case r.sees != nil && r.hides != nil:
		return fmt.Sprintf("expression: must be in if %s, and out if %s", r.sees.source, r.hides.source)
	case r.sees != nil:
		return "expression: must be in exactly if " + r.sees.source
	case r.hides != nil:
		return "expression: must be out if " + r.hides.source
	}
	return "expression"
}

func (r *expressionRule) Traits() Traits {
	return Traits{
		Settings: []settings.Key{settings.LogSees}, Layers: aoiFirst, Columns: r.named,
		RequiresEnter: r.sees != nil, HasBand: r.sees != nil && r.hides != nil, UsesHeight: r.usesHeight,
	}
}
