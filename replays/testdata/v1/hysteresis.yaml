version: 1
title: Hysteresis band
about: >-
  Three entities pace across the rings. Steady never gets past leave, so it enters once.
  Shy never reaches enter, so it is never seen. Restless crosses both, and
  churns. Set leave to 50 and steady churns too, or try the skip-exact fault.

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: steady, at: [54, 0]}
  - {id: shy, at: [-58, 0]}
  - {id: restless, at: [0, -58]}

script:
  - {tick: 1, entity: steady, patrol: [[48, 0], [54, 0]], speed: 6}
  - {tick: 1, entity: shy, patrol: [[-51, 0], [-58, 0]], speed: 6}
  - {tick: 1, entity: restless, patrol: [[0, -46], [0, -58]], speed: 8}

expect:
  - {tick: 0, observer: hero, hides: [steady, shy, restless]}
  - {tick: 23, observer: hero, sees: [steady, restless], hides: [shy]}
  - {tick: 40, observer: hero, sees: [steady]} # at 54 m, where it was hidden on tick 0
  - {tick: 60, observer: hero, hides: [restless]}
