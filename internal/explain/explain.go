// Package explain puts one pair's verdict into words, stage by stage and with the
// numbers. The why command and the window's inspector both show it.
package explain

import (
	"fmt"
	"math"
	"slices"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// Answer says why a player does or does not see a subject at the end of a tick.
// Its JSON keys are a contract.
type Answer struct {
	Tick     world.Tick `json:"tick"`
	Observer string     `json:"observer"`
	Subject  string     `json:"subject"`
	Visible  bool       `json:"visible"`
	Stage    *string    `json:"stage"`    // the first that fails
	Distance *float64   `json:"distance"` // metres to the surface; nil if either is absent
	Fields   []string   `json:"fields"`   // those disclosed
	Stages   []Stage    `json:"stages"`
	Rules    []Rule     `json:"rules"`
	Outlook  string     `json:"outlook"` // how far it is from flipping
	Client   string     `json:"client"`  // what the client believes, and when it last heard
}

// Stage is one stage's verdict.
type Stage struct {
	Name   string `json:"stage"`
	Passed *bool  `json:"passed"` // nil if it was not reached
	Detail string `json:"detail"`
	Wrong  bool   `json:"-"` // its verdict contradicts its numbers
}

// asker has all that the wording needs.
type asker struct {
	interest.Verdict
	engine            document.View
	clients           Clients // nil in a recording
	world             *world.World
	config            engine.Config
	pair              world.Pair
	observer, subject *world.Entity
}

// Clients is what a View also has if it is being computed, and not played back.
type Clients interface {
	Client(player world.Slot) *replication.Client
}

// Ask explains a pair at the end of a tick.
func Ask(e document.View, observer, subject string) *Answer {
	answer := &Answer{Tick: e.Frame().Tick, Observer: observer, Subject: subject, Fields: []string{}, Rules: []Rule{}}
	a := asker{engine: e, world: e.Frame().World, config: e.Config()}
	a.clients, _ = e.(Clients)
	if reason := a.find(observer, subject); reason != "" {
		answer.Stage, answer.Outlook = new(interest.StageWorld.String()), reason
		answer.Stages = []Stage{{Name: *answer.Stage, Passed: new(false), Detail: reason}}
		if a.pair.Observer != world.Nobody && observer != subject && a.world.Bodies[a.pair.Observer].Player {
			answer.Client = a.client(subject)
		}
		return answer
	}

	a.Verdict = e.Explain(a.pair)
	answer.Visible, answer.Distance = a.Visible, new(math.Round(a.DistanceCm*100)/1e4)
	answer.Fields, answer.Outlook, answer.Client = a.config.Interest.Fields.Names(a.Fields), a.outlook(), a.client(subject)
	for stage := range interest.Stages {
		s := Stage{Name: stage.String()}
		if s.Detail, s.Wrong = a.evidence(stage); stage <= a.Passed {
			s.Passed = new(stage < a.Passed)
		}
		if stage == a.Passed && !a.Visible {
			answer.Stage = &s.Name
		}
		s.Wrong = s.Wrong || stage == a.Passed && a.Visible
		answer.Stages = append(answer.Stages, s)
	}

	fields := Stage{Name: "fields", Detail: "none disclosed"}
	if a.Visible {
		fields.Passed, fields.Detail = new(true), fmt.Sprintf("%d of %d disclosed", len(answer.Fields), len(a.config.Interest.Fields))
	}
	answer.Stages = append(answer.Stages, fields)
	answer.Rules = a.rules()
	return answer
}

// find looks the pair up, or says why there is none.
func (a *asker) find(observer, subject string) (reason string) {
	var alive bool
	if a.pair.Observer, alive = a.engine.Lookup(observer); !alive {
		return observer + " is not in the world"
	}
	if a.pair.Subject, alive = a.engine.Lookup(subject); !alive {
		return subject + " is not in the world"
	}
	a.observer, a.subject = &a.world.Entities[a.pair.Observer], &a.world.Entities[a.pair.Subject]
	switch {
	case !a.world.Bodies[a.pair.Observer].Player:
		return observer + " is not a player, and only players observe"
	case observer == subject:
		return "nothing observes itself"
	}
	return ""
}

// Metres writes a length that was set, such as a radius.
func Metres(cm int32) string { return geom.FormatMetres(cm) + " m" }

// Exactly writes a measured distance. It rounds up, so that what is past a
// radius never reads as equal to it.
func Exactly(cm float64) string { return fmt.Sprintf("%.2f m", math.Ceil(cm)/100) }

// evidence gives a stage's numbers, and whether its verdict contradicts them.
func (a *asker) evidence(stage interest.Stage) (detail string, wrong bool) {
	switch stage {
	case interest.StageWorld:
		if a.world.Bodies[a.pair.Observer].Region != a.world.Bodies[a.pair.Subject].Region {
			return "another region", false
		}
		if a.observer.Instance != a.subject.Instance {
			return fmt.Sprintf("instances %q and %q", a.observer.Instance, a.subject.Instance), false
		}
		return "same region and instance", false
	case interest.StageCandidate:
		return a.candidacy()
	case interest.StageDistance:
		sign, radius := "≤", "enter"
		if a.DistanceCm > float64(a.RadiusCm) {
			sign = ">"
		}
		if a.RadiusCm != a.EnterCm {
			radius = "leave"
		}
		return fmt.Sprint(Exactly(a.DistanceCm), " ", sign, " ", radius, " ", Metres(a.RadiusCm)), false
	case interest.StageSight:
		return a.sight(), false
	default:
		switch {
		case !a.subject.Hidden:
			return "not hidden", false
		case a.subject.HiddenFrom(&a.observer.Standing):
			return "hidden, and no ally", false
		}
		return "hidden, but an ally", false
	}
}

func (a *asker) candidacy() (detail string, wrong bool) {
	observer, subject := &a.world.Bodies[a.pair.Observer], &a.world.Bodies[a.pair.Subject]
	rule := a.config.Rule().For(observer.ReachCm)
	gap, k := rule.CellOf(observer.Pos).Gap(rule.CellOf(subject.Pos)), rule.Cells(subject.ExtentCm)
	detail = fmt.Sprintf("%s away, range %d", textfmt.Count(int(gap), "cell"), k)
	switch offered := a.Passed > interest.StageCandidate; {
	case a.Passed == interest.StageWorld || offered == (gap <= k):
		return detail, false
	case offered:
		return detail + ": ghost", true
	}
	return detail + ": missed", true
}

func (a *asker) sight() string {
	switch open := slices.IndexFunc(a.Rays, func(r interest.Sightline) bool { return !r.Stopped }); {
	case open == 0:
		return "clear"
	case open > 0:
		return "edge clears " + a.obstacle()
	}
	return "blocked by " + a.obstacle()
}

// obstacle names what stopped the ray to the centre.
func (a *asker) obstacle() string {
	if ray := a.Rays[0]; ray.Obstacle < 0 {
		return a.world.Level.FaceName(ray.Face)
	}
	return a.world.ObstacleName(a.Rays[0].Obstacle)
}

func (a *asker) outlook() string {
	_, ghost := a.candidacy()
	switch beyond := a.DistanceCm - float64(a.EnterCm); {
	case a.Visible != (a.Passed == interest.Stages):
		return "a fault overrides the stages"
	case a.Visible:
		return "leaves if " + Exactly(float64(a.LeaveCm)-math.Ceil(a.DistanceCm)+1) + " farther"
	case a.Passed == interest.StageWorld:
		return "no distance would change that"
	case ghost && a.Passed > interest.StageCandidate:
		return "only a later stage hides this ghost"
	case beyond <= 0:
		return "near enough, by " + Exactly(math.Floor(0-beyond))
	case a.Teleported && a.DistanceCm <= float64(a.LeaveCm):
		return "a teleport earns no hysteresis"
	case a.RadiusCm != a.EnterCm:
		return "just left; enters again at " + Metres(a.EnterCm)
	default:
		return "within enter if " + Exactly(beyond) + " nearer"
	}
}

// String writes the answer for people.
func (a *Answer) String() string {
	var out textfmt.Page
	line := out.Line
	mark := func(passed bool) string { return textfmt.Either(passed, "yes", "NO") }
	line("Does %s see %s at the end of tick %d? %s", a.Observer, a.Subject, a.Tick, textfmt.Either(a.Visible, "Yes.", "No."))
	for _, s := range a.Stages {
		verdict := "-"
		if s.Passed != nil {
			verdict = mark(*s.Passed)
		}
		line("  %-3s  %-9s  %s", verdict, s.Name, s.Detail)
	}
	for _, r := range a.Rules {
		if a.Visible {
			line("       %-3s  %s (%s): %s", mark(r.Disclosed), r.Field, r.Audience, r.Detail())
		}
	}
	if a.Client != "" {
		line("So: %s; %s.", a.Outlook, a.Client)
	}
	return out.String()
}
