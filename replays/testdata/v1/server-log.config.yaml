# A log from a toy server whose threads judge moves on stale grids. The reported lane
# has its own Enter and Leave rows. Press N for each place where its positions
# contradict them, or run aoiviz audit server-log.
log: {rule: cells}
grid: {cell: 25, range: 2}
aoi: {enter: 45, leave: 50}
