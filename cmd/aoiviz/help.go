package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"aoiviz/internal/replays/recording"
	"aoiviz/internal/replays/settings"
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

func (*openCommand) Help() string {
	return examples("aoiviz ghost-enter --strategy naive", "aoiviz server.csv --follow", "server | aoiviz -")
}

func (*listCommand) Help() string { return examples("aoiviz list", "aoiviz list --json") }

func (*checkCommand) Help() string {
	return examples("aoiviz check ghost-enter --strategy naive", "aoiviz check boss-extent --set faults=center-only --json")
}

func (*eventsCommand) Help() string {
	return examples("aoiviz events door", "aoiviz events hysteresis --layer moves,aoi | aoiviz audit -")
}

func (*whyCommand) Help() string {
	return examples("aoiviz why door --tick 40 --observer hero --subject thief")
}

func (*compareCommand) Help() string {
	return examples("aoiviz compare wrong-hit --seeds 5", "aoiviz compare ghost-enter --set sync.schedule=threads")
}

func (*exploreCommand) Help() string {
	return examples("aoiviz explore ghost-enter --strategy naive -o race.yaml", "aoiviz explore ghost-enter --strategy a2")
}

func (*auditCommand) Help() string {
	return examples("aoiviz audit server-log -o ghost.yaml", "aoiviz audit server.csv --set aoi.enter=30 --set aoi.leave=34")
}

func (*recordCommand) Help() string {
	return examples("aoiviz record tour --from 40 --to 60 -o race.aoiv", "server | aoiviz record - -o match.aoiv")
}

func (*renderCommand) Help() string {
	return examples("aoiviz render ghost-enter --compare naive,a2 -o ghost.gif", "aoiviz render door --tick 30 --subject giant -o door.png")
}

func (*schemaCommand) Help() string { return examples("aoiviz schema > scenario.schema.json") }

// release is set by the linker in an archive. Otherwise the go command's own stamp stands for it.
var release string

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("aoiviz %s, %s %s/%s; scenario format %d, recording format %d",
		name, runtime.Version(), runtime.GOOS, runtime.GOARCH, settings.Version, recording.Version)
}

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
