# The README's GIF: aoiviz render docs/ghost.yaml --compare naive,a2 -o ghost.gif
version: 1
title: The same moves under naive and A-2
ticks: 90
sync: {strategy: naive, workers: 2, schedule: lockstep}
aoi: {enter: 20, leave: 24}

entities:
  - {id: hero, player: true, at: [13, 12], worker: 0}
  - {id: bat, at: [63, 12], worker: 1}
  - {id: wolf, at: [4, 20], worker: 0}

script:
  - {tick: 0, select: [hero, bat], camera: {at: [44, 12], width: 125}}
  - {tick: 0, caption: "Hero follows bat, two cells behind and out of range.", hold: 1}
  - {tick: 1, entity: hero, goto: [40, 12], speed: 6}
  - {tick: 1, entity: bat, goto: [90, 12], speed: 6}
  - {tick: 1, entity: wolf, goto: [30, 20], speed: 4}
  - {tick: 32, caption: Two workers move them over a cell edge on the same tick., slow: 4}
  - {tick: 40, caption: "Under naive, hero's worker has bat in its old cell: a ghost.", hold: 2.5, slow: 1}
  - {tick: 41, caption: "A-2 catches up with the depot first, and gets it right."}
  - {tick: 89, hold: 1.5}
