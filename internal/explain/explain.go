// Package explain says why a player does or does not see a subject. It describes
// each stage of the interest check, with the numbers that the stage used. The why
// command and the window's inspector both show its text, so each sentence must be
// short enough for the inspector.
package explain

import (
	"fmt"
	"math"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/interest"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// Answer says why a player does or does not see a subject at the end of a tick.
// Its JSON keys are a contract.
type Answer struct {
	Tick     world.Tick  `json:"tick"`
	Observer string      `json:"observer"`
	Subject  string      `json:"subject"`
	Visible  bool        `json:"visible"`
	Stage    *string     `json:"stage"`    // the first stage that fails, or nil
	Distance *float64    `json:"distance"` // metres to the surface; nil if either is absent
	Fields   []string    `json:"fields"`   // the names of the disclosed fields
	Stages   []Stage     `json:"stages"`
	Rules    []FieldRule `json:"rules"`
	Outlook  string      `json:"outlook"` // what would change the answer
	Client   string      `json:"client"`  // what the client believes, and when it was last updated

	// Each of these is present only if its rule applies to the pair.
	Viewpoint string `json:"viewpoint,omitempty"` // the eye or ally that Distance is measured from
	Parent    string `json:"parent,omitempty"`    // the subject's parent
	Rank      int    `json:"rank,omitempty"`      // the subject's place among those that compete under the cap, from 1
	Cap       int    `json:"cap,omitempty"`

	distanceCm float64 // Distance before it is rounded
}

// Stage is one stage's verdict.
type Stage struct {
	Stage  interest.Stage `json:"-"` // interest.Stages for the fields
	Name   string         `json:"stage"`
	Passed *bool          `json:"passed"` // nil if it was not reached
	Detail string         `json:"detail"`
	Wrong  bool           `json:"-"` // the verdict contradicts the numbers, as for a ghost
}

// explainer holds what is needed to describe one pair.
type explainer struct {
	interest.Verdict
	view              document.View
	clients           clientSource // nil in a recording
	world             *world.World
	config            engine.Config
	pair              world.Pair
	observer, subject *world.Entity
}

// clientSource is implemented by a View that is being computed, but not by a recording.
type clientSource interface {
	Client(player world.Slot) *replication.Client
}

// Ask explains a pair at the end of a tick.
func Ask(view document.View, observer, subject string) *Answer {
	answer := &Answer{Tick: view.Frame().Tick, Observer: observer, Subject: subject, Fields: []string{}, Rules: []FieldRule{}}
	x := explainer{view: view, world: view.Frame().World, config: view.Config()}
	x.clients, _ = view.(clientSource)
	if reason := x.find(observer, subject); reason != "" {
		answer.Stage, answer.Outlook = new(interest.StageWorld.String()), reason
		answer.Stages = []Stage{{Name: *answer.Stage, Passed: new(false), Detail: reason}}
		if x.pair.Observer != world.Nobody && observer != subject && x.world.Bodies[x.pair.Observer].Player {
			answer.Client = x.describeClient(subject)
		}
		return answer
	}

	x.Verdict = view.Explain(x.pair)
	answer.Visible, answer.distanceCm, answer.Distance = x.Visible, x.DistanceCm, new(math.Round(x.DistanceCm*100)/1e4)
	answer.Fields, answer.Outlook, answer.Client = x.config.Interest.Fields.Names(x.Fields), x.outlook(), x.describeClient(subject)
	if x.Viewpoint != x.pair.Observer {
		answer.Viewpoint = x.world.Entities[x.Viewpoint].ID
	}
	answer.Rank, answer.Cap = x.Rank, x.Cap
	if x.isChild() {
		answer.Parent = x.subject.Parent
	}
	for _, stage := range x.stages() {
		s := Stage{Stage: stage, Name: stage.String()}
		if s.Detail, s.Wrong = x.describeStage(stage); stage <= x.Passed || x.Passed == interest.Stages {
			s.Passed = new(stage != x.Passed)
		}
		if stage == x.Passed && !x.Visible {
			answer.Stage = &s.Name
		}
		s.Wrong = s.Wrong || stage == x.Passed && x.Visible
		answer.Stages = append(answer.Stages, s)
	}

	fields := Stage{Stage: interest.Stages, Name: "fields", Detail: "none disclosed"}
	if x.Visible {
		fields.Passed, fields.Detail = new(true), fmt.Sprintf("%d of %d disclosed", len(answer.Fields), len(x.config.Interest.Fields))
	}
	answer.Stages = append(answer.Stages, fields)
	answer.Rules = x.fieldRules()
	return answer
}

// find looks up the two entities. If they cannot form a pair, it returns the reason.
func (x *explainer) find(observer, subject string) (reason string) {
	var alive bool
	if x.pair.Observer, alive = x.view.Lookup(observer); !alive {
		return observer + " is not in the world"
	}
	if x.pair.Subject, alive = x.view.Lookup(subject); !alive {
		return subject + " is not in the world"
	}
	x.observer, x.subject = &x.world.Entities[x.pair.Observer], &x.world.Entities[x.pair.Subject]
	switch {
	case !x.world.Bodies[x.pair.Observer].Player:
		return observer + " is not a player, and only players observe"
	case observer == subject:
		return "an entity does not observe itself"
	}
	return ""
}

// describeStage gives a stage's numbers, and whether its verdict contradicts them.
func (x *explainer) describeStage(stage interest.Stage) (detail string, wrong bool) {
	if reason := x.bypassReason(); reason != "" && interest.StageCandidate <= stage && stage <= interest.StageSight {
		return "skipped: " + reason, false
	}
	switch stage {
	case interest.StageWorld:
		if x.world.Bodies[x.pair.Observer].Region != x.world.Bodies[x.pair.Subject].Region {
			return "different regions", false
		}
		if x.observer.Instance != x.subject.Instance {
			return fmt.Sprintf("instances %q and %q", x.observer.Instance, x.subject.Instance), false
		}
		return "same region and instance", false
	case interest.StageCandidate:
		return x.describeCandidate()
	case interest.StageDistance:
		return x.describeDistance(), false
	case interest.StageSight:
		return x.describeSight(), false
	case interest.StageParent:
		return x.describeParent(), false
	case interest.StageCap:
		return x.describeCap(), false
	default:
		switch {
		case !x.subject.Hidden:
			return "not hidden", false
		case x.subject.HiddenFrom(&x.observer.Standing):
			return "hidden, and not an ally", false
		}
		return "hidden, but an ally", false
	}
}

func (x *explainer) describeCandidate() (detail string, wrong bool) {
	observer, subject := &x.world.Bodies[x.Viewpoint], &x.world.Bodies[x.pair.Subject]
	rule := x.config.Rule().For(observer.ReachCm)
	gap, k := rule.CellOf(observer.Pos).Gap(rule.CellOf(subject.Pos)), rule.Cells(x.world.RangeExtentCm(x.pair.Subject))
	detail = fmt.Sprintf("%s away%s, range %d", textfmt.Count(int(gap), "cell"), x.fromViewpoint(), k)
	switch isCandidate := x.Passed > interest.StageCandidate; {
	case x.Passed == interest.StageWorld || isCandidate == (gap <= k):
		return detail, false
	case isCandidate:
		return detail + ": ghost", true
	}
	return detail + ": missed", true
}

func (x *explainer) describeSight() string {
	switch open := slices.IndexFunc(x.Rays, func(r interest.Sightline) bool { return !r.Stopped }); {
	case open == 0, x.Viewpoint == x.pair.Subject:
		return "clear" + x.fromViewpoint()
	case open > 0:
		return "edge clears " + x.obstacleName() + x.fromViewpoint()
	case x.observer.XRay:
		return "skipped: xray sees through " + x.obstacleName()
	}
	return "blocked by " + x.obstacleName() + x.fromViewpoint()
}

// obstacleName names the obstacle that stopped the ray to the centre.
func (x *explainer) obstacleName() string {
	if ray := x.Rays[0]; ray.Obstacle < 0 {
		name, _ := BlockingPart(x.world.Level, ray)
		return name
	}
	return x.world.ObstacleName(x.Rays[0].Obstacle)
}

// outlook says how close the pair is to entering or leaving.
func (x *explainer) outlook() string {
	_, ghost := x.describeCandidate()
	radius := textfmt.Either(x.subject.SeenWithinCm > 0, "its seen_within", "the enter radius")
	switch beyond := x.DistanceCm - float64(x.EnterCm); {
	case x.Visible != (x.Passed == interest.Stages):
		return "an injected fault overrides the stages"
	case x.relevancyOutlook() != "":
		return x.relevancyOutlook()
	case x.Visible:
		return "leaves if it moves " + textfmt.Distance(float64(x.LeaveCm)-math.Ceil(x.DistanceCm)+1) + " farther" + x.fromViewpoint()
	case x.Passed == interest.StageWorld:
		return "not visible at any distance"
	case ghost && x.Passed > interest.StageCandidate:
		return "a range ghost; a later stage hides it"
	case beyond <= 0:
		return textfmt.Distance(math.Floor(0-beyond)) + " inside " + radius
	case x.Teleported && x.DistanceCm <= float64(x.LeaveCm):
		return "teleported, so the enter radius applies"
	case x.RadiusCm != x.EnterCm:
		return "just left; enters again at " + textfmt.Metres(x.EnterCm)
	default:
		return textfmt.Distance(beyond) + " outside " + radius
	}
}
