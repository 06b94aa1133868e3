// Package world holds what the stages of a tick have in common: the true state
// of every entity, and the pairs and events that they pass on.
//
// The caller owns the [World], and the stages only read it. On each tick it calls
// [World.BeginTick], writes what has happened, and hands the World to each stage in
// turn. Nothing may write to it while a stage runs.
package world
