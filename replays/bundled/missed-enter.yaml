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

  # These steps change only how the run is shown.
  - {tick: 0, hold: 1, caption: "The hero and the boar walk towards each other."}
  - {tick: 24, hold: 2, caption: "The boar comes into range. Under naive, neither worker fires Enter."}
  - {tick: 80, select: [hero, boar], view: client, camera: {at: [50, 12], width: 190, over: 15}}
  - {tick: 80, hold: 1.5, caption: "A square marks what the hero's own screen shows."}
  - {tick: 101, hold: 2.5, caption: "The boar is within 50 m, so it should appear on that screen now."}
  - {tick: 159, hold: 3, caption: "Under naive, the player never sees the boar that stands 25 m away."}

expect:
  - {tick: 159, observer: hero, sees: [boar]}
