version: 1
title: Missed Enter
about: >-
  Neither worker fires Enter for a pair that has come into range. On tick 24 the hero and the
  boar each step one cell closer. Neither step is enough alone, so the boar walks up to the
  hero unseen. Press 4: strategy B's scan repairs the miss, unless scan is set to leave-only.
ticks: 160
sync: {strategy: naive, workers: 2, schedule: lockstep}

entities:
  - {id: hero, player: true, at: [13, 12], worker: 0}
  - {id: boar, at: [136.9, 12], worker: 1}

script:
  - {tick: 1, entity: hero, goto: [37, 12], speed: 10}
  - {tick: 1, entity: boar, goto: [62, 12], speed: 10}

expect:
  - {tick: 159, observer: hero, sees: [boar]}
