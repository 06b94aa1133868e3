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
	file, err := Create(name)
	if err != nil {
		return CannotWrite(name, err)
	}
	defer file.Discard()
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err = cmp.Or(fill(buffered), buffered.Flush()); err == nil {
		err = file.Commit()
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
