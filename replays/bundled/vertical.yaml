version: 1
title: A height limit
about: >-
  With aoi.vertical set to 40, the hero sees nothing that is more than 40 m above or below. The miner is inside
  the ring, but 120 m down. The balloon rises on tick 40 into the band, and on tick 80 out of sight. Point at
  either to see the pair from the side, and try setting vertical to 0.
ticks: 120
aoi: {vertical: 40}

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: miner, at: [22, -18, -120]}
  - {id: balloon, at: [-26, 16, 30]}
  - {id: wolf, at: [30, 20]}

script:
  - {tick: 0, select: [hero, miner]}
  - {tick: 40, select: [hero, balloon]}
  - {tick: 40, entity: balloon, place: [-26, 16, 43]}
  - {tick: 80, entity: balloon, place: [-26, 16, 60]}

expect:
  - {tick: 39, observer: hero, sees: [wolf, balloon], hides: [miner]}
  - {tick: 79, observer: hero, sees: [balloon]}
  - {tick: 80, observer: hero, hides: [balloon]}
