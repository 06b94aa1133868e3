version: 1
title: Seeing through walls
about: >-
  A player with xray skips the sight stage, as a spectator does. The hero has xray from tick 40 to tick 80, so the
  wall's shadow goes and the thief appears. The hidden spy stays hidden, and the range does not change. Click mina
  to compare, or switch xray on for her.
ticks: 120

walls:
  - {id: rampart, from: [18, -22], to: [18, 26]}
entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: mina, player: true, at: [-6, 20]}
  - {id: thief, at: [38, 12]}
  - {id: spy, at: [36, -16], hidden: true}
  - {id: guard, at: [66, 0]}

script:
  - {tick: 0, select: [hero, thief]}
  - {tick: 40, entity: hero, set: {xray: true}}
  - {tick: 80, entity: hero, set: {xray: false}}

expect:
  - {tick: 39, observer: hero, hides: [thief]}
  - {tick: 40, observer: hero, sees: [thief], hides: [spy, guard]}
  - {tick: 40, observer: mina, hides: [thief]}
  - {tick: 80, observer: hero, hides: [thief]}
