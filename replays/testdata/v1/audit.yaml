version: 1
title: 'duplicate-enter: player6 → mob19'
about: 'Ticks 141 to 156 of server-log.csv.gz. On what is tick 3 here, the server had a duplicate-enter: the Enter on line 1874 is for a pair that was entered. Inferred: both changed cell on that tick (tick 144, a race of workers 2 and 3). Press 1 to 5 to try the same moves under each strategy.'
open_at: finding
ticks: 16
grid: {range: 2}
sync: {strategy: naive, workers: 2, schedule: lockstep}
aoi: {enter: 45, leave: 50}

entities:
  - {id: mob19, at: [-8.25, 1.39], worker: 1}
  - {id: player6, at: [-7.8, -51.44], worker: 0, player: true}

script:
  - {tick: 1, entity: mob19, place: [-8.42, 0.82]}
  - {tick: 1, entity: player6, place: [-7.82, -50.85]}
  - {tick: 2, entity: mob19, place: [-8.55, 0.24]}
  - {tick: 2, entity: player6, place: [-7.83, -50.26]}
  - {tick: 3, entity: mob19, place: [-8.64, -0.35]}
  - {tick: 3, entity: player6, place: [-7.83, -49.67]}
  - {tick: 4, entity: mob19, place: [-8.78, -0.93]}
  - {tick: 4, entity: player6, place: [-7.86, -49.08]}
  - {tick: 5, entity: mob19, place: [-8.91, -1.51]}
  - {tick: 5, entity: player6, place: [-7.87, -48.49]}
  - {tick: 6, entity: mob19, place: [-9.04, -2.09]}
  - {tick: 6, entity: player6, place: [-7.93, -47.9]}
  - {tick: 7, entity: mob19, place: [-9.18, -2.67]}
  - {tick: 7, entity: player6, place: [-8.01, -47.31]}
  - {tick: 8, entity: mob19, place: [-9.32, -3.25]}
  - {tick: 8, entity: player6, place: [-8.09, -46.72]}
  - {tick: 9, entity: mob19, place: [-9.46, -3.83]}
  - {tick: 9, entity: player6, place: [-8.14, -46.13]}
  - {tick: 10, entity: mob19, place: [-9.6, -4.41]}
  - {tick: 10, entity: player6, place: [-8.18, -45.54]}
  - {tick: 11, entity: mob19, place: [-9.75, -4.98]}
  - {tick: 11, entity: player6, place: [-8.28, -44.95]}
  - {tick: 12, entity: mob19, place: [-9.9, -5.55]}
  - {tick: 12, entity: player6, place: [-8.36, -44.36]}
  - {tick: 13, entity: mob19, place: [-10.06, -6.12]}
  - {tick: 13, entity: player6, place: [-8.45, -43.77]}
  - {tick: 14, entity: mob19, place: [-10.22, -6.69]}
  - {tick: 14, entity: player6, place: [-8.55, -43.18]}
  - {tick: 15, entity: mob19, place: [-10.42, -7.25]}
  - {tick: 15, entity: player6, place: [-8.65, -42.59]}
