package atomicfile

import (
	"cmp"
	"os"
	"path/filepath"
)

// File is a file that is being written under a temporary name. Publish gives it its real
// name, and writing can continue after that. A device or a pipe is written directly.
type File struct {
	name      string
	file      *os.File
	temporary bool
	replaces  bool
}

// Create starts a file. An existing file of that name is unchanged until Publish.
func Create(name string) (*File, error) {
	mode := os.FileMode(0o666)
	info, err := os.Stat(name)
	exists := err == nil
	if exists && (!info.Mode().IsRegular() || isStandardOutput(info)) {
		f := &File{name: name}
		return f, f.openForAppend()
	} else if exists {
		mode = info.Mode().Perm()
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	temp, err := createTemp(filepath.Dir(name), mode)
	return &File{name: name, file: temp, temporary: true, replaces: exists}, err
}

// isStandardOutput detects /dev/stdout when the shell has redirected it to a file.
func isStandardOutput(info os.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && os.SameFile(info, stdout)
}

func (f *File) openForAppend() (err error) {
	f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// Replaces reports whether Publish would replace an existing file.
func (f *File) Replaces() bool { return f.temporary && f.replaces }

func (f *File) Write(p []byte) (int, error) { return f.file.Write(p) }

// Publish syncs what has been written and renames it into place, unless that was done before.
func (f *File) Publish() error {
	if !f.temporary {
		return nil
	}
	// Windows cannot rename an open file, so the file is closed and then opened again.
	if err := f.rename(); err != nil {
		return err
	}
	return f.openForAppend()
}

// Commit publishes and closes the file.
func (f *File) Commit() error {
	if f.temporary {
		return f.rename()
	}
	return f.file.Close()
}

func (f *File) rename() error {
	defer removeTemp(f.file)
	err := cmp.Or(f.file.Sync(), f.file.Close())
	if err == nil {
		err = os.Rename(f.file.Name(), f.name)
	}
	f.temporary = err != nil
	return err
}

// Discard closes the file, and removes it unless it has been published. It does nothing after Commit.
func (f *File) Discard() {
	if f.temporary {
		removeTemp(f.file)
	} else {
		_ = f.file.Close() // it may be closed already
	}
}
