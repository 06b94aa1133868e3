package main

import (
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on the PATH as aoiviz, so tests run the real thing.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"aoiviz": main, "paint": paint, "adapter": adapter})
}

// TestScripts plays the stories in testdata.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "pngsize": pngSize, "gifis": gifIs},
	})
}

// exits runs a command that must end with a given code: exits 2 aoiviz check.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}

// pngSize checks a picture's size: pngsize out.png 960x540.
func pngSize(ts *testscript.TestScript, _ bool, args []string) {
	picture, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	if got := fmt.Sprint(picture.Bounds().Dx(), "x", picture.Bounds().Dy()); got != args[1] {
		ts.Fatalf("size %s, want %s", got, args[1])
	}
}

// gifIs checks an animation's size, its length in hundredths of a second, and that it is
// within so many bytes: gifis out.gif 960x540 250 100000.
func gifIs(ts *testscript.TestScript, _ bool, args []string) {
	file := ts.ReadFile(args[0])
	g, err := gif.DecodeAll(strings.NewReader(file))
	ts.Check(err)
	length := 0
	for _, delay := range g.Delay {
		length += delay
	}
	most, err := strconv.Atoi(args[3])
	ts.Check(err)
	size := fmt.Sprint(g.Config.Width, "x", g.Config.Height)
	if sized, _ := path.Match(args[1], size); !sized || strconv.Itoa(length) != args[2] || len(file) > most {
		ts.Fatalf("it is %s, lasts %d and has %d bytes", size, length, len(file))
	}
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}
