version: 1
title: Boss extent
about: >-
  Distance is measured to an entity's surface, not to its centre. So the dragon appears while
  its centre is 90 m away, long before the rat at its centre. Point at the dragon to see its
  wider range. Try the center-only fault: the dragon appears late, which is reported as a miss.

entities:
  - {id: hero, player: true, at: [-20, 10], shape: {kind: capsule, radius: 0.4, height: 1.8}}
  - {id: dragon, at: [101, 10], shape: {kind: sphere, radius: 40}}
  - {id: rat, at: [101, 2]}
  - {id: fortress, at: [20, -68], shape: {kind: cube, size: [90, 20, 15], yaw: 20}}

script:
  - {tick: 1, entity: hero, patrol: [[56, 10], [-20, 10]], speed: 10}

expect:
  - {tick: 61, observer: hero, hides: [dragon, rat]}
  - {tick: 62, observer: hero, sees: [dragon], hides: [rat]}
  - {tick: 150, observer: hero, sees: [dragon, rat]}
