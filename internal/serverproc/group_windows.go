package serverproc

import (
	"errors"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// splitWords follows the rules of Windows, under which a backslash in a path is not an escape.
func splitWords(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }

// startGroup starts a program in a job object, which its children inherit. Windows kills them
// all when the job's handle is closed, by killGroup or by the end of aoiviz.
func startGroup(cmd *exec.Cmd) (killGroup func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	killGroup = func() { _ = windows.CloseHandle(job) }
	if err := cmd.Start(); err != nil {
		killGroup()
		return nil, err
	}
	if err := assignToJob(job, cmd.Process.Pid); err != nil {
		killGroup()
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	return killGroup, nil
}

func assignToJob(job windows.Handle, pid int) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	return windows.AssignProcessToJobObject(job, process)
}
