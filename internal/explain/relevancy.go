package explain

import (
	"fmt"
	"math"

	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/textfmt"
)

// stages returns the stages that apply to the pair, in order.
func (x *explainer) stages() []interest.Stage {
	var stages []interest.Stage
	for stage := range interest.Stages {
		stages = append(stages, stage)
	}
	switch {
	case x.isChild():
		return append(stages, interest.StageParent)
	case x.Cap > 0:
		return append(stages, interest.StageCap)
	}
	return stages
}

func (x *explainer) isChild() bool { return x.world.Parent(x.pair.Subject) != world.Nobody }

// bypassReason says why the pair skips the candidate, distance and sight stages, or returns "".
func (x *explainer) bypassReason() string {
	switch {
	case x.isChild():
		return "it follows its parent " + x.subject.Parent
	case x.Always && x.subject.Always == world.AlwaysAll:
		return "always seen by all"
	case x.Always:
		return "always seen by its " + x.subject.Always.String()
	}
	return ""
}

// fromViewpoint names the viewpoint, unless that is the observer itself.
func (x *explainer) fromViewpoint() string {
	if x.Viewpoint == x.pair.Observer {
		return ""
	}
	return " from " + x.world.Entities[x.Viewpoint].ID
}

func (x *explainer) outsideRadius() bool { return x.DistanceCm > float64(x.RadiusCm) }

func (x *explainer) outsideVertical() bool {
	return x.VerticalCm > 0 && x.HeightGapCm > int64(x.VerticalCm)
}

// describeDistance gives the comparisons of the distance stage. If only the height fails, it comes first.
func (x *explainer) describeDistance() string {
	radius := textfmt.Either(x.RadiusCm == x.EnterCm, "enter", "leave")
	if x.subject.SeenWithinCm > 0 {
		radius = textfmt.Either(x.RadiusCm == x.EnterCm, "seen_within", "seen_within + band")
	}
	text := fmt.Sprintf("%s%s %s %s %s", textfmt.Distance(x.DistanceCm), x.fromViewpoint(), textfmt.Either(x.outsideRadius(), ">", "≤"), radius, textfmt.Metres(x.RadiusCm))
	shape := x.config.Interest.Shape
	if shape != interest.Circle {
		text += " (" + shape.String() + ")"
	}
	if x.HeightGapCm == 0 || x.VerticalCm == 0 && shape != interest.Sphere {
		return text
	}
	height := x.describeHeight()
	if x.VerticalCm > 0 {
		limit := textfmt.Either(x.VerticalCm == x.config.Interest.VerticalCm, "vertical", "vertical + band")
		height += fmt.Sprintf(" %s %s %s", textfmt.Either(x.outsideVertical(), ">", "≤"), limit, textfmt.Metres(x.VerticalCm))
	}
	if x.outsideVertical() && !x.outsideRadius() {
		return height + "; " + text
	}
	return text + "; " + height
}

// describeHeight says how far the subject is above or below the viewpoint.
func (x *explainer) describeHeight() string {
	above := x.world.Bodies[x.pair.Subject].Pos.Z > x.world.Bodies[x.Viewpoint].Pos.Z
	return textfmt.Distance(float64(x.HeightGapCm)) + textfmt.Either(above, " above", " below")
}

func (x *explainer) describeParent() string {
	switch {
	case x.world.Parent(x.pair.Subject) == x.pair.Observer:
		return "its parent " + x.subject.Parent + " is the observer"
	case x.Passed < interest.Stages:
		return "its parent is " + x.subject.Parent
	}
	return "its parent " + x.subject.Parent + textfmt.Either(x.Passed == interest.StageParent, " is not visible", " is visible")
}

func (x *explainer) describeCap() string {
	switch {
	case x.Always:
		return "always seen, so it takes no place"
	case x.Rank == 0:
		return fmt.Sprint("not ranked, with a cap of ", x.Cap)
	}
	return fmt.Sprintf("%s nearest, with a cap of %d", ordinal(x.Rank), x.Cap)
}

// ordinal returns, for example, "23rd" for 23.
func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(n, suffix)
}

// relevancyOutlook says what would change the answer, if a rule other than the radii decides that. Otherwise it returns "".
func (x *explainer) relevancyOutlook() string {
	switch {
	case x.Passed == interest.StageWorld:
		return ""
	case x.Passed == interest.StageParent:
		return "enters when its parent " + x.subject.Parent + " does"
	case x.bypassReason() != "" && !x.Visible:
		return "not visible at any distance"
	case x.bypassReason() != "":
		return "distance does not matter: " + x.bypassReason()
	case x.Passed == interest.StageCap:
		last := x.Ranking[x.Cap-1]
		gapCm := math.Floor(x.Ranking[x.Rank-1].RankCm()-last.RankCm()) + 1
		return fmt.Sprintf("%s from taking the place of %s", textfmt.Distance(gapCm), x.world.Entities[last.Subject].ID)
	case x.Visible && x.Viewpoint == x.pair.Subject:
		return "it is one of the observer's viewpoints"
	case x.Visible && x.Rank > 0 && len(x.Ranking) > x.Cap:
		return x.world.Entities[x.Ranking[x.Cap].Subject].ID + " is next in line for a place"
	case x.outsideVertical() && !x.outsideRadius():
		return textfmt.Distance(float64(x.HeightGapCm-int64(x.config.Interest.VerticalCm))) + " outside the vertical limit"
	}
	return ""
}
