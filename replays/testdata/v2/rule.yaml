# The rule for aoiviz audit --config: cells of 25 m, with a range of 2.
grid: {cell: 25, range: 2}
log: {rule: cells, grace: 2, tolerance: 0.01}
