package solver

import (
	"slices"
	"time"

	"aoiviz/engine/geom"
)

// Trace records one tick of the chain, job by job, and follows one pawn through it.
type Trace struct {
	Jobs []JobTrace

	// The rest is set only if the pawn took part.
	Followed bool
	From     geom.Vec
	Pairs    []Party    // the pawns and blocks that the broad phase found near the pawn
	Faces    []Party    // the triangles that were loaded for the pawn
	Leaves   []geom.Box // the octree leaves that those triangles came from
	Standing bool       // at the end of the tick
}

// JobTrace is what one job did.
type JobTrace struct {
	Job
	Pairs int           // the number of pairs in the job's queues
	Time  time.Duration // measured, so it differs from run to run
	Front [3]int        // for capsules, cubes and spheres: which buffer is the front after the job

	Move     geom.Vec // the pawn's move after the job
	Contacts []Contact
}

// Contact records that something pushed the pawn.
type Contact struct {
	Party
	At     geom.Vec // where the pawn was
	Normal geom.Vec
	PushCm float64
}

// Party is something that a pawn may touch.
type Party struct {
	Kind  PartyKind
	Index int // in the Scene's Pawns, Blocks or Walls, or its Mesh's Faces
}

// PartyKind says what a Party is.
type PartyKind uint8

// The kinds.
const (
	Ground PartyKind = iota // the plane z = 0
	OtherPawn
	OtherBlock
	OtherWall
	FloorFace
	WallFace
	Border // the edge of the floor that the pawn may use

	virtualFloor // a horizontal plane that stands in for a floor that another job handles
)

// Explain runs the last Step again, and follows the pawn that has this index in the Scene. It does
// not change the Scene, and the caller may keep the Trace.
func (s *Solver) Explain(pawn int) *Trace {
	trace := &Trace{}
	s.tracer = &tracer{pawn: int32(pawn), trace: trace}
	defer func() { s.tracer = nil }()

	kind, own := geom.NoShape, 0
	for _, k := range shapes {
		if i := slices.IndexFunc(s.in.bodies[k], func(b body) bool { return int(b.pawn) == pawn }); i >= 0 {
			b := &s.in.bodies[k][i]
			kind = k
			own = i
			trace.Followed = true
			trace.From = b.origin().Add(b.at)
			s.tracer.origin = b.origin()
		}
	}
	s.resetMoves()
	for _, j := range chain {
		start := time.Now()
		s.run(j)
		done := JobTrace{Job: j, Time: time.Since(start), Pairs: s.pairCount(j), Contacts: s.tracer.contacts}
		for i, k := range shapes {
			done.Front[i] = s.moves[k].Side()
		}
		if trace.Followed {
			m := s.in.moves[kind][own]
			done.Move, trace.Standing = m.delta, m.standing
		}
		trace.Jobs = append(trace.Jobs, done)
		s.tracer.contacts = nil
	}
	trace.Pairs = s.pairsOf(kind, int32(own))
	return trace
}

func (s *Solver) pairsOf(kind geom.ShapeKind, own int32) (parties []Party) {
	i := slices.IndexFunc(s.batches, func(b batch) bool { return b.kind == kind && own < b.last })
	if i < 0 {
		return nil
	}
	for _, other := range shapes {
		for _, p := range s.batches[i].toBlock[other] {
			if p.own == own {
				parties = append(parties, Party{OtherBlock, int(p.other)})
			}
		}
		for _, p := range s.batches[i].toPawn[other] {
			if p.own == own {
				parties = append(parties, Party{OtherPawn, int(s.in.bodies[other][p.other].pawn)})
			}
		}
	}
	return parties
}
