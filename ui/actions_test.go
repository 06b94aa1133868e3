package ui

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/keys.md")

func TestKeysPageIsCurrent(t *testing.T) {
	const page, heading = "../docs/keys.md", "\n## "
	var tables strings.Builder
	for _, topic := range topics {
		fmt.Fprintf(&tables, "%s%s\n\n| input | action |\n|---|---|\n", heading, topic.title)
		for _, action := range topic.actions {
			fmt.Fprintf(&tables, "| %s | %s |\n", inputsOf(action), action.help)
		}
	}
	data, err := os.ReadFile(page)
	uitest.Must(t, err)
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	prose, _, _ := strings.Cut(text, heading)
	if *update {
		uitest.WriteFile(t, page, prose+tables.String())
	} else if text != prose+tables.String() {
		t.Error("docs/keys.md is out of date; run go test ./ui -update")
	}
}

func inputsOf(action *action) string {
	if action.keys == nil {
		return action.keyName
	}
	names := []string{action.shortcutName()}
	if !strings.HasSuffix(action.keyName, "arrows") {
		for _, shortcut := range action.keys[1:] {
			names = append(names, shortcut.String())
		}
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

func TestNoShortcutHasTwoActions(t *testing.T) {
	taken := map[input.Shortcut]*action{}
	for action := range allActions {
		for _, shortcut := range action.keys {
			if other := taken[shortcut]; other != nil {
				t.Errorf("%v is for %q and for %q", shortcut, other.help, action.help)
			}
			taken[shortcut] = action
		}
	}
}
