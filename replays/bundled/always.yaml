version: 1
title: Always seen
about: >-
  A subject with always is seen at any distance and through walls. Every player sees the storm, and each
  team sees its own flag. On tick 60 the hero changes team. Click the rival to see what it sees, or select a
  flag and set always to all.
ticks: 120

walls:
  - {id: cliff, from: [-35, -25], to: [-35, 25]}
entities:
  - {id: hero, player: true, at: [0, 0], team: red}
  - {id: rival, player: true, at: [70, -50], team: blue}
  - {id: storm, at: [60, 62], always: all}
  - {id: red-flag, at: [-95, 10], team: red, always: team}
  - {id: blue-flag, at: [100, -10], team: blue, always: team}

script:
  - {tick: 0, select: [hero, red-flag]}
  - {tick: 60, entity: hero, set: {team: blue}}

expect:
  - {tick: 59, observer: hero, sees: [storm, red-flag], hides: [blue-flag, rival]}
  - {tick: 59, observer: rival, sees: [storm, blue-flag], hides: [red-flag]}
  - {tick: 60, observer: hero, sees: [storm, blue-flag], hides: [red-flag]}
