version: 1
title: Missed Enter
about: >-
  Hero and boar each step a cell closer on tick 24. Neither step alone reaches
  the range, so neither worker fires, and boar walks up to hero unseen. Press 4:
  B's scan repairs it, unless scan is leave-only.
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
