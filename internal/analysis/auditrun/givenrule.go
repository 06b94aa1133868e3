package auditrun

import (
	"context"
	"errors"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// ruleKeys are the settings that state an audit's rule.
var ruleKeys = []settings.Key{
	settings.Cell, settings.Range, settings.Enter, settings.Leave, settings.Shape, settings.Vertical, settings.Cap, settings.Shared,
	settings.LogRule, settings.LogGrace, settings.LogLeaves, settings.LogSees, settings.LogHides, settings.LogReach,
	settings.LogCell, settings.LogOrigin, settings.LogBand, settings.LogRanges, settings.LogSeenWithin, settings.LogRangeColumn,
	settings.LogInferPlayers, settings.LogTolerance,
}

// GivenRule returns the settings of the rule that have been assigned, or that differ from their defaults.
func GivenRule(s settings.Settings) (given []settings.Setting) {
	for _, key := range ruleKeys {
		if setting, _ := settings.Lookup(key); slices.Contains(s.Given, key) || setting.Get(s) != setting.Get(settings.Default()) {
			given = append(given, setting)
		}
	}
	return given
}

// HasRule reports whether the user has given any part of the rule, even with its default value.
func HasRule(s settings.Settings) bool { return GivenRule(s) != nil }

// WithoutRule returns s as it would be if no part of the rule had been given.
func WithoutRule(s settings.Settings) (settings.Settings, error) {
	var defaults []settings.Assignment
	for _, setting := range GivenRule(s) {
		defaults = append(defaults, settings.Assign("", setting.Key, setting.Get(settings.Default())))
	}
	s, err := s.With(defaults...)
	s.Given = slices.DeleteFunc(slices.Clone(s.Given), func(key settings.Key) bool { return slices.Contains(ruleKeys, key) })
	return s, err
}

// RunOrLearn is like Run. But if the user has given no rule, and the default rule is clearly not
// the server's, it judges the log by a learned rule.
func (o Options) RunOrLearn(ctx context.Context, doc *document.Document) (*Result, error) {
	result, err := o.Run(ctx, doc)
	if err != nil || HasRule(doc.Settings) || !result.HasWrongRule() {
		return result, err
	}
	o.Learn = true
	learned, err := o.Run(ctx, doc)
	if errors.Is(err, ErrTooFewEvents) {
		return result, nil
	}
	return learned, err
}
