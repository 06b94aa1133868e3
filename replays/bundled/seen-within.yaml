version: 1
title: A subject's own range
about: >-
  A subject with seen_within has a ring of its own, which replaces the hero's enter ring. The tower is seen from
  120 m, and the coin only from 15 m. Drag the hero across the dashed rings, or select the tower and change
  its seen_within.
ticks: 120

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: tower, at: [130, 0], seen_within: 120}
  - {id: coin, at: [38, -12], seen_within: 15}
  - {id: deer, at: [98, 34]}

script:
  - {tick: 0, select: [hero, tower]}
  - {tick: 1, entity: hero, goto: [36, 0], speed: 8}

expect:
  - {tick: 10, observer: hero, hides: [tower, coin, deer]}
  - {tick: 40, observer: hero, sees: [tower], hides: [coin, deer]}
  - {tick: 119, observer: hero, sees: [tower, coin], hides: [deer]}
