version: 1
title: Teleport
about: >-
  A teleport replaces a player's neighbours in one tick. The hero teleports on tick
  60: the old neighbours leave and new ones enter. The statue is near both ends, so
  it gives no event. The guard ends up between the two rings, but a teleport resets
  hysteresis, so the guard leaves. Alt-drag any entity to teleport it.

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
