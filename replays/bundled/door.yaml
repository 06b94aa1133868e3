version: 1
title: Door
about: >-
  A closed door hides an entity at once, even though nobody moves. The gate closes on tick 40 and opens
  on tick 80. The thief is then 52 m away, so it stays hidden until it is within the enter radius. Click
  the gate, or point at the thief to see the line of sight. Try the crossing-only and lazy-revoke faults.

walls:
  - {id: north-wall, from: [25, 7], to: [25, 45]}
  - {id: south-wall, from: [25, -7], to: [25, -45]}
  - {id: gate, from: [25, -7], to: [25, 7], door: true, open: true}
blocks:
  - {id: cart, at: [-16, -22], shape: {kind: cube, size: [5, 9, 3]}, velocity: [0, 4], opaque: true}
entities:
  - {id: hero, player: true, at: [2, 1]}
  - {id: thief, at: [51, 1]}
  - {id: guard, at: [36, 30]}
  - {id: giant, at: [42, -17], shape: {kind: capsule, radius: 7, height: 16}}
  - {id: cat, at: [-34, 2]}

script:
  - {tick: 1, entity: thief, goto: [54, 1], speed: 3}
  - {tick: 40, door: gate, open: false}
  - {tick: 80, door: gate, open: true}
  - {tick: 120, entity: thief, goto: [40, 1], speed: 4}

expect:
  - {tick: 39, observer: hero, sees: [thief, giant, cat], hides: [guard]} # only the giant's edge is in sight
  - {tick: 40, observer: hero, hides: [thief, giant]}
  - {tick: 80, observer: hero, sees: [giant], hides: [thief]}
  - {tick: 117, observer: hero, hides: [cat]}
  - {tick: 199, observer: hero, sees: [thief, cat]}
