version: 1
title: A late delete
about: >-
  A delete message arrives after its entity has respawned. Press V for the client's view. The wolf dies
  on tick 20 and respawns on tick 22, but the delete is delayed until tick 27. It names generation 1,
  so generation 2 stays. Try the no-generations fault: the new wolf disappears and never returns.
ticks: 60
rate: 5

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: wolf, at: [-25, 18]}

script:
  - {tick: 20, entity: hero, delay: wolf, by: 7}
  - {tick: 20, despawn: wolf}
  - {tick: 22, spawn: {id: wolf, at: [25, 18]}}

expect:
  - {tick: 21, observer: hero, hides: [wolf]}
  - {tick: 59, observer: hero, sees: [wolf]}
