// Package aoi tells a game server which entities each player sees.
//
// Add entities to a [Space] with Set, move them with Move, and remove them with Remove. Call
// Tick once in each tick of the game. It returns an [Event] for each subject that has entered
// or left a player's area of interest. Ids are of any comparable type, and lengths are in metres.
// X and Y span the ground, and Z is up.
//
// A player sees a subject if all of these hold:
//
//   - They are in the same Instance.
//   - The subject is within the enter radius. Once it is seen, it stays seen up to the leave
//     radius. This gap, called hysteresis, stops events from repeating at the edge.
//   - No wall is between them.
//   - The subject is not Hidden, or is in the player's team or party.
//
// The fields of [Config] and [Entity] add more rules, which are all off by default.
//
// The package runs the stages in packages ranges and interest. Use those directly for
// several threads, box shapes, or sight through a level's triangles.
package aoi
