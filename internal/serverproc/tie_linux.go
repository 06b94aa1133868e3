package serverproc

import (
	"errors"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// startTied starts a program so that the kernel kills its whole process group when aoiviz
// ends, even by SIGKILL.
//
// Pdeathsig reaches only the program itself. For its children, aoiviz holds both ends of a
// pipe with signal-driven I/O (see fcntl(2)), where the signal is SIGKILL and the owner is the
// group. When aoiviz ends, the kernel closes one end, which sends the other end's signal.
func startTied(cmd *exec.Cmd) (release func(), err error) {
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_CLOEXEC); err != nil {
		return nil, err
	}
	release = func() {
		for _, fd := range pipe {
			_ = unix.Close(fd) // the pipe holds no data
		}
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	if err := cmd.Start(); err != nil {
		release()
		return nil, err
	}
	for _, fd := range pipe {
		if err := killOnEvent(fd, cmd.Process.Pid); err != nil {
			err = errors.Join(err, cmd.Cancel(), cmd.Wait())
			release()
			return nil, err
		}
	}
	return release, nil
}

func killOnEvent(fd, group int) error {
	for _, call := range [][2]int{{unix.F_SETOWN, -group}, {unix.F_SETSIG, int(unix.SIGKILL)}, {unix.F_SETFL, unix.O_ASYNC}} {
		if _, err := unix.FcntlInt(uintptr(fd), call[0], call[1]); err != nil {
			return err
		}
	}
	return nil
}
