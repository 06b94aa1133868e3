ticks: 3
level: {file: town.tmx, scale: 2, solid: [Rock]}
entities:
  - {id: hero, player: true, at: [1, -1]}
  - {id: friend, at: [1, -7]}
  - {id: wolf, at: [5, -1]}
expect:
  - {tick: 2, observer: hero, sees: [friend], hides: [wolf]}
