// Package interest decides which of its candidates each player sees, and which
// of their fields.
//
// A pair must pass every [Stage] in turn. [Tracker.Update] works that out for every
// candidate, and needs only the World and a list of them. [Tracker.Follow] gives the
// same events for a small part of the work, by looking only at pairs that can have
// flipped; for that it must be told what has changed.
package interest
