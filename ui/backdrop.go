package ui

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/analysis/churn"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
)

// layMap puts a picture under the scene, and asks for its scale.
func (a *app) layMap(name string) {
	const widthCm = 20000 // until it is measured
	if !a.doc.Unbounded() {
		a.overlay.say("Only a scenario can have a map. Ctrl-N starts one.")
		return
	}
	a.setBuilding(true)
	keys := fmt.Sprintf("{image: %s, at: [0, 0], width: %s}", scenarioOf(a.doc).Reference(name), geom.FormatMetres(widthCm))
	if !a.reshape(func(d *yamledit.Editor) { d.SetTop("map", keys) }) {
		return
	}
	a.tool = scaleTool
	a.camera = view.FitCamera(geom.Around(geom.Point{}, widthCm/2), a.canvas())
	backdrop := a.doc.Map
	a.study("Reading "+filepath.Base(name), func(*history.History, churn.Progress) (func(*app), error) {
		_, err := backdrop.Picture()
		return func(a *app) {
			if err != nil {
				a.tool = nil
				a.undo()
				a.try(err)
			}
		}, nil
	})
}

func (a *app) askScale(p []geom.Point) {
	m, drawnCm := a.doc.Map, p[1].Vec().Sub(p[0].Vec()).Flat().Len()
	if m == nil {
		a.overlay.say("There is no map to scale. Drop a picture on the window, or open one with Ctrl-O.")
		return
	}
	a.prompt("How many metres is that?", fmt.Sprintf("%.1f", drawnCm/100), "", func(text string) error {
		metres, err := strconv.ParseFloat(strings.TrimRight(text, " m"), 64)
		widthCm, ok := geom.Cm(float64(m.WidthCm) * metres / drawnCm)
		if err != nil || !ok || widthCm < 1 {
			return fmt.Errorf("expected a length in metres, found %q", text)
		}
		a.camera = view.FitCamera(geom.Around(m.At, widthCm/2), a.canvas())
		return a.amend(0, func(d *yamledit.Editor) { d.SetTop("map.width", geom.FormatMetres(widthCm)) })
	})
}
