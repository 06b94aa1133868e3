version: 1
title: Teleport
about: >-
  Hero teleports at tick 60: old neighbours leave and new ones enter. The
  statue is near both ends, so it gives no event. The guard ends up inside the
  band, but a teleport earns no hysteresis, so it leaves. Alt-drag to teleport
  anyone.

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: smith, at: [-25, 15]}
  - {id: baker, at: [-15, -28]}
  - {id: statue, at: [40, -12]}
  - {id: guard, at: [36, 28]}
  - {id: bandit, at: [105, 20]}
  - {id: wolf, at: [98, -30]}

script:
  - {tick: 60, entity: hero, teleport: [80, 0]}
  - {tick: 140, entity: hero, teleport: [0, 0]}

expect:
  - {tick: 59, observer: hero, sees: [smith, baker, statue, guard], hides: [bandit, wolf]}
  - {tick: 60, observer: hero, sees: [statue, bandit, wolf], hides: [smith, baker, guard]}
