version: 1
title: Duplicate Enter
about: >-
  Hero and wolf step towards each other on tick 24, on two workers. Each worker
  still has the other in its old cell, so both fire Enter. On the way back both
  fire Leave. Press 2 to 5: every other strategy fires once.
ticks: 120
sync: {strategy: naive, workers: 2, schedule: lockstep}

entities:
  - {id: hero, player: true, at: [13, 12], worker: 0}
  - {id: wolf, at: [111.9, 12], worker: 1}

script:
  - {tick: 1, entity: hero, goto: [37, 12], speed: 10}
  - {tick: 1, entity: wolf, goto: [87.9, 12], speed: 10}
  # Hero steps back alone, so that the gap is exactly the range when they part.
  - {tick: 56, entity: hero, goto: [13, 12], speed: 20}
  - {tick: 82, entity: hero, goto: [-5, 12], speed: 12}
  - {tick: 82, entity: wolf, goto: [105, 12], speed: 11.2}

expect:
  - {tick: 119, observer: hero, hides: [wolf]}
