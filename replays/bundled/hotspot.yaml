version: 1
title: Hotspot
about: >-
  There are 600 entities, and most of them crowd around a market. No race here is
  scripted. Press 1 (naive), and races happen by chance. Press 4, and strategy
  B's scan keeps repairing them. Click any player to see what that player sees.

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
