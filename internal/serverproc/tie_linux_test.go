package serverproc_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// wantKilled finds the pids of a server and its child in that server's standard error,
// calls kill, and waits for both processes to end.
func wantKilled(t *testing.T, stderr io.Reader, kill func()) {
	t.Helper()
	var pids [2]int
	for lines := bufio.NewScanner(stderr); pids[1] == 0 && lines.Scan(); {
		_, _ = fmt.Sscanf(lines.Text(), "pids %d %d", &pids[0], &pids[1]) // most lines do not match
	}
	if kill(); pids[1] == 0 {
		t.Fatal("the server did not start its child")
	}
	for _, pid := range pids {
		for tries := 0; ; tries++ {
			if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); err != nil || strings.Contains(string(stat), ") Z ") {
				break
			}
			if tries == 2000 {
				t.Fatalf("process %d of %v is still running", pid, pids)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func TestCloseKillsTheChildrenOfTheProgram(t *testing.T) {
	f := attach(t, "child", time.Minute)
	f.served.Events(2)
	f.server.Close(time.Minute)
	wantKilled(t, &f.stderr, func() {})
}

func TestTheProgramAndItsChildrenEndWhenAoivizIsKilled(t *testing.T) {
	aoiviz := exec.CommandContext(t.Context(), os.Args[0], "serve", "aoiviz")
	output, err := aoiviz.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := aoiviz.Start(); err != nil {
		t.Fatal(err)
	}
	wantKilled(t, output, func() {
		if err := aoiviz.Process.Kill(); err != nil || aoiviz.Wait() == nil {
			t.Errorf("aoiviz was not killed: %v", err)
		}
	})
}
