version: 1
title: Out of order
about: >-
  Updates reach the client out of order. Press V for the client's view, and step from tick 24. The wolf is
  generation 4, at version 20. Version 21 is applied, 23 arrives early and waits for 22, and a late copy
  of 19 is dropped. Try the no-generations fault, or coalesce-events to see its effect on the two rewards.
ticks: 60
rate: 5

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: wolf, at: [-33, 20]}

script:
  - {tick: 1, despawn: wolf, spawn: {id: wolf, at: [-33, 20]}}
  - {tick: 2, despawn: wolf, spawn: {id: wolf, at: [-33, 20]}}
  - {tick: 5, despawn: wolf, spawn: {id: wolf, at: [-33, 20]}} # version 1
  - {tick: 6, entity: wolf, walk: [15, 0]} # each tick's move makes a new version
  - {tick: 23, entity: hero, repeat: wolf, by: 8} # version 19
  - {tick: 26, entity: hero, delay: wolf, by: 3} # version 22
  - {tick: 28, entity: wolf, walk: [0, 0]}
  - {tick: 40, entity: hero, reward: gold}
  - {tick: 40, entity: hero, reward: a sword}

expect:
  - {tick: 31, observer: hero, sees: [wolf]}
