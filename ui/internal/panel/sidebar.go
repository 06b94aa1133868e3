package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/ranges"
	"aoiviz/engine/solver"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// The settings in each section. All of them can change without reading the file again.
var (
	rangeSettings     = []settings.Key{settings.Enter, settings.Leave, settings.Cell, settings.Range}
	mainSettings      = slices.Concat(rangeSettings, []settings.Key{settings.Workers, settings.Schedule, settings.Seed, settings.Scan, settings.ScanEvery})
	networkSettings   = []settings.Key{settings.Latency, settings.Jitter, settings.Loss, settings.Duplicate, settings.Budget, settings.Optional}
	relevancySettings = []settings.Key{settings.Shape, settings.Vertical, settings.Cap, settings.Shared}
	solverSettings    = []settings.Key{settings.Step, settings.Slope, settings.Gravity}
	auditSettings     = []settings.Key{settings.LogRule, settings.LogGrace}
)

var faultHelp = map[settings.Fault]string{
	settings.Fault(engine.CentreOnly):     "The candidate search ignores extents, so a large entity appears late.",
	settings.Fault(engine.SkipExact):      "Candidates are sent to the client without the exact check.",
	settings.Fault(engine.CrossingOnly):   "Pairs are checked again only when an entity crosses into another cell.",
	settings.Fault(engine.LazyRevoke):     "A subject that may no longer be seen stays visible until it passes the leave radius.",
	settings.Fault(engine.NoGenerations):  "The client applies every message that arrives, even a stale message.",
	settings.Fault(engine.CoalesceEvents): "Rewards share the queue of positions, so a newer reward can replace an older reward.",
	settings.ChildFirst:                   "A child is sent apart from its parent, and before it, so a rider can appear without its mount.",
}

var cheatHelp = map[solver.Cheat]string{
	solver.NoGravity: "The pawn does not fall.",
	solver.NoBlocks:  "The pawn passes through blocks.",
	solver.NoPawns:   "The pawn passes through other pawns.",
	solver.NoWorld:   "The pawn passes through walls and floors, and it does not fall.",
}

// Sidebar is the settings drawer, as data: [Sidebar.Sections] lists its rows
// and what they do. It owns the layers.
// [SidebarView] draws it.
type Sidebar struct {
	workspaces *workspace.Set
	toast      *widget.Toast
	layers     view.Layers
}

// Section is a group of rows under a header that opens and closes.
type Section struct {
	Title string // "" has no header
	Open  bool   // initially
	Rows  []Row
}

// Row is a [Choice], a [Checkbox], a [TextField] or [Buttons].
type Row interface{ isRow() }

type (
	// Choice is a drop-down list.
	Choice struct {
		Name, Help string
		Options    []string
		Current    int
		Choose     func(option int)
	}
	// Checkbox is a switch.
	Checkbox struct {
		Name, Help string
		On         bool
		Toggle     func()
	}
	// TextField edits a setting's value.
	TextField struct {
		Name  string
		Field widget.TextField
	}
	// Buttons are buttons side by side.
	Buttons []widget.Action
)

func (Choice) isRow()    {}
func (Checkbox) isRow()  {}
func (TextField) isRow() {}
func (Buttons) isRow()   {}

// NewSidebar returns a Sidebar for whichever workspace is shown, with all layers on.
func NewSidebar(workspaces *workspace.Set, toast *widget.Toast) *Sidebar {
	return &Sidebar{workspaces: workspaces, toast: toast, layers: view.AllLayers()}
}

// Layers returns which layers of the canvas are on.
func (s *Sidebar) Layers() view.Layers { return s.layers }

func (s *Sidebar) set(key settings.Key, value string) {
	s.toast.OK(s.workspaces.Current().SetSetting(key, value))
}

// Sections returns the Sidebar's present contents. The buttons go at the end of the first section.
func (s *Sidebar) Sections(buttons ...widget.Action) []Section {
	w := s.workspaces.Current()
	sections := []Section{{Rows: append(viewRows(w), Buttons(buttons))}}
	if w.Mode() == view.ModeSolver {
		sections = append(sections, s.solverSections(w)...)
	}
	layers := Section{"Layers", true, checkboxes(s.layers[:], view.Layer.Help, func(on []bool) { s.layers = view.Layers(on) })}
	relevancy := Section{"Relevancy rules", false, s.settingRows(relevancySettings)}
	if log := w.Editor().Log(); log != nil && log.Has.AnyEvents() {
		if w.ShowsServer() { // nothing is simulated, so the other settings would have no effect
			return append(sections, Section{"Audit", true, s.settingRows(slices.Concat(auditSettings, rangeSettings))}, relevancy, layers)
		}
		sections = append(sections, Section{"Audit", true, s.settingRows(auditSettings)})
	}
	faults := w.Editor().Settings().Faults()
	return append(sections, layers, relevancy,
		Section{"Network", false, s.settingRows(networkSettings)},
		Section{"Faults", false, checkboxes(faults, func(f settings.Fault) string { return faultHelp[f] }, func(on []bool) {
			s.set(settings.Faults, settings.FormatSwitches[settings.Fault](on))
		})},
		Section{"Settings", true, s.settingRows(mainSettings)})
}

