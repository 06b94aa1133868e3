package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/logrows"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// saveFinding writes one finding as a scenario or as a trimmed log. It only warns if there is no such finding.
func (c *auditCommand) saveFinding(result *auditrun.Result, flags *Flags) (saved bool, err error) {
	finding, err := result.ChooseFinding(c.Finding)
	switch {
	case err != nil:
	case slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(c.Output))):
		err = c.saveTrimmedLog(result, finding, flags.assignments)
	default:
		err = c.saveScenario(result, finding)
	}
	if errors.Is(err, auditrun.ErrNoRepro) {
		warn(fmt.Sprintf("did not write %s: %v", c.Output, err))
		return false, nil
	}
	return err == nil, err
}

// saveScenario runs the scenario first, so that it can say if it does not show the finding.
func (c *auditCommand) saveScenario(result *auditrun.Result, finding *audit.Finding) error {
	repro, err := result.ExtractRepro(c.Finding)
	if err != nil {
		return err
	}
	if !reproduces(repro, finding) {
		const caveat = "does not reproduce the finding: aoiviz's own engine gets these moves right, so the fault is in something that only the server does"
		warn(fmt.Sprintf("%s %s; -o OUT.jsonl writes a trimmed log that still fails", c.Output, caveat))
		repro.About = "This scenario " + caveat + ". " + repro.About
	}
	return writeScenario(c.Output, string(replays.WriteScenario(repro)))
}

// reproduces reports whether the check command finds the same fault in a scenario.
func reproduces(repro document.Repro, want *audit.Finding) bool {
	doc, err := replays.Read("repro.yaml", bytes.NewReader(replays.WriteScenario(repro)))
	if err != nil {
		return false
	}
	result := check.Run(doc, noProgress)
	return len(result.Failed) > 0 || slices.ContainsFunc(result.Findings, func(f analysis.Finding) bool {
		return !f.Tolerated && f.Kind == want.Kind.String() && f.Observer == want.Observer && f.Subject == want.Subject
	})
}

// saveTrimmedLog writes the log in the columns and units that the flags give. If that is not
// possible, as for a path into a JSON list, it writes aoiviz's own columns.
func (c *auditCommand) saveTrimmedLog(result *auditrun.Result, finding *audit.Finding, given []settings.Assignment) error {
	if result.Learned != nil {
		given = slices.Concat(given, result.Learned.Assignments)
	}
	trim := func(assignments []settings.Assignment) ([]byte, error) {
		s, err := settings.Default().With(assignments...)
		if err != nil {
			return nil, err
		}
		dialect := logrows.Dialect{Columns: s.Log.Columns, Scale: s.Log.Scale, YUp: s.Log.Up == settings.UpY}
		return result.TrimLog(context.Background(), finding, dialect, func(text []byte) (*document.Document, error) {
			return replays.Read(c.Output, bytes.NewReader(text), assignments...)
		})
	}
	text, err := trim(given)
	plain := slices.DeleteFunc(slices.Clone(given), func(a settings.Assignment) bool {
		return slices.Contains([]settings.Key{settings.LogColumns, settings.LogPatterns, settings.LogEvents, settings.LogTimeFormat}, a.Key)
	})
	if errors.Is(err, auditrun.ErrNotTrimmed) && len(plain) < len(given) {
		if text, err = trim(plain); err == nil {
			warn(c.Output + " has aoiviz's own columns and event names, so audit it without --columns, log.patterns and log.events")
		}
	}
	if err != nil {
		return err
	}
	if result.Learned != nil && c.SaveRule == "" {
		warn(c.Output + " is too short to learn from; write the rule with --save-rule, and audit the trimmed log with --config")
	}
	return writeScenario(c.Output, string(text))
}
