package view

import (
	"maps"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// ServerState is what a server believes about the observer, and the rule that it is judged by.
type ServerState struct {
	Boundary       audit.Boundary                // the zero Boundary if there is no observer
	Viewpoints     []audit.Boundary              // round each other entity that the observer sees from
	OwnRanges      map[world.Slot]audit.Boundary // round the observer, for each subject in Relevancy.OwnRanges
	UsesProperties bool                          // the rule follows the entities' properties, such as parent and xray
	HasBand        bool                          // the rule has hysteresis
	Despawned      []audit.EnteredSubject        // the subjects that are gone, and that the server has not removed
	Pair           *ServerAnswer                 // nil unless there is an observer and a subject
}

// ServerAnswer says whether the observer sees the subject, by the server's events and by the rule.
type ServerAnswer struct {
	Observer, Subject string
	audit.Status
}

// Seen returns the server's answer in a word.
func (a *ServerAnswer) Seen() string {
	if a.Unknown {
		return "Unknown"
	}
	return textfmt.Either(a.Entered, "Yes", "No")
}

// Wrong reports whether the server's answer contradicts the rule. A short lag may still be tolerated.
func (a *ServerAnswer) Wrong() bool {
	return !a.Unknown && (a.Entered && a.Verdict == audit.Out || !a.Entered && a.Verdict == audit.In)
}

// ServerSays describes the server's belief in a sentence.
func (a *ServerAnswer) ServerSays() string {
	switch {
	case a.Unknown:
		return "The server may have sent an Enter before the log began."
	case a.Entered:
		return "The server says that " + a.Observer + " sees " + a.Subject + "."
	}
	return "The server says that " + a.Observer + " does not see " + a.Subject + "."
}

// RuleSays describes the rule's verdict in a sentence, with its numbers.
func (a *ServerAnswer) RuleSays() string {
	return "The rule " + [...]string{audit.Out: "says no", audit.Either: "allows either", audit.In: "says yes"}[a.Verdict] + ": " + a.Evidence + "."
}

// captureServer takes the Relations from the server's own events. The Auditor may be nil.
func (snap *Snapshot) captureServer(v document.View, a *audit.Auditor) {
	snap.Server = &ServerState{}
	if a == nil {
		return
	}
	snap.Server.HasBand = a.Rule().Traits().HasBand
	if f := snap.Focus; f.Observer != "" && f.Subject != "" && f.Subject != f.Observer {
		snap.Server.Pair = &ServerAnswer{f.Observer, f.Subject, a.Status(f.Observer, f.Subject)}
	}
	if snap.Observer == world.Nobody {
		return
	}
	traced := snap.Subject
	for _, s := range a.Entered(snap.Focus.Observer) {
		switch snap.VisibleCount++; {
		case s.Slot == world.Nobody:
			snap.Server.Despawned = append(snap.Server.Despawned, s)
		case snap.Server.HasBand && s.Verdict == audit.Either:
			snap.Relations[s.Slot] = HeldByBand
		default:
			snap.Relations[s.Slot] = Seen
		}
	}
	for _, e := range a.Events {
		if subject, alive := v.Lookup(e.Subject); alive && e.Observer == snap.Focus.Observer {
			snap.Events = append(snap.Events, world.Event{Pair: world.Pair{Observer: snap.Observer, Subject: subject}, Transition: world.Transition(e.Kind)})
		}
	}
	if seen := slices.Index(snap.Relations, Seen); traced == world.Nobody && seen >= 0 {
		traced = world.Slot(seen)
	}
	snap.Server.Boundary = audit.BoundaryOf(a.Rule(), audit.PairIn(&snap.World, snap.Observer, traced))
	snap.EnterCm, snap.LeaveCm = snap.Config.Interest.Radii(&snap.World.Entities[snap.Observer].Standing)
	snap.captureServerRelevancy(a)
}

// captureServerRelevancy takes the Relevancy from the rule that the server is judged by.
func (snap *Snapshot) captureServerRelevancy(a *audit.Auditor) {
	rule := a.Relevancy(snap.Observer)
	snap.Server.OwnRanges, snap.Server.UsesProperties = rule.OwnRanges, rule.UsesProperties
	snap.Relevancy = Relevancy{
		Viewpoints: append([]world.Slot{snap.Observer}, rule.Viewpoints...), SeenFrom: rule.SeenFrom, Viewpoint: snap.Observer,
		OwnRanges: slices.Sorted(maps.Keys(rule.OwnRanges)), Always: rule.Always, Cap: rule.Cap, OverCap: rule.OverCap,
	}
	if from, elsewhere := rule.SeenFrom[snap.Subject]; elsewhere {
		snap.Relevancy.Viewpoint = from
	}
	if len(rule.OverCap) > 0 {
		snap.Relevancy.CutOffCm = float64(rule.CutOffCm)
	}
	for _, v := range rule.Viewpoints {
		snap.Server.Viewpoints = append(snap.Server.Viewpoints, audit.BoundaryOf(a.Rule(), audit.PairIn(&snap.World, v, world.Nobody)))
	}
}

// UsesProperties reports whether the entities' properties, such as parent and xray, affect who sees whom.
// A server may be judged by a rule that ignores them.
func (snap *Snapshot) UsesProperties() bool { return snap.Server == nil || snap.Server.UsesProperties }

// LastPosition returns where a subject despawned, if the server still has it entered for the observer.
func (snap *Snapshot) LastPosition(subject string) (geom.Point, bool) {
	if snap.Server != nil {
		for _, s := range snap.Server.Despawned {
			if s.ID == subject {
				return s.LastPos, true
			}
		}
	}
	return geom.Point{}, false
}
