version: 1
title: A rider and its horse
about: >-
  A child is seen exactly when its parent is seen. The rider and the cart enter on the same tick as the horse, although
  the cart is still outside the ring. On tick 90 the cart is detached, and is judged by itself. Try the child-first
  fault (--set faults=child-first), which sends the children too early and gives orphan findings.
ticks: 120

entities:
  - {id: hero, player: true, at: [0, 0]}
  - {id: horse, at: [62, 10]}
  - {id: rider, at: [62, 10, 1.5], parent: horse}
  - {id: cart, at: [80, 16], parent: horse}

script:
  - {tick: 0, select: [hero, cart]}
  - {tick: 0, camera: {at: [20, 0], width: 260}}
  - {tick: 1, entity: horse, goto: [40, 10], speed: 8}
  - {tick: 90, entity: cart, set: {parent: ""}}

expect:
  - {tick: 10, observer: hero, hides: [horse, rider, cart]}
  - {tick: 89, observer: hero, sees: [horse, rider, cart]}
  - {tick: 90, observer: hero, sees: [horse, rider], hides: [cart]}
