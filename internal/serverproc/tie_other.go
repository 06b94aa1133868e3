//go:build unix && !linux

package serverproc

import "os/exec"

// startTied only starts the program. If aoiviz is killed with SIGKILL, the program sees
// the end of its input, but this system cannot be asked to kill it.
func startTied(cmd *exec.Cmd) (release func(), err error) { return func() {}, cmd.Start() }