func viewRows(w *workspace.Workspace) []Row {
	const (
		modeHelp = "What to draw over the true state: what the observer's client believes (V), the selected pawn's way through the solver (S), " +
			"or one worker's replica. While you step through a tick, \"truth\" shows the replica of the worker that is acting."
		comparisonHelp = "Show a second strategy beside the first, with the same moves, camera and playhead (C)."
	)
	snapshot := w.Snapshot()
	modes := []string{view.ModeTruth: "truth", view.ModeClient: "client", view.ModeSolver: "solver"}
	for worker := range snapshot.Config.Ranges.Workers {
		modes = append(modes, fmt.Sprint("worker ", worker))
	}
	titles, strategies, current := []string{"nothing"}, []*ranges.Strategy{nil}, 0
	for _, strategy := range ranges.Strategies() {
		if shown, ok := w.Comparison(); ok && shown == strategy {
			current = len(titles)
		}
		titles, strategies = append(titles, strategy.Title()), append(strategies, &strategy)
	}
	rows := []Row{
		Choice{"view", modeHelp, modes, int(w.Mode()), func(i int) { w.SetMode(view.Mode(i)) }},
		Choice{"beside", comparisonHelp, titles, current, func(i int) { w.SetComparison(strategies[i]) }},
	}
	if regions := snapshot.World.Regions; len(regions) > 1 {
		var names []string
		for _, name := range regions {
			names = append(names, cmp.Or(name, "(default)"))
		}
		rows = append(rows, Choice{"region", "Which Region the canvas shows.", names, snapshot.RegionIndex(), func(i int) { w.Selection().SelectRegion(regions[i]) }})
	}
	return rows
}

func (s *Sidebar) solverSections(w *workspace.Workspace) []Section {
	help := func(c solver.Cheat) string { return cheatHelp[c] }
	own, shared := w.Snapshot().Pawn.Cheats, w.Editor().Settings().Engine.Solver.Cheats
	return []Section{
		{"Cheats: this pawn", true, checkboxes(own[:], help, func(on []bool) {
			id := w.Selection().Focus().Selected
			s.toast.OK(w.Editor().AddCommand(w.Playback().Step(), editor.Command{Verb: editor.SetCheats, ID: id, Cheats: on}))
		})},
		{"Cheats: all pawns", true, checkboxes(shared[:], help, func(on []bool) { s.set(settings.Cheats, settings.FormatSwitches[solver.Cheat](on)) })},
		{"Solver", true, s.settingRows(solverSettings)},
	}
}

// checkboxes returns a row for each switch. A click calls set with a changed copy of on.
func checkboxes[S settings.Switch](on []bool, help func(S) string, set func(on []bool)) (rows []Row) {
	for i := range on {
		rows = append(rows, Checkbox{S(i).String(), help(S(i)), on[i], func() {
			changed := slices.Clone(on)
			changed[i] = !changed[i]
			set(changed)
		}})
	}
	return rows
}

func (s *Sidebar) settingRows(keys []settings.Key) (rows []Row) {
	current := s.workspaces.Current().Editor().Settings()
	for _, key := range keys {
		setting, _ := settings.Lookup(key)
		name := strings.ReplaceAll(string(key)[strings.IndexByte(string(key), '.')+1:], "_", " ")
		help, value := fmt.Sprint(key, ": ", settingHelp(setting)), setting.Get(current)
		options := setting.Choices()
		if options == nil {
			rows = append(rows, TextField{name, widget.TextField{ID: string(key), Text: value, Help: help, Commit: func(text string) error {
				return s.workspaces.Current().SetSetting(key, text)
			}}})
			continue
		}
		if !slices.Contains(options, value) {
			options = append(slices.Clip(options), value) // a schedule that lists an exact order of workers
		}
		rows = append(rows, Choice{name, help, options, slices.Index(options, value), func(i int) { s.set(key, options[i]) }})
	}
	return rows
}

func settingHelp(s settings.Setting) string { return strings.ReplaceAll(s.Help, "`", "") }
