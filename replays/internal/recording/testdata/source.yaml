# The source of v1.aoiv. It has one example of each thing that a recording holds.
title: Fixture
ticks: 230
sync: {strategy: b, schedule: lockstep}
net: {latency: 1}
level: {obj: floor.obj, up: z}
area: [[-150, -150], [150, -150], [150, 150]]
walls: [{id: gate, from: [30, -9], to: [30, 9], door: true}]
blocks: [{at: [60, -40], shape: {kind: cube, size: [9, 2, 3]}, velocity: [0, 2], spin: 9, opaque: true}]
entities:
  - {id: hero, player: true, at: [24, 0], team: red, shape: {kind: capsule}}
  - {id: 늑대, at: [45, 0], hp: 90, owner: hero}
  - {id: bat, at: [124, 3]}
crowds: [{count: 8, speed: 20, players: 0.3}]
script:
  - {tick: 3, entity: hero, place: [26, 0]}
  - {tick: 3, entity: bat, place: [126, 3]}
  - {tick: 20, door: gate, open: true}
  - {tick: 90, entity: hero, attack: 늑대}
  - {tick: 95, entity: 늑대, reward: gold, set: {team: red, hp: 70}}
  - {tick: 120, despawn: bat}
  - {tick: 120, spawn: {id: bat, at: [20, -20]}}
  - {tick: 200, entity: hero, teleport: [100, -90]}
