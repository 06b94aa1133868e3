package panel

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/render/internal/widget"
)

// drawServerPair compares what a server believes about the pair with what the rule requires.
func drawServerPair(dc *widget.Context, r display.Rect, a *view.ServerAnswer) {
	colour := assets.Muted
	if a.Wrong() {
		colour = assets.Finding
	} else if a.Entered {
		colour = assets.Seen
	}
	dc.Heading(&r, "Does "+a.Observer+" see "+a.Subject+"?", a.Seen(), display.Heading, colour)
	dc.Paragraph(r, a.ServerSays()+" "+a.RuleSays())
}
