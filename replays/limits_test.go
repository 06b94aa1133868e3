package replays_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/replays"
)

func gzipped(parts ...string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	for _, part := range parts {
		_, _ = io.WriteString(w, part) // a Buffer takes everything
	}
	w.Close()
	return packed.String()
}

func TestEveryLimitIsRefusedByName(t *testing.T) {
	long, mebibyte := strings.Repeat("x", 1025), strings.Repeat("x", 1<<20)
	var million strings.Builder
	for i := range 1_000_001 {
		fmt.Fprintf(&million, "0,e%d,0,0\n", i)
	}
	for text, want := range map[string]string{
		"crowds: [{count: 1e30}]":                           "file:1: count: past the limit of 1,000,000 entities alive",
		"crowds:\n- {count: 600000}\n- {count: 600000}":     "file:3: crowds: past the limit of 1,000,000 entities alive",
		"crowds: [{count: 1, id: " + long + "}]":            "file:1: id: past the name limit",
		"entities: [{id: " + long + "}]":                    "file:1: id: past the name limit",
		"entities: &all [*all]":                             "past the depth limit",
		"tick,id,x,y\n0,a,0,0\nx" + mebibyte + "\n":         "file:3: past the line limit",
		"grid: {range: 5000}":                               "file:1: grid.range: expected a whole number from 0 to the limit of 999",
		"novelty: 1\nversion: 2\nticks: 1":                  "file:2: version: 2 is newer",
		"ticks: 1\nseed: 1\n? " + mebibyte + "\n: 1":        `file:3: unknown key "xxx`,
		"tick,id,x,y\n0,a,0,0\n0," + long + ",0,0":          "file:3: id is past the name limit",
		"tick,id,x,y,team\n0,a,0,0,red\n0,b,0,0," + long:    "file:3: team is past the name limit",
		"tick,id,x,y\n0,a,0,0\n1,a,1e8,0":                   `file:3: x is "1e8", past the coordinate limit`,
		"tick,id,x,y\n" + million.String():                  "file:1000002: past the limit of 1,000,000 entities alive",
		gzipped("tick,id,x,y\n0,a,0,0\n", mebibyte, "more"): "file:3: past the line limit of 1 MiB",

		gzipped("ticks: 1\nabout: ", strings.Repeat(mebibyte, 16)): "past the size limit of 16 MiB",
		// These faces wait in memory for a vertex that never comes.
		gzipped(strings.Repeat("v 0 0 0\n", 40_000), strings.Repeat("f"+strings.Repeat(" 99999", 19_000)+"\n", 300)): "past the limit of 5,000,000 triangles",
	} {
		wantError(t, text, want)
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
