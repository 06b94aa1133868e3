// Package atomicfile writes files so that they appear whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Write makes a file of what fill writes. If that fails, any older file of the name is untouched.
func Write(name string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	mode := os.FileMode(0o666)
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return direct(name, fill) // a device or a pipe must not be replaced
	} else if err == nil {
		mode = info.Mode().Perm()
	}

	draft, err := startDraft(filepath.Dir(name), mode)
	if err != nil {
		return CannotWrite(name, err)
	}
	defer dropDraft(draft)
	if err = cmp.Or(pour(draft, fill), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), name)
	}
	return CannotWrite(name, err)
}

// WriteBytes is Write for what is in memory.
func WriteBytes(name string, data []byte) error {
	return Write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func direct(name string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return CannotWrite(name, err)
	}
	return CannotWrite(name, cmp.Or(pour(file, fill), file.Close()))
}

func pour(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	return cmp.Or(fill(buffered), buffered.Flush())
}

// CannotWrite words an error from the file system without the name of any draft.
// Any other error, or nil, is returned as it is.
func CannotWrite(name string, err error) error {
	if path, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, path.Err)
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, link.Err)
	}
	return err
}

// UniqueName returns a name that no file has: the one given, or else with a number in it.
func UniqueName(name string) string {
	ext := filepath.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprint(stem, "-", n, ext)
	}
}
