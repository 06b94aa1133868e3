package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/files"
)

// keptPath returns where the window keeps something between runs.
func keptPath(name string) string {
	folder, err := os.UserConfigDir()
	if err != nil {
		folder = os.TempDir()
	}
	return filepath.Join(folder, "aoiviz", name)
}

func keep(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return files.CannotWrite(name, err)
	}
	return files.WriteBytes(name, data)
}

func recentFiles() []string {
	text, _ := os.ReadFile(keptPath("recent")) // there may be none yet
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(name string) bool { _, err := os.Stat(name); return err != nil })
}

func noteRecent(name string) {
	const most = 8
	if whole, err := filepath.Abs(name); err == nil {
		names := slices.Insert(slices.DeleteFunc(recentFiles(), func(old string) bool { return old == whole }), 0, whole)
		_ = keep(keptPath("recent"), []byte(strings.Join(names[:min(len(names), most)], "\n"))) // only a convenience is lost
	}
}
