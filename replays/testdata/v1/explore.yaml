version: 1
title: Smallest ghost under naive
about: 'Tick 1 ends with a range ghost for hero and bat: worker 0 had synced to #2; bat''s move was #3. Step through it with < and >.'
open_at: finding
ticks: 2
sync: {strategy: naive, workers: 2, schedule: [0, 0, 1, 1, 1, 0]}

entities:
  - {id: hero, at: [12.5, 12.5], worker: 0, player: true}
  - {id: bat, at: [112.5, 12.5], worker: 1}

script:
  - {tick: 1, entity: hero, place: [37.5, 12.5]}
  - {tick: 1, entity: bat, place: [137.5, 12.5]}
