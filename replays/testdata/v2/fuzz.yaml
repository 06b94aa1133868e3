version: 1
title: 'fuzz: ghost'
about: Shrunk from run 1 of seed 1. Run this scenario with --server to see the finding on tick 0.
open_at: finding
ticks: 1
sync: {strategy: a2, workers: 4}
aoi: {enter: 40, leave: 45}

entities:
  - {id: e3, at: [300, -251], worker: 0}
  - {id: e4, at: [298, -300], worker: 0, player: true}
