// Package world holds the data that the stages of a tick share: the true state
// of every entity, and the pairs and events that the stages produce.
//
// The caller owns the [World], and the stages only read it. On each tick the caller calls
// [World.BeginTick], writes what has happened, and passes the World to each stage in
// turn. Nothing may write to the World while a stage runs.
package world
