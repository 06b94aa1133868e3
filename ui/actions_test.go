package ui

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the tables in docs/keys.md again")

func TestThePageOfKeysIsCurrent(t *testing.T) {
	const page, heading = "../docs/keys.md", "\n## "
	var tables strings.Builder
	for _, topic := range topics {
		fmt.Fprintf(&tables, "%s%s\n\n| input | does |\n|---|---|\n", heading, topic.title)
		for _, action := range topic.actions {
			fmt.Fprintf(&tables, "| %s | %s |\n", inputsOf(action), action.help)
		}
	}
	data, err := os.ReadFile(page)
	must(t, err)
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	prose, _, _ := strings.Cut(text, heading)
	if *update {
		must(t, os.WriteFile(page, []byte(prose+tables.String()), 0o600))
	} else if text != prose+tables.String() {
		t.Error("it is not; run go test ./ui -update")
	}
}

func inputsOf(action *action) string {
	if action.keys == nil {
		return action.keyName
	}
	names := []string{action.key()}
	if !strings.HasSuffix(action.keyName, "arrows") {
		for _, c := range action.keys[1:] {
			names = append(names, c.String())
		}
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

func TestNoChordDoesTwoThings(t *testing.T) {
	taken := map[chord]*action{}
	for action := range allActions {
		for _, c := range action.keys {
			if other := taken[c]; other != nil {
				t.Errorf("%v is for %q and for %q", c, other.help, action.help)
			}
			taken[c] = action
		}
	}
}
