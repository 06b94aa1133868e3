package replays

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// relativePath returns the path of file relative to the folder that holds from. It returns "" if file is "".
func relativePath(file, from string) string {
	absolute, errFile := filepath.Abs(file)
	folder, errFrom := filepath.Abs(filepath.Dir(from))
	if file == "" || errFile != nil || errFrom != nil {
		return file
	}
	if relative, err := filepath.Rel(folder, absolute); err == nil {
		return filepath.ToSlash(relative)
	}
	return absolute
}

// resolvePath resolves a path that is written in a file, starting from that file's folder.
func resolvePath(file, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), filepath.FromSlash(path))
}

// openRegular opens a file that another file names. It refuses a device or a pipe, which could block for ever.
func openRegular(name string) (fs.File, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return os.Open(name)
}
