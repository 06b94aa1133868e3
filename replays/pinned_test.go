package replays_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/replays"
)

var update = flag.Bool("update", false, "pin the hashes again, after a change that is meant to alter results")

// Each line has the hash of positions and events, and then a hash of the whole report,
// which adds findings, packets and costs. They must be the same on every OS and CPU.
func TestEveryRunHasItsPinnedHash(t *testing.T) {
	const pins = "testdata/hashes.txt"
	var got strings.Builder
	for _, name := range replays.BundledNames() {
		for _, strategy := range []ranges.Strategy{ranges.Naive, ranges.Mixed} {
			result := checkBundled(t, name, strategy)
			whole, _ := json.Marshal(result) // it is plain data
			fmt.Fprintf(&got, "%-16s %-6s %s %.8x\n", name, strategy, result.Hash, sha256.Sum256(whole))
		}
	}
	if *update {
		if err := os.WriteFile(pins, []byte(got.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(pins)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(got.String()) {
		if !strings.Contains(string(want), strings.TrimSpace(line)) {
			t.Error("not as pinned:", line)
		}
	}
}
