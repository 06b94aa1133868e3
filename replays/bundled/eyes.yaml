version: 1
title: A remote camera
about: >-
  The hero also sees from its camera, which has a range of 30 m. The guard walks into that range, but the
  hidden spy stays hidden. The camera despawns on tick 90, and the hero loses everything near it on that tick.
  Drag the camera, or add the deer to the hero's eyes.
ticks: 120

entities:
  - {id: hero, player: true, at: [0, 0], eyes: [camera]}
  - {id: camera, at: [120, 20], enter: 30, leave: 34}
  - {id: chest, at: [134, 36]}
  - {id: spy, at: [104, 36], hidden: true}
  - {id: guard, at: [160, -6]}
  - {id: deer, at: [-20, -24]}

script:
  - {tick: 0, select: [hero, guard]}
  - {tick: 1, entity: guard, goto: [128, -2], speed: 10}
  - {tick: 90, despawn: camera}

expect:
  - {tick: 5, observer: hero, sees: [camera, chest, deer], hides: [guard, spy]}
  - {tick: 89, observer: hero, sees: [chest, guard], hides: [spy]}
  - {tick: 90, observer: hero, sees: [deer], hides: [chest, guard]}
