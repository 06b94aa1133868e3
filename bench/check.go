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

const interestOnly = "oracle: {enabled: false}\nnet: {enabled: false}\nsolver: {enabled: false}\n"

// rulesScenario is the zone of 10,000 players, with each relevancy rule on a different 1% of them.
func rulesScenario() string {
	var text strings.Builder
	crowd := func(count int, keys string) {
		fmt.Fprintf(&text, "  - {count: %d, area: [-1000, -1000, 1000, 1000], speed: 5, players: 1, %s}\n", count, keys)
	}
	crowd(9400, "id: plain")
	for _, keys := range []string{"seen_within: 120", "always: all", "xray: true", "cap: 10"} {
		crowd(100, keys)
	}
	for i := range 100 {
		crowd(1, fmt.Sprintf("eyes: [plain-%d]", i+1))
		crowd(1, fmt.Sprintf("parent: plain-%d", i+101))
	}
	return "crowds:\n" + text.String()
}

// buildProgram builds aoiviz in a temporary folder, which the caller must remove.
func buildProgram() (program, folder string) {
	folder = must(os.MkdirTemp("", "aoiviz-bench"))
	build := exec.Command("go", "build", "-o", folder, "./cmd/aoiviz")
	build.Dir, build.Stderr = "..", os.Stderr
	must(build.Output())
	return filepath.Join(folder, "aoiviz"), folder
}

// runCheck measures the whole process, so reading the file and the first tick count too.
func runCheck(program string, w workload) usage {
	file := "-"
	if w.scenario == "" {
		file = w.name
	}
	cmd, start := exec.Command(program, "check", file, "--ticks", fmt.Sprint(w.ticks)), time.Now()
	cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader(w.scenario), os.Stderr, append(os.Environ(), fmt.Sprint("GOMAXPROCS=", max(w.threads, 1)))
	must(cmd.Output())
	return usage{time.Since(start), peakBytes(cmd.ProcessState)}
}

func checkRunner(program, scenario string) runner {
	const ticks = 500
	return func() time.Duration {
		return runCheck(program, workload{scenario: scenario, ticks: ticks}).time / ticks
	}
}

// benchRules measures what the relevancy rules cost a scene that uses them, and a scene that does not.
func benchRules() []row {
	program, folder := buildProgram()
	defer os.RemoveAll(folder)
	plain := interestOnly + zoneScenario("players: 1")
	runners := []runner{checkRunner(program, plain), checkRunner(program, interestOnly+rulesScenario())}
	if *baseline != "" {
		runners = append(runners, checkRunner(*baseline, plain))
	}
	t := measure(1, runners...)
	rows := []row{cost("`check` on the zone with 1% using each relevancy rule", t[1], t[0])}
	if *baseline != "" {
		rows = append(rows, cost("`check` on the zone with no relevancy rule, against the baseline program", t[0], t[2]))
	}
	return rows
}

func benchCheck() []row {
	program, folder := buildProgram()
	defer os.RemoveAll(folder)
	peer := zoneRunner(sparse(10_000), newRTree)
	t := measure(1,
		checkRunner(program, interestOnly+zoneScenario("players: 1")),
		checkRunner(program, zoneScenario("players: 0.1, "+capsules)),
		func() time.Duration { return runTicks(40, peer) / 40 },
	)
	return []row{
		speedup("`check` on the zone of 10,000, with oracle, net and solver off", t[0], "rtree", t[2]),
		speedup("`check` with defaults: 10,000 capsules, one in ten a player", t[1], "rtree", t[2]),
	}
}
