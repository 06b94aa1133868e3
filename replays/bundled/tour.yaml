version: 1
title: Tour
about: >-
  Drag mina across the hero's rings, and watch the Enter and Leave events. Press 1 for the naive strategy:
  two workers race on tick 44, and the bat becomes a ghost. Press 3 to return to A-2. Click the guard and
  press S to see the solver slide it along the fence. Press V to see the hero's client, which lags behind.
ticks: 300
sync: {strategy: a2, schedule: lockstep}
net: {latency: 2}

walls:
  - {id: fence, from: [-2, -18], to: [22, -18]}
  - {id: gate, from: [22, -18], to: [32, -18], door: true, open: true}
  - {from: [32, -18], to: [46, -18]}
entities:
  - {id: hero, player: true, at: [14, 12], worker: 0, shape: {kind: capsule, radius: 0.4, height: 1.8}}
  - {id: bat, at: [114, 48], worker: 1}
  - {id: mina, player: true, at: [48, 40], worker: 2, shape: {kind: capsule, radius: 0.4, height: 1.8}}
  - {id: wolf, at: [-8, 40], worker: 3}
  - {id: boar, at: [-22.5, 10], worker: 3}
  - {id: dragon, at: [88, -24], worker: 2, shape: {kind: sphere, radius: 22}}
  - {id: gatehouse, at: [-22, -42], worker: 3, shape: {kind: cube, size: [30, 12, 10], yaw: -25}}
  - {id: guard, at: [2, -8], worker: 3, shape: {kind: capsule, radius: 1.5, height: 4}}
crowds:
  - {id: deer, count: 9, area: [-95, -70, -48, 95], speed: 3, worker: 3}
  - {id: crow, count: 7, area: [-30, 68, 135, 98], speed: 4, worker: 3}
  - {id: hare, count: 5, area: [0, -72, 135, -50], speed: 3, worker: 3}

script:
  - {tick: 1, caption: "Entities appear at the blue ring and disappear at the amber ring."}
  # The hero and the bat both cross into their next cell on tick 44, and are still four cells apart.
  - {tick: 1, entity: hero, goto: [30, 12], speed: 5}
  - {tick: 1, entity: bat, goto: [134, 48], speed: 5}
  - {tick: 1, entity: wolf, patrol: [[-40, 62], [-8, 40]], speed: 7}
  - {tick: 1, entity: guard, goto: [29, -30], speed: 5}
  - {tick: 70, caption: The guard slides along the fence to the gate.}
  - {tick: 130, caption: The dragon is seen as soon as its surface is in range.}
  - {tick: 180, door: gate, open: false, caption: "The gate closes and hides the guard at once."}
  - {tick: 240, door: gate, open: true, caption: ""}

expect:
  - {tick: 0, observer: hero, sees: [mina, wolf, boar], hides: [bat, dragon]}
  - {tick: 160, observer: hero, sees: [boar, dragon], hides: [bat]}
  - {tick: 179, observer: hero, sees: [guard]}
  - {tick: 180, observer: hero, hides: [guard]}
