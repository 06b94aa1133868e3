package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// OpenDropped opens the files and folders that were dropped on the window.
func (m *Manager) OpenDropped(dropped fs.FS) {
	entries, _ := fs.ReadDir(dropped, ".") // after an error there are no entries
	var names []string
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			names = append(names, file.AbsPath())
		}
	}
	if names == nil {
		m.toast.Show("What you dropped is not a file on this computer.")
		return
	}
	m.dialogs.Close()
	m.openTogether(names)
}

// fileKinds has some files, by their kind.
type fileKinds map[replays.Kind][]string

func (k fileKinds) of(kinds ...replays.Kind) (names []string) {
	for _, kind := range kinds {
		names = append(names, k[kind]...)
	}
	return names
}

// classify finds the kind of each file. A folder that has any log counts as a log, and any
// other folder stands for the files in it.
func classify(options replays.Options, names []string) fileKinds {
	kinds := fileKinds{}
	for _, name := range names {
		members := []string{name}
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			members = filesIn(name)
			if members == nil || slices.ContainsFunc(members, func(member string) bool { return options.Detect(member) == replays.KindLog }) {
				kinds[replays.KindLog], members = append(kinds[replays.KindLog], name), nil
			}
		}
		for _, member := range members {
			kind := options.Detect(member)
			kinds[kind] = append(kinds[kind], member)
		}
	}
	return kinds
}

func filesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // the load will report a folder that cannot be read
	for _, entry := range entries {
		if name := filepath.Join(folder, entry.Name()); !strings.HasPrefix(entry.Name(), ".") && isRegularFile(name) {
			names = append(names, name)
		}
	}
	return names
}

// openTogether opens several files as one document. Logs are merged, and take their settings
// from any config, scenario or level that comes with them. Configs alone apply to the log that is shown.
func (m *Manager) openTogether(names []string) {
	kinds, current := classify(m.inherited, names), m.workspaces.Current()
	logs, configs := kinds[replays.KindLog], kinds[replays.KindConfig]
	scenes := kinds.of(replays.KindScenario, replays.KindRecording, replays.KindLevel)
	shown, isFile := m.sources[current]
	switch s := (source{options: m.inherited}); {
	case len(configs) == len(names) && isFile && current.Editor().Document().IsTextLog():
		if m.configure(&shown, configs) {
			m.toast.Show("Reading " + shown.title() + " again, with the settings of " + filepath.Base(configs[0]) + ".")
			m.load(shown, current)
		}
	case len(names) == 1 && isRegularFile(names[0]):
		m.open(names[0])
	case logs != nil:
		s.name, s.options.Merge = logs[0], logs[1:]
		if levels := kinds[replays.KindLevel]; levels != nil && kinds[replays.KindScenario] == nil {
			s.options.Overrides = append(slices.Clip(s.options.Overrides), settings.Assign(levels[0], settings.LevelFile, levels[0]))
		}
		m.loadWith(s, kinds.of(replays.KindScenario, replays.KindConfig), kinds.of(replays.KindRecording, replays.KindLevel, replays.KindPicture))
	case scenes != nil:
		s.name = scenes[0]
		m.loadWith(s, configs, slices.Concat(scenes[1:], kinds[replays.KindPicture]))
	default:
		m.toast.Show("None of these files is a log, a scenario, a level or a recording. Drop a picture or a config by itself.")
	}
}

// configure adds configs to a source, and reports whether they could be read.
func (m *Manager) configure(s *source, configs []string) bool {
	for _, name := range configs {
		var err error
		if s.options, err = s.options.WithConfig(name); !m.toast.OK(err) {
			return false
		}
	}
	return true
}

func (m *Manager) loadWith(s source, configs, companions []string) {
	if m.configure(&s, configs) {
		m.load(s, nil)
		m.loading.companions = companions
	}
}

// useCompanions deals with the files that were dropped with a document, and that the document
// has not read. A picture becomes the map of a scenario that has none, and the rest are reported.
func (m *Manager) useCompanions(doc *document.Document, companions []string) {
	_, needsMap := doc.Editable()
	needsMap = needsMap && doc.Map == nil && doc.Tiles == nil
	var unused []string
	for _, name := range companions {
		switch {
		case slices.ContainsFunc(doc.Inputs, func(input string) bool { return document.SameFile(input, name) }):
		case needsMap && replays.IsPicture(name):
			needsMap = false
			m.openPicture(name)
		default:
			unused = append(unused, filepath.Base(name))
		}
	}
	if unused != nil {
		m.toast.Show("Opened " + doc.Title + ", which does not use " + strings.Join(unused, ", ") + ".")
	}
}
