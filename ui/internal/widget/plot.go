package widget

import (
	"aoiviz/internal/display"
	"aoiviz/internal/view/plot"
)

type (
	// Axis is the range of one side of a [Plot].
	Axis = plot.Axis
	// Plot converts between data and the screen.
	Plot = plot.Plot
)

// Plot draws labelled axes and a grid in r. The caller draws the data.
func (c *Context) Plot(r display.Rect, x, y Axis) Plot { return plot.Draw(c.list, r, x, y) }
