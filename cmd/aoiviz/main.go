// Aoiviz is a visual debugger for the part of an MMO server that decides who
// sees what. Run aoiviz --help for its commands.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/replays"
)

// The exit codes.
const (
	exitOK = iota
	exitFindings
	exitBadInput
)

// errFindings ends a command whose report has already said what is wrong.
var errFindings = errors.New("the check failed")

// headless lists the commands that need no display.
const headless = "list, check, events, why, compare, explore, audit, record, render, schema, fuzz, tune"

type cli struct {
	Flags   `embed:""`
	Version kong.VersionFlag `help:"Print the version."`

	Open    openCommand    `cmd:"" default:"withargs" help:"Open the window. The word open may be left out."`
	List    listCommand    `cmd:"" help:"List the bundled scenarios."`
	Check   checkCommand   `cmd:"" help:"Run a file, and report events, metrics, findings and failed expectations."`
	Events  eventsCommand  `cmd:"" help:"Print moves and events as JSON Lines."`
	Why     whyCommand     `cmd:"" help:"Explain one pair, stage by stage."`
	Compare compareCommand `cmd:"" help:"Run the same moves under all five strategies, and print a table."`
	Explore exploreCommand `cmd:"" help:"Search the orders of worker steps, and shrink a failure to a small scenario."`
	Audit   auditCommand   `cmd:"" help:"Check the Enter and Leave events in a server's log against the positions in that log."`
	Fuzz    fuzzCommand    `cmd:"" help:"Search for moves that make your own server program wrong, and shrink them to a small scenario."`
	Tune    tuneCommand    `cmd:"" help:"Find the widest radii that keep the busiest client within a budget of bytes."`
	Record  recordCommand  `cmd:"" help:"Save a seekable recording."`
	Render  renderCommand  `cmd:"" help:"Draw a run as a GIF or an offline page, or one tick as a PNG or an SVG."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema of scenarios, which lets an editor complete their keys."`
}

func main() { os.Exit(run()) }

func run() int {
	guardMemory()
	var c cli
	parser := kong.Must(&c, kong.Name("aoiviz"), kong.Description(description), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"tour": replays.DefaultBundled, "version": version(), "layers": strings.Join(view.LayerKeys(), ", ")})
	ctx, err := parse(parser, expandHelpWords(os.Args[1:]))
	if err != nil {
		warn(usageError(err, os.Args[1:]))
		return exitBadInput
	}
	c.outputs = findOutputs(ctx)
	err = ctx.Run(&c.Flags)
	switch err = cmp.Or(c.finishInput(), err); {
	case errors.Is(err, errFindings):
		return exitFindings
	case err != nil:
		warn(err.Error())
		if unknown, ok := errors.AsType[*document.UnknownLinesError](err); ok {
			fmt.Fprint(os.Stderr, "\n# The roles and events are guesses. Check them, save this as log.yaml, and pass --config log.yaml.\n", unknown.Templates.Config())
		}
		return exitBadInput
	}
	return exitOK
}

// parse also accepts a command's own flags before the command, as in "aoiviz --json check FILE".
func parse(parser *kong.Kong, args []string) (*kong.Context, error) {
	ctx, err := parser.Parse(args)
	i := slices.IndexFunc(args, func(arg string) bool {
		return slices.ContainsFunc(parser.Model.Children, func(command *kong.Node) bool { return command.Name == arg })
	})
	if err == nil || i < 1 || !strings.HasPrefix(args[0], "-") {
		return ctx, err
	}
	return parser.Parse(slices.Concat(args[i:i+1], args[:i], args[i+1:]))
}

func warn(message string) { fmt.Fprintln(os.Stderr, "aoiviz:", textfmt.Sanitize(message)) }
