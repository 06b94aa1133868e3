package workspace

import (
	"aoiviz/internal/view"
	"aoiviz/ui/internal/editor"
)

// Overlays are the analysis results that are drawn on the canvas. The heat map and
// the caption describe one version of the run, so they disappear at the next edit.
type Overlays struct {
	editor    *editor.Editor
	revealMap bool
	results   analysisResults
}

type analysisResults struct {
	version int // of the editor
	heatMap *view.Overlay
	caption string
}

func (o *Overlays) current() *analysisResults {
	if version := o.editor.Version(); version != o.results.version {
		o.results = analysisResults{version: version}
	}
	return &o.results
}

// ToggleRevealMap shows or hides the places from which the selected entity is first seen.
func (o *Overlays) ToggleRevealMap() { o.revealMap = !o.revealMap }

// HasHeatMap reports whether a heat map is shown.
func (o *Overlays) HasHeatMap() bool { return o.current().heatMap != nil }

// SetHeatMap shows a heat map. Nil hides it.
func (o *Overlays) SetHeatMap(heatMap *view.Overlay) { o.current().heatMap = heatMap }

// SetCaption shows a line of text in place of the scenario's own caption.
func (o *Overlays) SetCaption(text string) { o.current().caption = text }
