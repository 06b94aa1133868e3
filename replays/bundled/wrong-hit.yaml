version: 1
title: Wrong hit
about: >-
  A ghost lets an attack hit from too far away. After a race on tick 23, strategy B believes
  that the stag is in range, so the shot on tick 26 hits. The scan on tick 30 is too late. Press
  5: the mixed strategy shows the same ghost, but it judges hits with A-2, so the shot fails.
ticks: 90
sync: {strategy: b, workers: 2, schedule: lockstep}

entities:
  - {id: archer, player: true, at: [13.5, 12], worker: 0}
  - {id: stag, at: [113.5, 12], worker: 1}

script:
  - {tick: 1, entity: archer, goto: [62, 12], speed: 10}
  - {tick: 1, entity: stag, goto: [132, 12], speed: 10}
  - {tick: 12, entity: archer, attack: stag} # too far, so it fails
  - {tick: 26, entity: archer, attack: stag} # too far, but it hits because B has a ghost
  - {tick: 34, entity: archer, attack: stag} # after B's scan
  - {tick: 80, entity: archer, attack: stag} # now in range

  # These steps change only how the run is shown.
  - {tick: 0, hold: 1, caption: "The stag is 100 m from the archer, which is out of range."}
  - {tick: 12, hold: 1.5, caption: "The archer shoots, and the shot rightly fails."}
  - {tick: 26, hold: 3, caption: "The same shot again. Under B it lands: the stag is hurt from 100 m away."}
  - {tick: 30, select: [archer, stag], hold: 2.5, caption: "B's scan removes the ghost, but it cannot take back the damage."}
  - {tick: 80, hold: 2, caption: "Now the stag is in range, and the hit is fair."}

expect:
  - {tick: 26, observer: archer, hides: [stag]}
