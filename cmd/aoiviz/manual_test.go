//go:build linux

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	commandLine   = regexp.MustCompile(`(?m)^ {4,}((?:server \| )?aoiviz\b.*|go run \./cmd/aoiviz.*)$`)
	inlineCommand = regexp.MustCompile("`(aoiviz [^`]+)`")
	placeholder   = regexp.MustCompile(`FILE|LOG|CMD|^aoiviz (check|events)$`) // or a command that is only named
	fencedYAML    = regexp.MustCompile("(?s)```yaml\n(.*?)```")
	mayFind       = regexp.MustCompile(`aoiviz (check|audit|explore|fuzz) `)
)

// exampleFiles writes the files that the manual assumes its reader has. The first
// YAML block on a page becomes scene.yaml.
func exampleFiles(t *testing.T, page, log string) (folder string) {
	folder, scene := t.TempDir(), "entities: [{id: hero, player: true}]"
	if m := fencedYAML.FindStringSubmatch(page); m != nil {
		scene = m[1]
	}
	for name, text := range map[string]string{
		"server.csv": log, "match.csv": log, "aoiviz.yaml": "aoi: {enter: 50}", "scene.yaml": scene, "raid.yaml": scene,
		"server.log": log, "positions.csv": log, "events.log": "tick=0 event=enter observer=a subject=b\n",
		"Player.log":  "tick=0 id=a pos=(0, 0, 0)\ntick=0 id=b pos=(1, 0, 0)\ntick=0 event=enter observer=a subject=b\n",
		"dungeon.obj": "v 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n",
	} {
		writeFile(t, filepath.Join(folder, name), text)
	}
	if strings.Contains(page, "./adapter") {
		output(t, "go", "build", "-o", filepath.Join(folder, "adapter"), "aoiviz/examples/go")
	}
	return folder
}

// runCommands runs the commands in a text, in order, with no display.
func runCommands(t *testing.T, text, log string) (commands int) {
	folder := exampleFiles(t, text, log)
	for _, m := range append(commandLine.FindAllStringSubmatch(text, -1), inlineCommand.FindAllStringSubmatch(text, -1)...) {
		if placeholder.MatchString(m[1]) {
			continue
		}
		var stderr bytes.Buffer
		cmd := exec.Command("sh", "-c", strings.NewReplacer("go run ./cmd/aoiviz", "aoiviz", "server |", "cat server.csv |").Replace(m[1]))
		cmd.Dir, cmd.Stderr, cmd.Env = folder, &stderr, append(os.Environ(), "DISPLAY=")
		err := cmd.Run()
		found := cmd.ProcessState.ExitCode() == exitFindings && mayFind.MatchString(m[1])
		if wantsWindow := strings.Contains(stderr.String(), "no display for the window"); err != nil && !found && !wantsWindow {
			t.Errorf("%s: %v\n%s", m[1], err, &stderr)
		}
		commands++
	}
	return commands
}

func output(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.Command(name, args...).Output()
	if err != nil {
		t.Fatal(name, args, err)
	}
	return string(out)
}

func TestTheManualsCommandsRun(t *testing.T) {
	log, commands := output(t, "go", "run", "aoiviz/internal/testutil/toyserver", "-radius", "-ticks", "60"), 0
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, name := range append(pages, "../../README.md") {
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(name), func(t *testing.T) { commands += runCommands(t, string(page), log) })
	}
	if commands < 25 {
		t.Errorf("found only %d commands", commands)
	}
	for command := range strings.SplitSeq(", open, "+headless, ", ") {
		t.Run(command+" --help", func(t *testing.T) {
			if runCommands(t, output(t, "aoiviz", strings.Fields(command+" --help")...), log) == 0 {
				t.Error("it has no example")
			}
		})
	}
}
