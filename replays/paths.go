package replays

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// wayTo returns a file's path from the folder of another, or "" for no file.
func wayTo(file, from string) string {
	whole, errFile := filepath.Abs(file)
	folder, errFrom := filepath.Abs(filepath.Dir(from))
	if file == "" || errFile != nil || errFrom != nil {
		return file
	}
	if way, err := filepath.Rel(folder, whole); err == nil {
		return filepath.ToSlash(way)
	}
	return whole
}

// beside resolves a path that a file gives.
func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), filepath.FromSlash(path))
}

// openRegular opens a file that another names. A device or a pipe could block for ever.
func openRegular(name string) (fs.File, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return os.Open(name)
}
