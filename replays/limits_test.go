package replays_test

import (
	"fmt"
	"strings"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

func TestEveryLimitIsRefusedByName(t *testing.T) {
	long, mebibyte := strings.Repeat("x", 1025), strings.Repeat("x", 1<<20)
	for text, want := range map[string]string{
		"crowds: [{count: 1e30}]":                       "file:1: count: past the limit of 1,000,000 entities alive",
		"crowds:\n- {count: 600000}\n- {count: 600000}": "file:3: crowds: past the limit of 1,000,000 entities alive",
		"crowds: [{count: 1, id: " + long + "}]":        "file:1: id: past the name limit",
		"entities: [{id: " + long + "}]":                "file:1: id: past the name limit",
		"entities: &all [*all]":                         "past the depth limit",
		"grid: {range: 5000}":                           "file:1: grid.range: expected a whole number from 0 to the limit of 999",
		"novelty: 1\nversion: 2\nticks: 1":              "file:2: version: 2 is newer",
		"ticks: 1\nseed: 1\n? " + mebibyte + "\n: 1":    `file:3: unknown key "xxx`,

		replaytest.Gzip("ticks: 1\nabout: ", strings.Repeat(mebibyte, 16)): "past the size limit of 16 MiB",
		// These faces refer to a later vertex, so the parser must keep them in memory.
		replaytest.Gzip(strings.Repeat("v 0 0 0\n", 40_000), strings.Repeat("f"+strings.Repeat(" 99999", 19_000)+"\n", 300)): "past the limit of 5,000,000 triangles",
	} {
		replaytest.WantError(t, text, want)
	}
}

func TestACrowdThatCannotFitHaltsTheRun(t *testing.T) {
	log := "tick,id,x,y\n"
	for i := range 300 {
		log += fmt.Sprintf("0,e%d,%d,0\n1,e%d,0,0\n2,e%d,0,0\n", i, 200*i, i, i)
	}
	for memory, want := range map[int64]string{10e6: "file: tick 1 has about 0.1 million pairs in range, and the memory limit of 10 MB", 100e6: "<nil>"} {
		doc, err := replays.Read("file", strings.NewReader(log))
		if err != nil {
			t.Fatal(err)
		}
		doc.Settings.Engine.MemoryBytes = memory
		if check.Run(doc, func(int, int) {}); !strings.HasPrefix(fmt.Sprint(doc.Err()), want) {
			t.Errorf("with %d bytes: %v", memory, doc.Err())
		}
	}
}
