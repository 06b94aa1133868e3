package files

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"aoiviz/ui/internal/dialog"
)

// completeWithRecent is completePath, with the recent files first while nothing has been typed.
func completeWithRecent(typed string) (completions []dialog.Completion) {
	if typed == "" {
		for _, name := range recentFiles() {
			completions = append(completions, dialog.Completion{Label: "recent:  " + name, Value: name})
		}
	}
	return append(completions, completePath(typed)...)
}

// completePath lists the files and folders whose paths start with what has been typed.
func completePath(typed string) (completions []dialog.Completion) {
	addFolder := func(name, path string) {
		completions = append(completions, dialog.Completion{Label: name + "/", Value: path + string(filepath.Separator), Partial: true})
	}
	folder, prefix := filepath.Split(typed)
	if prefix == "" {
		addFolder("..", filepath.Join(folder, ".."))
	}
	entries, _ := os.ReadDir(cmp.Or(expandHome(folder), ".")) // a folder that cannot be read has no completions
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !strings.HasPrefix(strings.ToLower(name), strings.ToLower(prefix)) || name[0] == '.' && prefix == "":
		case entry.IsDir():
			addFolder(name, folder+name)
		default:
			completions = append(completions, dialog.Completion{Label: name, Value: folder + name})
		}
	}
	return completions
}

// expandHome replaces a leading "~/" with the user's home folder.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}
