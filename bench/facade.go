package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"strconv"

	"aoiviz/engine/aoi"
	"aoiviz/engine/geom"
)

// facadeRunner plays a zone through package aoi, with a Move for every entity and a Tick. If shuffled is
// set, the entities move in a new order on each tick, as they do in a server that ranges over a map.
func facadeRunner[ID comparable](z *zone, idOf func(int) ID, shuffled bool) runner {
	type move struct {
		id ID
		to aoi.Point
	}
	space := must(aoi.New[ID](aoi.Config{Enter: geom.Metres(enterCm), Leave: geom.Metres(leaveCm)}))
	ids, moves := make([]ID, len(z.Bodies)), make([]move, len(z.Bodies))
	for i := range ids {
		ids[i] = idOf(i)
		if err := space.Set(ids[i], aoi.Point{}, aoi.Entity[ID]{Player: true}); err != nil {
			log.Fatal(err)
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	prepare := func() {
		z.move()
		for i, b := range z.Bodies {
			moves[i] = move{ids[i], aoi.Point{X: geom.Metres(b.Pos.X), Y: geom.Metres(b.Pos.Y)}}
		}
		if shuffled {
			rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		}
	}
	return timed(prepare, func() {
		for _, m := range moves {
			if err := space.Move(m.id, m.to); err != nil {
				log.Fatal(err)
			}
		}
		space.Tick()
	})
}

func benchFacade() (rows []row) {
	number := func(i int) int { return i }
	t := measure(40, zoneRunner(sparse(10_000), newOurs), facadeRunner(sparse(10_000), number, false),
		facadeRunner(sparse(10_000), strconv.Itoa, false), facadeRunner(sparse(10_000), number, true))
	for i, ids := range []string{"int ids", "string ids", "int ids moved in a random order"} {
		rows = append(rows, row{"package aoi, zone of 10,000, " + ids, fmt.Sprintf("%.2f× the time: %s, bare stages %s", ratio(t[i+1], t[0]), ms(t[i+1]), ms(t[0]))})
	}
	return rows
}
