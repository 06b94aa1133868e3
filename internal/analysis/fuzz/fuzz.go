// Package fuzz searches for moves that make a server program wrong.
//
// It generates seeded scenes that aim at common bugs, plays each scene into the program, and
// audits the answers. It then shrinks the first scene that fails to a few entities and ticks.
package fuzz

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/analysis"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/serverproc"
	"aoiviz/internal/settings"
)

// Options says what to fuzz. Every field is required, except Learn and Fixed.
type Options struct {
	Command  serverproc.Command
	Settings settings.Settings // the rule, the seed, and the length of a run
	Area     geom.Rect         // every position is in it or on its edge
	Runs     int

	// Learn works out the rule from the program's answers to an ordinary crowd.
	// The settings that have the Fixed keys keep their values.
	Learn bool
	Fixed []settings.Key

	// Progress is called with a short description of the current work.
	Progress func(text string)
}

// Result is the result of the fuzz command.
type Result struct {
	OK       bool               `json:"ok"`
	Runs     int                `json:"runs"` // including the run that failed
	Seed     uint64             `json:"seed"`
	Rule     string             `json:"rule"`
	Learned  *auditrun.Learned  `json:"learned,omitempty"`
	Findings []analysis.Finding `json:"findings"` // of the smallest scene
	// Repeatable is false if the smallest scene did not fail when it was played again.
	Repeatable bool `json:"repeatable"`

	Settings settings.Settings   `json:"-"` // that the answers were judged by
	Repro    *document.Repro     `json:"-"` // the smallest scene, or nil
	Entities int                 `json:"-"` // of the Repro
	Failure  *serverproc.Failure `json:"-"` // set if the finding is that the program broke the protocol
}

// exitGrace is how long a program has to exit after a run.
const exitGrace = 200 * time.Millisecond

// Run fuzzes the program until a run fails. It returns an error, and not a finding,
// if the program cannot answer a tick that has no entities.
func (o Options) Run(ctx context.Context) (*Result, error) {
	j := &judge{command: o.Command, grace: exitGrace, settings: o.Settings}
	if empty, err := j.play(ctx, scene{ticks: make([][]state, 2)}); err != nil {
		return nil, err
	} else if empty.failure != nil {
		return nil, fmt.Errorf("with no entities at all, %w", empty.failure)
	}

	r := &Result{OK: true, Seed: o.Settings.Engine.Seed, Findings: []analysis.Finding{}, Repeatable: true}
	if o.Learn {
		var err error
		if r.Learned, err = o.learn(ctx); err != nil {
			return nil, err
		}
		j.settings = r.Learned.Settings
		j.settings.Ticks = o.Settings.Ticks
	}
	r.Settings, r.Rule = j.settings, audit.NewRule(j.settings).Describe()

	filter := newPositionFilter(o.Area, j.settings, o.Learn)
	for r.OK && r.Runs < o.Runs {
		r.Runs++
		o.Progress(fmt.Sprintf("run %d of %d", r.Runs, o.Runs))
		s := generate(&j.settings, &filter, r.Runs)
		result, err := j.play(ctx, s)
		if err == nil && result.failed() {
			err = o.shrink(ctx, r, &shrinker{judge: j, filter: &filter, best: s, outcome: result})
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// shrink fills in the Result of a run that has failed.
func (o Options) shrink(ctx context.Context, r *Result, s *shrinker) error {
	s.judge.grace, s.judge.command.Stderr = 0, nil
	if failure := s.outcome.failure; failure != nil && failure.Kind == serverproc.Hang {
		// Waiting for the whole timeout on every attempt that hangs would take many minutes.
		s.judge.command.Timeout = min(o.Command.Timeout, max(5*s.judge.slowest, 250*time.Millisecond))
	}
	s.progress = func(entities, ticks int) {
		o.Progress(fmt.Sprintf("run %d failed; shrinking it: %d entities, %d ticks", r.Runs, entities, ticks))
	}
	if s.run(ctx); s.err != nil {
		return s.err
	}
	s.judge.command.Timeout = o.Command.Timeout
	again, err := s.judge.play(ctx, s.best)
	if r.Repeatable = again.sameKind(s.outcome); r.Repeatable {
		s.outcome = again
	}

	first := s.outcome.findings[0]
	r.OK, r.Findings, r.Failure, r.Entities = false, s.outcome.findings, s.outcome.failure, len(s.best.entities)
	r.Repro = &document.Repro{
		Title: "fuzz: " + first.Kind, Config: r.Settings.Engine, Log: &r.Settings.Log, Ticks: s.best.changes(),
		About: fmt.Sprintf("Shrunk from run %d of seed %d. Run this scenario with --server to see the finding on tick %d.", r.Runs, r.Seed, first.From),
	}
	return err
}

// learn plays two crowds of walkers into the program: a dense crowd for a short radius, and a sparse
// crowd for a long radius. They stay away from the edges of the area, where bugs are likeliest.
func (o Options) learn(ctx context.Context) (*auditrun.Learned, error) {
	const (
		ticks, walkers = 300, 40
		stepMetres     = 0.5
	)
	o.Progress("learning the rule")
	area, commands := o.Area, make(script, ticks)
	centre := area.Min.Vec().Add(area.Max.Vec()).Scale(0.5).Point()
	maxHalfCm := int32(min(int64(area.Max.X)-int64(area.Min.X), int64(area.Max.Y)-int64(area.Min.Y)) * 9 / 20)
	for i, halfCm := range slices.Repeat([]int32{6000, 30_000}, walkers) {
		square := geom.Around(centre, min(halfCm, maxHalfCm))
		commands[0] = append(commands[0], engine.SpawnWanderer("e"+strconv.Itoa(i+1), square, stepMetres*o.Settings.Engine.Rate, engine.Traits{Player: true}))
	}

	server := serverproc.New(ctx, o.Command)
	defer server.Close(exitGrace)
	doc := server.Attach(commands.document("--learn", o.Settings))
	log, _ := doc.Served()
	if err := log.Answer(ticks - 1); err != nil {
		return nil, fmt.Errorf("--learn: %w; give the rule as settings, so that fuzz can shrink this failure", err)
	}
	return auditrun.Learn(ctx, doc, o.Fixed)
}
