package serverproc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"aoiviz/engine/world"
)

// process is a running program, together with any children that it starts.
type process struct {
	ctx     context.Context // of the Server
	timeout time.Duration
	cmd     *exec.Cmd
	kill    context.CancelFunc
	stdin   io.WriteCloser
	stdout  *os.File
	stderr  stderrTail
	exited  chan struct{} // closed when the program has exited and its children have been killed
}

// pipeDelay is how long to wait for the other end of a pipe to close, or for a program to exit
// after it has closed its output.
const pipeDelay = 250 * time.Millisecond

func startProcess(ctx context.Context, c Command) (*process, error) {
	p := &process{ctx: ctx, timeout: c.Timeout, stderr: stderrTail{next: c.Stderr}, exited: make(chan struct{})}
	ctx, p.kill = context.WithCancel(ctx)
	p.cmd = exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	p.cmd.Stderr, p.cmd.WaitDelay = &p.stderr, pipeDelay
	started := make(chan error)
	go p.run(started)
	if err := <-started; err != nil {
		p.kill()
		return nil, fmt.Errorf("cannot start the server: %w", err)
	}
	return p, nil
}

// run starts the program, and waits for it to exit.
func (p *process) run(started chan<- error) {
	// On Linux, the program is killed when the thread that started it ends, so that thread must stay.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(p.exited)
	killGroup, err := p.start()
	if started <- err; err == nil {
		_ = p.cmd.Wait() // exitCause reads the status
		killGroup()
	}
}

func (p *process) start() (killGroup func(), err error) {
	// Wait would close a StdoutPipe, and so lose an answer that the program wrote just before it exited.
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdout.Close()
	p.stdout, p.cmd.Stdout = stdout, childStdout
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		killGroup, err = startGroup(p.cmd)
	}
	if err != nil {
		stdout.Close()
	}
	return killGroup, err
}

// exchange sends the rows of a tick while it calls readAnswer, since a program may begin to
// answer before it has read them all. After an error, the process has been stopped.
func (p *process) exchange(tick world.Tick, rows []byte, readAnswer func() error) error {
	written, done := make(chan struct{}), make(chan error, 1)
	go func() {
		defer close(written)
		_, _ = p.stdin.Write(rows) // if the program has stopped reading, the lack of an answer shows that
	}()
	go func() {
		err := readAnswer()
		if err == nil {
			<-written
		}
		done <- err
	}()

	var err error
	select {
	case err = <-done:
	case <-p.ctx.Done():
		err = p.ctx.Err()
	case <-time.After(p.timeout):
		err = &Failure{Kind: Hang, Cause: fmt.Sprintf(
			`did not answer within %v; it must read its input, write {"event":"end"} and flush its output. If it is only slow, raise --server-timeout`, p.timeout)}
	}
	if err == nil {
		return nil
	}
	if errors.Is(err, io.EOF) {
		err = &Failure{Kind: Crash, Cause: p.exitCause()}
	}
	p.stop(0)
	if failure, ok := errors.AsType[*Failure](err); ok && p.ctx.Err() == nil {
		failure.Tick, failure.Stderr = tick, p.stderr.lines()
		return failure
	}
	return p.ctx.Err()
}

// exitCause says why the program's output has ended.
func (p *process) exitCause() string {
	select {
	case <-p.exited:
		return fmt.Sprintf("exited before its end row (%v)", p.cmd.ProcessState)
	case <-time.After(4 * pipeDelay):
		return "closed its standard output before its end row"
	}
}

// stop kills the program and its children, and waits for the program to exit. With a grace, it
// first closes the program's standard input and lets the program exit by itself.
func (p *process) stop(grace time.Duration) {
	if grace > 0 {
		p.stdin.Close()
		select {
		case <-p.exited:
		case <-time.After(grace):
		}
	}
	p.kill()
	<-p.exited
	p.stdout.Close()
}
