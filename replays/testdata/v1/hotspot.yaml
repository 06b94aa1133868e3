version: 1
title: Hotspot
about: >-
  Six hundred entities, most of them packed round a market. Nothing here is
  staged: press 1 and races come by chance, press 4 and B's scan keeps healing
  them. Click any player to look through its eyes.

entities:
  - {id: hero, player: true, at: [-70, -20]}
  - {id: market, at: [0, 0], shape: {kind: cube, size: [24, 16, 6]}}
crowds:
  - {id: shopper, count: 398, area: [-50, -50, 50, 50], speed: 4, players: 0.3}
  - {id: rider, count: 200, area: [-160, -110, 160, 110], speed: 9, players: 0.2}

script:
  - {tick: 1, entity: hero, patrol: [[70, 20], [-70, -20]], speed: 7}

expect:
  - {tick: 0, observer: hero, hides: [market]}
  - {tick: 199, observer: hero, sees: [market]}
