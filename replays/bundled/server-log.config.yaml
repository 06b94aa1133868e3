# This log is from a small test server whose threads judge moves on out-of-date grids. The timeline's
# reported lane shows the server's own Enter and Leave rows. Press N to go to each tick where the
# logged positions contradict those rows, or run aoiviz audit server-log.
log: {rule: cells}
grid: {cell: 25, range: 2}
aoi: {enter: 45, leave: 50}
