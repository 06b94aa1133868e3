version: 1
title: A cap on what is seen
about: >-
  The hero has a cap of 4, so it sees only the four nearest subjects. The wolf comes nearer than the deer, but must
  be 5 m nearer to take its place, so the two do not flicker. Drag the wolf across the dotted cut-off, or change
  the hero's cap.
ticks: 120

entities:
  - {id: hero, player: true, at: [0, 0], cap: 4}
  - {id: cat, at: [-12, 10]}
  - {id: hen, at: [-8, -18]}
  - {id: goat, at: [12, 17]}
  - {id: deer, at: [-30, -4]}
  - {id: wolf, at: [44, -6]}
  - {id: boar, at: [-24, 30]}
  - {id: crow, at: [20, -38]}

script:
  - {tick: 0, select: [hero, wolf]}
  - {tick: 0, camera: {at: [0, 0], width: 260}}
  - {tick: 1, entity: wolf, goto: [20, -6], speed: 5}

expect:
  - {tick: 10, observer: hero, sees: [cat, hen, goat, deer], hides: [wolf, boar, crow]}
  - {tick: 70, observer: hero, sees: [deer], hides: [wolf]} # the wolf is nearer, but by less than the band
  - {tick: 119, observer: hero, sees: [wolf], hides: [deer]}
