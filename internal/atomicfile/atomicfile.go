// Package atomicfile writes files so that they appear whole or not at all. It writes
// a temporary file in the same folder, syncs it, and renames it into place.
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

// Write creates or replaces a file with what fill writes. If anything fails, an
// existing file of that name is left unchanged.
func Write(name string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	mode := os.FileMode(0o666)
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return writeInPlace(name, fill) // a device or a pipe must not be replaced
	} else if err == nil {
		mode = info.Mode().Perm()
	}

	temp, err := createTemp(filepath.Dir(name), mode)
	if err != nil {
		return CannotWrite(name, err)
	}
	defer removeTemp(temp)
	if err = cmp.Or(writeBuffered(temp, fill), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), name)
	}
	return CannotWrite(name, err)
}

// WriteBytes is Write for data that is already in memory.
func WriteBytes(name string, data []byte) error {
	return Write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func writeInPlace(name string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return CannotWrite(name, err)
	}
	return CannotWrite(name, cmp.Or(writeBuffered(file, fill), file.Close()))
}

func writeBuffered(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	return cmp.Or(fill(buffered), buffered.Flush())
}

// CannotWrite rewords a file system error, so that it names the file and not the
// temporary file. Any other error, or nil, is returned unchanged.
func CannotWrite(name string, err error) error {
	if path, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, path.Err)
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, link.Err)
	}
	return err
}

// UniqueName returns a name that no file has: the name given if it is free,
// or else a numbered name such as "scene-2.yaml".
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
