package ui

import (
	"fmt"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/render"
	"aoiviz/internal/replays/draft"
)

// layMap puts a picture under the scene, and asks for its scale.
func (a *app) layMap(name string) {
	if !a.doc.Endless {
		a.overlay.say("Only a scenario can have a map. Ctrl-N starts one.")
		return
	}
	a.setBuilding(true)
	if !a.reshape(func(d *draft.Draft) { d.SetTop("map", "{image: "+a.doc.Refer(name)+", at: [0, 0], width: 200}") }) {
		return
	}
	if _, err := a.doc.Map.Picture(); !a.try(err) {
		a.undo()
		return
	}
	a.tool, a.picked = scaleTool, draft.Ref{}
	a.camera = render.Fit(geom.Around(geom.Point{}, 10000), a.layout.Views()[0])
}

func (a *app) askScale(p []geom.Point) {
	m, drawnCm := a.doc.Map, p[1].Vec().Sub(p[0].Vec()).Flat().Len()
	if m == nil {
		a.overlay.say("There is no map to scale. Drop a picture on the window, or open one with Ctrl-O.")
		return
	}
	a.ask("How many metres is that?", fmt.Sprintf("%.1f", drawnCm/100), "", func(text string) error {
		metres, err := strconv.ParseFloat(strings.TrimSuffix(text, "m"), 64)
		widthCm, ok := geom.Cm(float64(m.WidthCm) * metres / drawnCm)
		if err != nil || !ok || widthCm < 1 {
			return fmt.Errorf("expected a length in metres, found %q", text)
		}
		a.camera = render.Fit(geom.Around(m.At, widthCm/2), a.layout.Views()[0])
		return a.amend(0, func(d *draft.Draft) { d.SetTop("map.width", geom.FormatMetres(widthCm)) })
	})
}
