package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// inShell returns a command that runs in an empty folder, and a function that lists the folder.
func inShell(t *testing.T, script string) (cmd *exec.Cmd, stderr *strings.Builder, left func() []os.DirEntry) {
	cmd, stderr = exec.Command("sh", "-c", script), &strings.Builder{}
	cmd.Dir, cmd.Stderr = t.TempDir(), stderr
	cmd.Env = append(os.Environ(), "TMPDIR="+cmd.Dir, "GOMAXPROCS=2") // each thread counts against ulimit
	return cmd, stderr, func() []os.DirEntry {
		entries, err := os.ReadDir(cmd.Dir)
		if err != nil {
			t.Fatal(err)
		}
		return entries
	}
}

func TestASignalLeavesNoHalfWrittenFile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		cmd, stderr, left := inShell(t, "exec aoiviz render ghost-enter --ticks 5000 -o out.gif")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for len(left()) == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != exitBadInput || len(left()) > 0 || !strings.Contains(stderr.String(), "did not write out.gif") {
			t.Errorf("%v: %v, leaving %v: %s", signal, cmd.ProcessState, left(), stderr)
		}
	}
}

func TestRunningOutOfRoomIsAMessage(t *testing.T) {
	const laggy = `echo '{ticks: 2000, net: {latency: 1000, duplicate: 1}, crowds: [{count: 300, players: 1}]}' | `
	for script, want := range map[string]string{
		"ulimit -f 8; aoiviz render tour -o out.gif":    "aoiviz: cannot write out.gif: file too large\n",
		"ulimit -f 1; aoiviz record tour -o out.aoiv":   "aoiviz: cannot write out.aoiv: file too large\n",
		"aoiviz check door >/dev/full":                  "aoiviz: cannot write standard output: no space left on device\n",
		"aoiviz events door >/dev/full":                 "aoiviz: cannot write standard output: no space left on device\n",
		"ulimit -d 300000; " + laggy + "aoiviz check -": "aoiviz: this needs more than the memory limit of",

		"ulimit -v 2097152; echo 'crowds: [{count: 50000, players: 1}]' | aoiviz record - -o out.aoiv": "aoiviz: standard input: tick 0 has about",
	} {
		cmd, stderr, left := inShell(t, script)
		if _ = cmd.Run(); cmd.ProcessState.ExitCode() != exitBadInput || len(left()) > 0 || !strings.HasPrefix(stderr.String(), want) {
			t.Errorf("%s: %v, leaving %v: %.300s", script, cmd.ProcessState, left(), stderr)
		}
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	cmd, stderr, left := inShell(t, "aoiviz events tour --layer moves --ticks 100000000 | head -1")
	if out, err := cmd.Output(); err != nil || !strings.HasPrefix(string(out), `{"tick":0`) || stderr.Len() > 0 || len(left()) > 0 {
		t.Errorf("%v, leaving %v: %s", err, left(), stderr)
	}
}
