package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"aoiviz/replays"
)

var description = `A visual debugger for who sees what in an MMO server.

FILE is a scenario, a level (OBJ, glTF, GLB or Tiled), a position log, a recording, the name of a bundled scenario, or - for standard input. Only the window needs a display.

Exit codes: 0 means success, 1 means a finding or a failed expectation, and 2 means bad input or usage.

` + examples(
	"aoiviz",
	"aoiviz server.csv --set aoi.enter=30 --set aoi.leave=34",
	"aoiviz check ghost-enter --strategy naive",
	"aoiviz audit server-log",
	"aoiviz render ghost-enter --compare naive,a2 -o ghost.gif",
)

// examples formats example commands for the help. The indent stops kong from wrapping them.
func examples(lines ...string) string { return "Examples:\n\n  " + strings.Join(lines, "\n  ") }

// expandHelpWords turns "aoiviz help" and "aoiviz version" into the flags of those
// names, unless a file has that name.
func expandHelpWords(args []string) []string {
	if len(args) == 0 || args[0] != "help" && args[0] != "version" {
		return args
	}
	if _, err := os.Stat(args[0]); err == nil {
		return args
	}
	return append(slices.Clone(args[1:]), "--"+args[0])
}

// usageError rewords a parser error, and says where to find help. Kong reads a
// misspelt command as the window's FILE, so its own error names the wrong word.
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
