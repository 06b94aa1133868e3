package auditrun

import (
	"context"
	"errors"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// HasRule reports whether the user has given any part of the rule, even with its default value.
func (o Options) HasRule(doc *document.Document) bool {
	return len(GivenKeys(doc.Settings)) > 0 || slices.ContainsFunc(o.Fixed, func(key settings.Key) bool { return slices.Contains(ruleKeys, key) })
}

// RunOrLearn is like Run. But if the user has given no rule, and the default rule is clearly not
// the server's, it judges the log by a learned rule.
func (o Options) RunOrLearn(ctx context.Context, doc *document.Document) (*Result, error) {
	result, err := o.Run(ctx, doc)
	if err != nil || o.HasRule(doc) || !result.HasWrongRule() {
		return result, err
	}
	o.Learn = true
	learned, err := o.Run(ctx, doc)
	if errors.Is(err, ErrTooFewEvents) {
		return result, nil
	}
	return learned, err
}
