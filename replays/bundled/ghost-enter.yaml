version: 1
title: Ghost Enter
about: >-
  A worker fires Enter for a pair that never came into range. The hero follows the bat, four cells
  behind. On tick 24 both cross a cell edge, but the hero's worker still has the bat in its old
  cell. Press 4 to watch strategy B's scan repair this ghost, or 3 for A-2, which prevents it.
ticks: 120
sync: {strategy: naive, workers: 2, schedule: lockstep}

entities:
  - {id: hero, player: true, at: [13, 12], worker: 0}
  - {id: bat, at: [113, 12], worker: 1}

script:
  - {tick: 1, entity: hero, goto: [37, 12], speed: 10}
  - {tick: 1, entity: bat, goto: [137, 12], speed: 10}

  # These steps change only how the run is shown.
  - {tick: 0, caption: "The hero follows the bat, 100 m behind."}
  - {tick: 24, caption: "Under naive, a false Enter puts the bat in the hero's range."}
  - {tick: 60, select: [hero, bat], hold: 3, caption: "Under naive, an attack across those 100 m would land."}
  - {tick: 80, hold: 3, caption: "A server that sends by range would show such a ghost to the player, with no Leave."}

expect:
  - {tick: 119, observer: hero, hides: [bat]}
