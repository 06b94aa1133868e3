package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"aoiviz/replays"
)

var description = `A visual debugger for who sees what in an MMO server.

FILE is a scenario, an OBJ level, a position log, a recording, the name of a bundled scenario, or - for standard input. Only the window needs a display.

Exit codes: 0 is fine; 1 is a finding or a failed expectation; 2 is bad input or usage.

` + examples(
	"aoiviz",
	"aoiviz server.csv --set aoi.enter=30 --set aoi.leave=34",
	"aoiviz check ghost-enter --strategy naive",
	"aoiviz audit server-log",
	"aoiviz render ghost-enter --compare naive,a2 -o ghost.gif",
)

// examples indents them, which tells kong not to wrap them.
func examples(lines ...string) string { return "Examples:\n\n  " + strings.Join(lines, "\n  ") }

// spellHelp takes help and version for the flags of those names, unless a file is meant.
func spellHelp(args []string) []string {
	if len(args) == 0 || args[0] != "help" && args[0] != "version" {
		return args
	}
	if _, err := os.Stat(args[0]); err == nil {
		return args
	}
	return append(slices.Clone(args[1:]), "--"+args[0])
}

// usageError adds the way out. Kong takes a misspelt command for the window's FILE, and blames the next word.
func usageError(err error, args []string) string {
	commands := strings.Split("open, "+headless, ", ")
	cause := strings.TrimSuffix(err.Error(), `, did you mean "-h"?`)
	if i := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(commands, arg) }); i >= 0 {
		return fmt.Sprintf("%s; see aoiviz %s --help", cause, args[i])
	}
	if _, missing := os.Stat(args[0]); missing != nil && !strings.ContainsAny(args[0], `-./\`) && !slices.Contains(replays.BundledNames(), args[0]) {
		cause = fmt.Sprintf("there is no command %q", args[0])
	}
	return fmt.Sprintf("%s; see aoiviz --help (the commands are %s)", cause, headless)
}
