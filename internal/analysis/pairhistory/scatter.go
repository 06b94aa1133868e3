package pairhistory

import (
	"context"
	"math/rand/v2"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// A Cloud keeps at most this many ordinary events, and this many outliers.
const maxPoints, maxOutliers = 1500, 500

// Cloud is where a server fired its Enters and Leaves. It shows the server's real boundary.
type Cloud struct {
	Boundary audit.Boundary // the rule's, for the observer of the first event
	// Points is a uniform sample of the events that agree with the rule. It leaves out those of
	// an entity that has just spawned or teleported, because they say nothing about the boundary.
	Points []Point
	// Outliers is a uniform sample of the events that begin or end a finding that fails.
	Outliers []Point
	Events   int // how many events the two samples were drawn from
}

// Point is one Enter or Leave.
type Point struct {
	document.ServerEvent
	Tick world.Tick
	// OffsetCm is where the subject was, relative to the Centre of the observer's [audit.Boundary].
	OffsetCm geom.Vec
}

// Scatter collects the events of a whole log. Findings are the findings of that log's audit.
func Scatter(ctx context.Context, doc *document.Document, findings []*oracle.Finding) (*Cloud, error) {
	failing := map[[2]string][]*oracle.Finding{}
	for _, f := range findings {
		if pair := [2]string{f.Observer, f.Subject}; !f.Tolerated {
			failing[pair] = append(failing[pair], f)
		}
	}
	cloud, random := &Cloud{}, rand.New(rand.NewPCG(1, 0))
	points, outliers := reservoir{limit: maxPoints, random: random}, reservoir{limit: maxOutliers, random: random}
	err := replay(ctx, doc, doc.Steps()-1, func(s *step) {
		tick, spawned := s.frame.Tick, map[world.Slot]bool{}
		for _, slot := range s.frame.Spawned {
			spawned[slot] = true
		}
		appeared := func(slot world.Slot) bool { return spawned[slot] || s.frame.World.Bodies[slot].Teleported }
		for event := range s.transitions {
			pair, ok := s.pair(event.Observer, event.Subject)
			wrong := slices.ContainsFunc(failing[[2]string{event.Observer, event.Subject}], func(f *oracle.Finding) bool {
				return f.From == tick || f.Kind.Lasting() && f.Healed && f.To == doc.Tick(max(s.index-1, 0))
			})
			if !ok || !wrong && (appeared(pair.Observer) || appeared(pair.Subject)) {
				continue
			}
			if cloud.Events++; cloud.Events == 1 {
				cloud.Boundary = audit.BoundaryOf(s.rule.Rule, pair)
			}
			sample := &points
			if wrong {
				sample = &outliers
			}
			if p := sample.next(); p != nil {
				centre := audit.BoundaryOf(s.rule.Rule, audit.PairIn(s.frame.World, pair.Observer, world.Nobody)).Centre
				*p = Point{event, tick, pair.SubjectPos.Vec().Sub(centre.Vec()).Flat()}
			}
		}
	})
	cloud.Points, cloud.Outliers = points.kept, outliers.kept
	return cloud, err
}

// reservoir keeps a uniform sample of a stream (reservoir sampling).
type reservoir struct {
	kept        []Point
	seen, limit int
	random      *rand.Rand
}

// next returns where to store the stream's next Point, or nil to skip that Point.
func (r *reservoir) next() *Point {
	if r.seen++; len(r.kept) < r.limit {
		r.kept = append(r.kept, Point{})
		return &r.kept[len(r.kept)-1]
	}
	if i := r.random.IntN(r.seen); i < r.limit {
		return &r.kept[i]
	}
	return nil
}
