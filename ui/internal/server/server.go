// Package server holds the panels of the Server layout, and the background work behind them:
// learning a log's rule, auditing the log, and following a pair through it.
//
// Each open log has a [logState]. [Logs.Update] says which results are wanted now, and a panel
// draws whichever results have arrived.
package server

import (
	"context"
	"maps"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/pairhistory"
	"aoiviz/internal/document"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Logs owns the state of every open log.
type Logs struct {
	workspaces *workspace.Set
	toast      *widget.Toast
	states     map[*workspace.Workspace]*logState
}

// NewLogs returns Logs that follow whichever workspace is shown.
func NewLogs(workspaces *workspace.Set, toast *widget.Toast) *Logs {
	return &Logs{workspaces: workspaces, toast: toast, states: map[*workspace.Workspace]*logState{}}
}

// logState is the results of one log, and the state of its panels.
type logState struct {
	w     *workspace.Workspace
	toast *widget.Toast
	log   *document.Document // with the settings and edits that are shown

	rule      ruleState
	audit     job[*document.Document, int, *auditResult]
	incidents incidentList
	entities  widget.Table
	cloud     job[*document.Document, *auditResult, *pairhistory.Cloud]
	pair      pairView
	events    eventTable

	tab   tab
	notes widget.Scroll
}

// auditResult is an audit, with the lists that the panels make from it.
type auditResult struct {
	*auditrun.Result
	findings   []*oracle.Finding          // in the order of Result.Findings
	incidentOf map[int]*auditrun.Incident // by the Serial of a finding that fails
	entities   []entityRow
	serial     int // differs from that of the log's previous auditResult
}

func newAuditResult(ctx context.Context, result *auditrun.Result, serial int) *auditResult {
	r := &auditResult{Result: result, findings: result.OracleFindings(), incidentOf: map[int]*auditrun.Incident{}, serial: serial}
	for i := range r.Incidents {
		for _, finding := range r.Incidents[i].Findings {
			r.incidentOf[r.findings[finding].Serial] = &r.Incidents[i]
		}
	}
	r.entities = listEntities(ctx, result.Document(), r.findings)
	return r
}

func (l *Logs) current() *logState {
	w := l.workspaces.Current()
	if l.states[w] == nil {
		l.states[w] = &logState{w: w, toast: l.toast}
	}
	return l.states[w]
}

// Update starts the work that the panels need, and takes what has finished. It starts no work on
// the log during a drag, which changes the log many times. It reports whether the panels may have changed.
func (l *Logs) Update(activity workspace.Activity) bool {
	s, open := l.current(), l.workspaces.All()
	wasBusy, oldPair := s.busy(), s.pair.selected
	maps.DeleteFunc(l.states, func(w *workspace.Workspace, other *logState) bool {
		if other != s || !w.ShowsServer() {
			other.stop()
		}
		return !slices.Contains(open, w)
	})
	if !s.w.ShowsServer() {
		return false
	}
	s.updateRule()
	s.pair.followSelection(s.w, activity)
	if log := s.w.Session().Result().Log; log != nil && !activity.MovingEntity && s.w.Session().UpToDate() {
		s.log = log
	}
	if s.log != nil {
		s.updateResults()
	}
	return wasBusy || s.busy() || s.pair.selected != oldPair
}

func (s *logState) updateResults() {
	s.updateEvents()
	if s.rule.pending() {
		return
	}
	log, options, serial := s.log, auditrun.Options{Learned: s.rule.inUse()}, s.incidents.audits+1
	if s.w.Session().UpToDate() && s.audit.want(log, log.Steps(), func(ctx context.Context, progress func(int, int)) (*auditResult, error) {
		options.Progress = progress
		result, err := options.Run(ctx, log)
		if err == nil {
			err = log.Err() // a server program that has failed sends no events, which would look like misses
		}
		if err != nil {
			return nil, err
		}
		return newAuditResult(ctx, result, serial), nil
	}) {
		s.incidents.audits++
	}
	s.updatePair()
	if result := s.audit.value; result != nil && s.tab == boundaryTab {
		s.cloud.want(log, result, func(ctx context.Context, _ func(int, int)) (*pairhistory.Cloud, error) {
			return pairhistory.Scatter(ctx, log, result.findings)
		})
	} else {
		s.cloud.stop()
	}
}

// stoppable is any job.
type stoppable interface {
	stop()
	busy() bool
}

func (s *logState) jobs() []stoppable {
	return []stoppable{&s.rule.learning, &s.audit, &s.cloud, &s.pair.history, &s.events.rows}
}

func (s *logState) stop() {
	for _, j := range s.jobs() {
		j.stop()
	}
}

func (s *logState) busy() bool { return slices.ContainsFunc(s.jobs(), stoppable.busy) }

// Idle reports whether every result for the log that is shown has arrived.
func (l *Logs) Idle() bool { return !l.current().busy() }

// Cancel stops learning or auditing, and reports whether either was in progress.
func (l *Logs) Cancel() bool {
	s := l.current()
	return s.rule.learning.cancel() || s.audit.cancel()
}

// Close stops all work.
func (l *Logs) Close() {
	for _, s := range l.states {
		s.stop()
	}
}

// Audit returns the audit of the log that is shown, or nil if there is none yet.
func (l *Logs) Audit() *auditrun.Result {
	if s := l.current(); s.w.ShowsServer() && s.audit.value != nil {
		return s.audit.value.Result
	}
	return nil
}
