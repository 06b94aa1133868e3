version: 1
title: Duplicate Enter
about: >-
  Two workers both fire Enter for the same pair. On tick 24 the hero and the wolf step towards
  each other, and each worker still has the other entity in its old cell. When they move
  apart, both workers fire Leave. Press 2 to 5: every other strategy fires each event once.
ticks: 120
sync: {strategy: naive, workers: 2, schedule: lockstep}

entities:
  - {id: hero, player: true, at: [13, 12], worker: 0}
  - {id: wolf, at: [111.9, 12], worker: 1}

script:
  - {tick: 1, entity: hero, goto: [37, 12], speed: 10}
  - {tick: 1, entity: wolf, goto: [87.9, 12], speed: 10}
  # The hero steps back alone, so that the pair is at the very edge of the range when both move apart.
  - {tick: 56, entity: hero, goto: [13, 12], speed: 20}
  - {tick: 82, entity: hero, goto: [-5, 12], speed: 12}
  - {tick: 82, entity: wolf, goto: [105, 12], speed: 11.2}

  # These steps change only how the run is shown.
  - {tick: 0, hold: 1, caption: "The hero and the wolf walk towards each other."}
  - {tick: 24, hold: 3, caption: "Under naive, Enter fires twice. A client that spawns on each Enter shows two wolves."}
  - {tick: 60, select: [hero, wolf], caption: "Now they move apart."}
  - {tick: 103, hold: 3, caption: "Under naive, Leave fires twice too. That client deletes a wolf that is already gone."}

expect:
  - {tick: 119, observer: hero, hides: [wolf]}
