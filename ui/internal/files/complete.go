package files

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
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

// completeScenario is completePath for Save As. It lists only folders, and files that are named like a scenario.
func completeScenario(typed string) []dialog.Completion {
	return slices.DeleteFunc(completePath(typed), func(c dialog.Completion) bool {
		extension := strings.ToLower(filepath.Ext(c.Value))
		return !c.Partial && extension != ".yaml" && extension != ".yml"
	})
}

// describeFolder says which folder a typed path is in.
func describeFolder(typed string) string {
	folder, _ := filepath.Split(expandHome(typed))
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	return "Folder: " + folder
}

// expandHome replaces a leading "~/" with the user's home folder.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}
