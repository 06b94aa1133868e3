package tool

import (
	"fmt"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dialog"
)

// SetMap puts a picture under the scene, and activates the tool that measures its scale. It reports whether it succeeded.
func (b *Builder) SetMap(picture string) bool {
	const widthCm = 20000 // until the user has measured it
	w := b.workspaces.Current()
	if !b.toast.OK(w.Editor().SetMap(picture, geom.FormatMetres(widthCm))) {
		return false
	}
	b.SetTool(scaleTool)
	w.Viewport().Fit(geom.Around(geom.Point{}, widthCm/2))
	return true
}

// askMapScale asks for the real length of a line that was drawn on the map, and resizes the map to match.
func askMapScale(b *Builder, line []geom.Point) {
	w := b.workspaces.Current()
	m, drawnCm := w.Editor().Document().Map, groundLengthCm(line[0], line[1])
	if m == nil {
		b.toast.Show("There is no map to scale. Drop a picture on the window, or press Ctrl-O to open a picture.")
		return
	}
	resize := func(typed string) error {
		metres, err := strconv.ParseFloat(strings.TrimRight(typed, " m"), 64)
		widthCm, ok := geom.Cm(float64(m.WidthCm) * metres / drawnCm)
		if err != nil || !ok || widthCm < 1 {
			return fmt.Errorf("expected a length in metres, found %q", typed)
		}
		w.Viewport().Fit(geom.Around(m.At, widthCm/2))
		return w.Editor().EditInitialState(func(text *yamledit.Editor) { text.SetTop("map.width", geom.FormatMetres(widthCm)) })
	}
	b.dialogs.Show(dialog.Prompt(dialog.PromptOptions{Title: "How long is that line, in metres?", Text: fmt.Sprintf("%.1f", drawnCm/100), Accept: resize}))
}

func groundLengthCm(from, to geom.Point) float64 { return to.Vec().Sub(from.Vec()).Flat().Len() }
