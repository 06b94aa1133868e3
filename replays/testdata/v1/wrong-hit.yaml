version: 1
title: Wrong hit
about: >-
  A race on tick 23 leaves B believing that stag is in range, so the shot on tick
  26 lands from too far. The scan on tick 30 comes too late. Press 5: mixed shows
  the same ghost, but judges hits by A-2, and the shot fails.
ticks: 90
sync: {strategy: b, workers: 2, schedule: lockstep}

entities:
  - {id: archer, player: true, at: [13.5, 12], worker: 0}
  - {id: stag, at: [113.5, 12], worker: 1}

script:
  - {tick: 1, entity: archer, goto: [62, 12], speed: 10}
  - {tick: 1, entity: stag, goto: [132, 12], speed: 10}
  - {tick: 12, entity: archer, attack: stag} # too far, and fails
  - {tick: 26, entity: archer, attack: stag} # too far, but B has a ghost
  - {tick: 34, entity: archer, attack: stag} # after B's scan
  - {tick: 80, entity: archer, attack: stag} # in range at last

expect:
  - {tick: 26, observer: archer, hides: [stag]}
