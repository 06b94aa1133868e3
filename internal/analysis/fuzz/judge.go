package fuzz

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/internal/analysis"
	"aoiviz/internal/audit"
	"aoiviz/internal/serverproc"
	"aoiviz/internal/settings"
)

// outcome is how a scene failed. The zero outcome is a pass.
type outcome struct {
	ticks    int // up to and including the first tick that fails
	findings []analysis.Finding
	failure  *serverproc.Failure // or nil
}

func (o outcome) failed() bool { return o.ticks > 0 }

// sameKind reports whether both outcomes are wrong events, or both are the same kind of failure of the program.
func (o outcome) sameKind(other outcome) bool {
	if o.failure != nil && other.failure != nil {
		return o.failure.Kind == other.failure.Kind
	}
	return o.failure == other.failure && o.failed() == other.failed()
}

// judge plays scenes into a program, with a new process for each scene.
type judge struct {
	command  serverproc.Command
	grace    time.Duration // for the program to exit after its input is closed
	settings settings.Settings
	slowest  time.Duration // the longest that the program has taken for an answer
}

// play audits a scene, and stops at the first tick that fails.
func (j *judge) play(ctx context.Context, s scene) (outcome, error) {
	server := serverproc.New(ctx, j.command)
	defer server.Close(j.grace)
	doc := server.Attach(s.script().document("fuzz", j.settings))
	log, _ := doc.Served()
	positions, auditor := engine.New(j.settings.Engine), audit.New(j.settings)
	for step := range doc.Steps() {
		start := time.Now()
		err := log.Answer(step)
		if failure, ok := errors.AsType[*serverproc.Failure](err); ok {
			finding := analysis.Finding{Layer: "server", Kind: string(failure.Kind), From: failure.Tick, Cause: failure.Error()}
			return outcome{ticks: step + 1, findings: []analysis.Finding{finding}, failure: failure}, nil
		} else if err != nil {
			return outcome{}, err
		}
		j.slowest = max(j.slowest, time.Since(start))

		frame := positions.StepPositions(doc.Tick(step), doc.Commands(step))
		frame.Range = &ranges.Outcome{}
		auditor.StepLog(frame, log, step)
		if err := cmp.Or(auditor.CheckColumns(), auditor.Err()); err != nil {
			return outcome{}, err
		}
		if findings := j.failing(auditor); len(findings) > 0 {
			return outcome{ticks: step + 1, findings: findings}, nil
		}
	}
	return outcome{}, nil
}

func (j *judge) failing(a *audit.Auditor) (findings []analysis.Finding) {
	for _, f := range slices.Concat(a.Ended, a.Open) {
		if !f.Tolerated {
			findings = append(findings, analysis.NewFinding(&f.Finding, j.settings.Engine.Ranges.Strategy))
		}
	}
	return findings
}
