version: 1
title: Solver
about: >-
  Pawns of all three shapes walk around a small level. Press S to follow the selected pawn
  through the solver's jobs, and Shift-drag it into obstacles. Page Up and Page Down move the
  height slice. The knight may not walk on the pond, so it slides along the edge to the bridge.
ticks: 400
grid: {cell: 5}
aoi: {enter: 14, leave: 16}

level: {obj: yard.obj, up: z}
area: [[-15, -9], [15, -9], [15, 6], [12, 9], [-15, 9]]
blocks:
  - {id: pusher, at: [-3, -1], shape: {kind: cube, size: [1.5, 3, 1.5]}, patrol: [[3, -1], [-3, -1]], speed: 2}
  - {id: lift, at: [0.5, 1.9], shape: {kind: cube, size: [2, 2, 0.2]}, patrol: [[0.5, 1.9, 2.8], [0.5, 1.9, 0]], speed: 1}
  - {id: paddle, at: [11, 1], shape: {kind: cube, size: [5, 0.4, 1.2]}, spin: 30}
entities:
  - {id: hero, player: true, at: [-14, 6.5], shape: {kind: capsule}}
  - {id: knight, at: [-2, -8], shape: {kind: capsule}, traverse: [yard, bridge]}
  - {id: crate, at: [-5, -3.5], shape: {kind: cube, size: [1, 1, 1], yaw: 20}}
  - {id: ball, at: [0, -1.5], shape: {kind: sphere, radius: 0.6}}
  - {id: rider, at: [0.5, 1.9, 0.2], shape: {kind: capsule}}
  - {id: ogre, at: [13.5, -6], shape: {kind: capsule, radius: 0.8, height: 2.6}, priority: 1}
crowds:
  - {id: goat, count: 4, area: [-14, -8, 14, 4], speed: 2, shape: {kind: sphere, radius: 0.35}, traverse: [yard]}

script:
  - {tick: 1, entity: hero, patrol: [[13, 6.5], [7, 3], [-14, 1], [-14, 6.5]], speed: 4}
  - {tick: 1, entity: knight, goto: [12, -5.5], speed: 3}
  - {tick: 1, entity: crate, walk: [-2, 0]}
  - {tick: 120, entity: ogre, patrol: [[12.5, -4.5], [14, -3], [14, -7]], speed: 2}

expect:
  - {tick: 0, observer: hero, sees: [crate], hides: [ogre]}
