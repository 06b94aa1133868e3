package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// zoneScenario is the zone of 10,000 as a file, with extra keys for its crowd.
func zoneScenario(keys string) string {
	return "crowds: [{count: 10000, area: [-1000, -1000, 1000, 1000], speed: 5, " + keys + "}]\n"
}

// benchCheck times the whole process, so reading the file and the first tick count too.
func benchCheck() []row {
	const ticks = 500
	folder := must(os.MkdirTemp("", "aoiviz-bench"))
	defer os.RemoveAll(folder)
	build := exec.Command("go", "build", "-o", folder, "./cmd/aoiviz")
	build.Dir, build.Stderr = "..", os.Stderr
	must(build.Output())

	check := func(scenario string) runner {
		return func() time.Duration {
			cmd, start := exec.Command(filepath.Join(folder, "aoiviz"), "check", "-", "--ticks", fmt.Sprint(ticks)), time.Now()
			cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader(scenario), os.Stderr, append(os.Environ(), "GOMAXPROCS=1")
			must(cmd.Output())
			return time.Since(start) / ticks
		}
	}
	peer := zoneRunner(sparse(10_000), newRTree)
	t := measure(1,
		check("oracle: {enabled: false}\nnet: {enabled: false}\nsolver: {enabled: false}\n"+zoneScenario("players: 1")),
		check(zoneScenario("players: 0.1, shape: {kind: capsule, radius: 0.4, height: 1.8}")),
		func() time.Duration { return runTicks(40, peer) / 40 },
	)
	return []row{
		speedup("`check` on the zone of 10,000, with oracle, net and solver off", t[0], "rtree", t[2]),
		speedup("`check` with defaults: 10,000 capsules, one in ten a player", t[1], "rtree", t[2]),
	}
}
