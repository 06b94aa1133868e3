version: 1
title: The relevancy rules
ticks: 40
aoi: {shape: square, vertical: 20, cap: 4, shared: party}
fields: {position: nearby, appearance: nearby}
optional_fields: [appearance]
blocks:
  - {id: cart, at: [0, -90], shape: {kind: cube, size: [4, 2, 2]}, spin: 30, patrol: [[10, -90]], speed: 2, once: true}
entities:
  - {id: hero, player: true, team: blue, party: raid, cap: 3, eyes: [ward], xray: true}
  - {id: healer, at: [0, 70], player: true, team: blue, party: raid}
  - {id: ward, at: [90, 0], enter: 12, leave: 14, owner: hero}
  - {id: tower, at: [300, 0], seen_within: 400}
  - {id: flag, at: [900, 0], always: team, team: blue}
  - {id: horse, at: [5, 0]}
  - {id: rider, at: [5, 0, 1.5], parent: horse}
  - {id: rogue, at: [3, 3], team: red, hidden: true}
script:
  - {tick: 0, caption: The horse leaves.}
  - {tick: 5, entity: horse, navigate: [-70, 0], speed: 50}
  - {tick: 20, entity: rider, set: {parent: ""}}
  - {tick: 30, entity: rogue, set: {hidden: false}}
expect:
  - {tick: 0, until: 29, team: blue, sees: [flag], hides: [rogue]}
