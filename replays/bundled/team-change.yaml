version: 1
title: A change of team
about: >-
  A change of team takes away what a player may see. The spy is hidden, but is on the hero's team. On tick
  60 the spy and mina change team: the spy disappears, and mina's objective is revoked. A hit on tick 100
  reveals mina's hp for a while. Point at an entity to see its fields. Try the lazy-revoke fault.
aoi: {combat_ticks: 60}

entities:
  - {id: hero, player: true, at: [0, 0], team: red}
  - {id: mina, player: true, at: [24, 16], team: red, hp: 100, objective: hold the bridge}
  - {id: spy, at: [-22, 20], team: red, hidden: true, objective: find the map}
  - {id: mule, at: [-12, -24], owner: hero, inventory: 12 arrows}
  - {id: echo, at: [20, -20], instance: raid-2}

script:
  - {tick: 60, entity: spy, set: {team: blue}}
  - {tick: 60, entity: mina, set: {team: blue}}
  - {tick: 100, entity: hero, attack: mina}
  - {tick: 100, entity: mina, set: {hp: 85}}
  - {tick: 120, entity: spy, attack: hero} # the hero learns of the hit, but not who attacked

expect:
  - {tick: 59, observer: hero, sees: [spy, mina.objective, mule.inventory], hides: [mina.hp, echo]}
  - {tick: 60, observer: hero, sees: [mina], hides: [spy, mina.objective]}
  - {tick: 160, observer: hero, sees: [mina.hp]}
  - {tick: 161, observer: hero, hides: [mina.hp]}
