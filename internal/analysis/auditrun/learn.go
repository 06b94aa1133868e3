package auditrun

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/audit/learn"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// ErrTooFewEvents is wrapped by the error for a log that is too short to learn from.
var ErrTooFewEvents = learn.ErrTooFewEvents

// Learned is a rule that was worked out from a log.
type Learned struct {
	// Summary says the rule in words. After an audit, it also says how much of the log the rule explains.
	Summary string `json:"summary"`
	// Values holds the learned settings by key. As JSON, it is a valid --config file.
	Values map[settings.Key]json.RawMessage `json:"settings"`

	Assignments []settings.Assignment `json:"-"` // the same settings as Values
	Settings    settings.Settings     `json:"-"` // the Document's settings, with Assignments applied

	rule learn.Rule
}

// Learn works out the server's rule from the start of a log, in bounded time and memory.
// The settings that have the fixed keys keep their values.
func Learn(ctx context.Context, doc *document.Document, fixed []settings.Key) (*Learned, error) {
	log, err := eventLogOf(doc)
	if err != nil {
		return nil, err
	}
	has := log.Summary().Has
	if !has.Positions {
		return nil, fmt.Errorf("%s has no position rows, so the rule cannot be learned; without --learn, audit still finds duplicates", doc.Name)
	}
	sample := learn.Sample{Layer: audit.NewRule(doc.Settings).Traits().JudgedLayer(has)}
	for step, f := range analysis.PositionFrames(doc) {
		if !sample.Add(f, log.Events(step)) || ctx.Err() != nil {
			break
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	rule, err := sample.Learn(ctx, doc.Settings, fixed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; log a longer run, or give the rule as settings", doc.Name, err)
	}

	l := &Learned{Summary: rule.Summary, Values: map[settings.Key]json.RawMessage{}, Assignments: rule.Assignments, rule: rule}
	for _, a := range rule.Assignments {
		if l.Values[a.Key] = json.RawMessage(a.Value); !json.Valid(l.Values[a.Key]) { // it is not a number or a bool
			l.Values[a.Key], _ = json.Marshal(a.Value) // a string always has an encoding
		}
	}
	if l.Settings, err = doc.Settings.With(rule.Assignments...); err != nil {
		return nil, fmt.Errorf("%s: the rule seems to be %s, which the settings cannot hold: %w", doc.Name, rule.Summary, err)
	}
	return l, nil
}

// setShare adds to the summary how much of a log the rule explains. Each failing finding
// counts as one event that is wrong or missing. The share is rounded down.
func (l *Learned) setShare(failing, events int) {
	perMille := 1000 * max(events-failing, 0) / max(events, 1)
	percent := strings.TrimSuffix(fmt.Sprintf("%d.%d", perMille/10, perMille%10), ".0")
	l.Summary = message.NewPrinter(language.English).Sprintf("%s; explains %s%% of %d events", l.rule.Summary, percent, events)
}

// RuleYAML returns the settings that the log was judged by, as a --config file.
func (r *Result) RuleYAML() string {
	s, rule := r.Settings, audit.NewRule(r.Settings)
	s.Ticks, s.Engine.Collide = 0, settings.Default().Engine.Collide
	if s.Level.From.Line > 0 && !filepath.IsAbs(s.Level.File) {
		s.Level.File = filepath.Join(filepath.Dir(s.Level.From.File), s.Level.File)
	}
	if absolute, err := filepath.Abs(s.Level.File); err == nil && s.Level.File != "" {
		s.Level.File = absolute // the file may be saved in another folder
	}
	comment := rule.Describe()
	if r.Learned != nil {
		comment = r.Learned.rule.Summary
	}
	always := append(slices.Clone(rule.Traits().Settings), settings.LogGrace)
	if s.Log.EffectiveRule() != settings.ByExpression {
		always = append(always, settings.LogRule)
	}
	return fmt.Sprintf("# The rule for aoiviz audit --config: %s.\n%s", textfmt.Sanitize(strings.Join(strings.Fields(comment), " ")), s.YAML(always...))
}
