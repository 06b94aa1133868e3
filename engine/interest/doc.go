// Package interest decides which of its candidates each player sees, and which fields of
// those candidates the player may know.
//
// A pair is an observer, which is a player, and a subject. The subject is visible if the pair
// passes every [Stage]. [Tracker.Update] evaluates every candidate pair on every tick, and needs
// only the World and the lists of candidates. [Tracker.Follow] gives the same events for a small
// part of the work, but the caller must tell it what has changed.
//
// # How Follow saves work
//
// Follow uses a Verlet neighbor list, a technique from molecular dynamics. Most entities move a
// few centimetres in a tick, so a pair that is far from the observer's enter and leave radii cannot
// change its visibility for many ticks.
//
//   - The skin is a distance, 5 m by default. The boundary pairs are the candidate pairs that are
//     within the skin of the radius that they would have to cross. The neighbor list holds the
//     boundary pairs, and an ordinary tick checks no other pair.
//   - The rebuild condition keeps the list complete. Each tick adds the longest move of any entity
//     to a running total. Both entities of a pair can move, so the list is rebuilt before the total
//     has grown by more than half the skin. At 25 cm a tick, that is about every 10 ticks.
//   - An entity is dirty on a tick when it does anything other than make a short move: it spawns,
//     despawns, teleports, moves unusually fast, starts or ends combat, or has [world.Body.Revised]
//     set. Its move is not added to the total. Instead, a spatial hash finds the observers near it,
//     its pairs are evaluated on that tick, and its entries in the list are replaced. Observers near
//     a changed obstacle are handled likewise.
//   - Where an obstacle or a level can block sight, any move can change visibility. There, every
//     pair in range is a boundary pair.
//
// Some rules are handled outside the list. A player that has a cap or several viewpoints is
// rescanned on every tick, because a third entity can change its pairs. A child, or a subject
// with [world.Standing.Always], does not depend on distance. It is evaluated only when it or the
// observer changes, or when its parent enters or leaves.
//
// Both Update and Follow also have a distance-only shortcut: when nothing but distance can decide a
// pair, they compare the distance with the radius and skip the other stages. On a CPU with AVX2,
// the loops over candidates and boundary pairs test four distances at a time, with the same results.
package interest
