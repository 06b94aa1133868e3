version: 1
title: A square range
about: >-
  With aoi.shape set to square, distance is the greater of the gaps in x and in y. So the hero sees the fox in
  the corner, 64 m away, but not the owl, which is only 58 m away. Drag the fox along the edge. Then set the
  shape to circle, or to sphere, which also hides the hawk overhead.
ticks: 120
aoi: {shape: square}

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: fox, at: [45, 45]}
  - {id: owl, at: [-58, 4]}
  - {id: hawk, at: [-24, 22, 48]}
  - {id: wolf, at: [70, -40]}

script:
  - {tick: 0, select: [hero, fox]}
  - {tick: 1, entity: wolf, goto: [35, -40], speed: 8}

expect:
  - {tick: 10, observer: hero, sees: [fox, hawk], hides: [owl, wolf]}
  - {tick: 60, observer: hero, sees: [wolf]}
