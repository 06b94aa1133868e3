//go:build unix

package serverproc

import (
	"os/exec"
	"syscall"

	"github.com/google/shlex"
)

func splitWords(line string) ([]string, error) { return shlex.Split(line) }

// startGroup starts a program in a process group of its own, which its children inherit.
// The caller must call killGroup after the program has exited.
func startGroup(cmd *exec.Cmd) (killGroup func(), err error) {
	kill := func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // the group may be empty already
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error {
		kill()
		return cmd.Process.Kill() // in case it has left its group
	}
	release, err := startTied(cmd)
	if err != nil {
		return nil, err
	}
	return func() {
		kill()
		release()
	}, nil
}
