version: 1
title: Shared vision
about: >-
  With aoi.shared set to team, each player also sees from its teammates. The scout walks towards the raider, and
  the hero then sees the raider from 140 m away. On tick 90 the scout changes team. Click the raider to see what
  its team sees, or set shared to none.
ticks: 120
aoi: {shared: team}

entities:
  - {id: hero, player: true, at: [0, 0], team: red}
  - {id: scout, player: true, at: [80, 25], team: red}
  - {id: raider, player: true, at: [140, -5], team: blue}
  - {id: wolf, at: [90, 58]}
  - {id: deer, at: [-22, -20]}

script:
  - {tick: 0, select: [hero, raider]}
  - {tick: 1, entity: scout, goto: [110, 25], speed: 10}
  - {tick: 90, entity: scout, set: {team: blue}}

expect:
  - {tick: 5, observer: hero, sees: [scout, wolf, deer], hides: [raider]}
  - {tick: 89, observer: hero, sees: [raider]}
  - {tick: 89, observer: scout, sees: [deer]}
  - {tick: 90, observer: hero, hides: [scout, raider, wolf]}
