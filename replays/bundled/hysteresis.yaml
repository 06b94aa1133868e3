version: 1
title: Hysteresis band
about: >-
  Three entities walk back and forth across the enter and leave rings. Steady never passes the leave radius,
  so it enters only once. Shy never reaches the enter radius, so it is never seen. Restless crosses both, so
  it keeps entering and leaving. Set leave to 50, and steady does the same. Or try the skip-exact fault.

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
  - {tick: 40, observer: hero, sees: [steady]} # seen at 54 m, although it was hidden at that distance on tick 0
  - {tick: 60, observer: hero, hides: [restless]}
