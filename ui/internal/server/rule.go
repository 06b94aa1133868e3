package server

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/audit"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// ruleState knows whether a log's rule comes from the user or from learning.
type ruleState struct {
	learning job[*document.Document, int, *auditrun.Learned]
	wanted   bool              // the user has given no rule, or has asked for the rule to be learned
	asked    bool              // the user has asked, and the result has not been applied yet
	applied  *auditrun.Learned // or nil
	// appliedText is the ruleText of the settings that applied gave.
	appliedText string

	// description is a cache of the rule in the settings, in words. Making a Rule may compile an expression.
	description      string
	describedVersion int // of the editor
}

// ruleText lists the settings of the rule that have been given.
func ruleText(s settings.Settings) string {
	var text strings.Builder
	for _, setting := range auditrun.GivenRule(s) {
		text.WriteString(string(setting.Key) + "=" + setting.Get(s) + "\n")
	}
	return text.String()
}

// pending reports whether there is no rule to judge by yet.
func (r *ruleState) pending() bool { return r.wanted && !r.learning.ready }

// inUse returns the learned rule that the log is judged by, or nil.
func (r *ruleState) inUse() *auditrun.Learned {
	if !r.wanted {
		return nil
	}
	return r.applied
}

// updateRule learns the rule if the user has given none, and puts the result in the settings.
func (s *logState) updateRule() {
	r, e := &s.rule, s.w.Editor()
	doc, text := e.Document(), ruleText(e.Settings())
	if r.wanted = r.asked || !e.Editable() && (text == "" || text == r.appliedText); !r.wanted {
		r.learning.stop()
		s.w.SetRulePending(false)
		return
	}
	// A live log is learned again each time that its length doubles, up to the size of the sample.
	const longestSample = 1 << 14
	r.learning.want(doc, bits.Len(uint(min(doc.Steps(), longestSample))), func(ctx context.Context, _ func(int, int)) (*auditrun.Learned, error) {
		blank := *doc
		var err error
		if blank.Settings, err = auditrun.WithoutRule(doc.Settings); err != nil {
			return nil, err
		}
		return auditrun.Learn(ctx, &blank, nil)
	})
	if learned := r.learning.value; learned != nil && (learned != r.applied || text != r.appliedText) {
		s.applyRule(learned, text)
	}
	if r.asked && r.learning.ready {
		r.asked = false
		s.toast.OK(r.learning.err)
	}
	s.w.SetRulePending(r.pending())
}

func (s *logState) applyRule(learned *auditrun.Learned, currentText string) {
	r, e := &s.rule, s.w.Editor()
	next, err := auditrun.WithoutRule(e.Settings())
	if err == nil {
		next, err = next.With(slices.Concat(learned.Assignments, radiiWithinRange(learned.Settings))...)
	}
	if err == nil && ruleText(next) != currentText {
		err = e.AdoptSettings(next)
	}
	if err != nil {
		r.learning.value, r.learning.err = nil, err
		return
	}
	r.applied, r.appliedText = learned, ruleText(next)
}

// radiiWithinRange returns assignments that shrink the radii to what a rule of cells covers, or nil. That
// rule ignores the radii, but a simulation of the same moves would miss every subject that is past the cells.
func radiiWithinRange(s settings.Settings) []settings.Assignment {
	coveredCm := s.Engine.Rule().Cells(0) * int64(s.Engine.Ranges.CellCm)
	if s.Log.EffectiveRule() != settings.ByCells || coveredCm == 0 || coveredCm >= int64(s.Engine.Interest.LeaveCm) {
		return nil
	}
	metres := geom.FormatMetres(int32(coveredCm))
	return []settings.Assignment{settings.Assign("", settings.Enter, metres), settings.Assign("", settings.Leave, metres)}
}

// describeRule says in a sentence or two what the log is judged by.
func (s *logState) describeRule() string {
	r, result := &s.rule, s.audit.value
	switch learned := r.inUse(); {
	case r.pending():
		return "No rule was given, so it is being learned from the server's events. Esc cancels."
	case learned != nil && result != nil && result.Learned != nil:
		return "Learned rule: " + result.Learned.Summary + "." + textfmt.Either(result.MostlyUnexplained(), " That is only the nearest rule; no rule fits well.", "")
	case learned != nil:
		return "Learned rule: " + learned.Summary + "."
	}
	if e := s.w.Editor(); r.description == "" || r.describedVersion != e.Version() {
		r.description, r.describedVersion = audit.NewRule(e.Settings()).Describe(), e.Version()
	}
	rule := r.description + "."
	switch {
	case r.wanted && errors.Is(r.learning.err, context.Canceled):
		return "Learning was cancelled. Default rule, " + rule
	case r.wanted && errors.Is(r.learning.err, auditrun.ErrTooFewEvents):
		return "Too few events to learn from. Default rule, " + rule
	case r.wanted && r.learning.err != nil:
		return "Default rule, " + rule + " " + widget.Advice(r.learning.err.Error()) + "."
	case result != nil && result.HasWrongRule():
		return "Your rule does not fit this log, so try Learn. It is " + rule
	}
	return "Your rule, " + rule
}

// RulePanel says what the log is judged by, and has the button that simulates the log's moves.
type RulePanel struct {
	Logs     *Logs
	Simulate widget.Action
}

const maxRuleLines = 4

// Shown implements [dock.Panel].
func (RulePanel) Shown(w *workspace.Workspace) bool { return w.ShowsServer() }

// Length implements [dock.FixedPanel].
func (p RulePanel) Length(f *dock.Frame, side display.Rect) float64 {
	lines := f.List().Wrap(p.Logs.current().describeRule(), display.Small, side.Width()-2*margin, maxRuleLines)
	return float64(max(len(lines), 2))*lineHeight + widget.ListRowHeight + 2*margin + widget.Gap
}

// Draw implements [dock.Panel].
func (p RulePanel) Draw(f *dock.Frame, r display.Rect) {
	s := p.Logs.current()
	f.List().Fill(r, assets.Fade(assets.Player, 0.09))
	r = r.Inset(margin)
	buttons := r.CutBottom(widget.ListRowHeight)
	drawParagraph(f, &r, s.describeRule(), maxRuleLines, assets.Text)
	f.ButtonLeft(&buttons, p.Simulate.Label, false, p.Simulate)
	if s.rule.inUse() == nil && !s.rule.pending() && !s.w.Editor().Editable() {
		f.ButtonLeft(&buttons, "Learn", false, widget.Action{Help: "work out the server's rule from its events, and judge by that rule", Do: func() {
			s.rule.learning.stop()
			s.rule = ruleState{asked: true}
		}})
	}
}

// Progress returns a progress bar while the log that is shown has no audit yet.
func (l *Logs) Progress() []widget.Progress {
	switch s := l.current(); {
	case s.rule.pending() && s.rule.learning.busy():
		return []widget.Progress{{Text: "Step 1 of 2: learning the server's rule. Esc cancels."}}
	case s.audit.run != nil && !s.audit.ready && !s.w.Editor().Editable():
		step := textfmt.Either(s.rule.inUse() != nil, "Step 2 of 2: auditing", "Auditing")
		return []widget.Progress{{Text: fmt.Sprintf("%s the log, %d%%. Esc cancels.", step, s.audit.percent()), Percent: s.audit.percent()}}
	}
	return nil
}
