package pairhistory

import (
	"math"
	"strings"
	"testing"

	"aoiviz/engine/oracle"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// The wolf enters on tick 1, is out from tick 2, and leaves only on tick 4.
const lateLeave = `tick,event,id,x,y,observer,subject
0,,hero,5,5,,
0,,wolf,85,5,,
1,,wolf,45,5,,
1,enter,,,,hero,wolf
2,,wolf,95,5,,
3,,wolf,105,5,,
4,,wolf,115,5,,
4,leave,,,,hero,wolf
4,,hero,5,5,,
`

var ghost = []*oracle.Finding{{Kind: oracle.Ghost, Observer: "hero", Subject: "wolf", From: 2, To: 3, Healed: true}, {Observer: "wolf", Subject: "hero"}}

func read(t *testing.T, rule map[settings.Key]string) *document.Document {
	t.Helper()
	doc, err := replays.Read("log.csv", strings.NewReader(lateLeave))
	if err != nil {
		t.Fatal(err)
	}
	for key, value := range rule {
		if doc.Settings, err = doc.Settings.With(settings.Assign("", key, value)); err != nil {
			t.Fatal(err)
		}
	}
	return doc
}

func TestTraceGivesTheLimitsOfEachRule(t *testing.T) {
	for name, test := range map[string]struct {
		rule         map[settings.Key]string
		enter, leave float64
	}{
		"radius":     {nil, 5000, 5500},
		"at most":    {map[settings.Key]string{settings.LogRule: "at-most"}, -1, 5500},
		"cells":      {map[settings.Key]string{settings.LogRule: "cells", settings.Range: "2"}, 7000, 7000},
		"expression": {map[settings.Key]string{settings.LogSees: "abs(dx) <= 42"}, 4200, 4200},
	} {
		h, err := Trace(t.Context(), read(t, test.rule), Query{Observer: "hero", Subject: "wolf", Last: 99, Findings: ghost})
		if err != nil || len(h.Samples) != 5 {
			t.Fatalf("%s: got %+v, %v", name, h, err)
		}
		for _, s := range h.Samples {
			if math.Abs(s.EnterCm-test.enter) > 1 || math.Abs(s.LeaveCm-test.leave) > 1 {
				t.Errorf("%s: got %+v, want limits of %v and %v", name, s, test.enter, test.leave)
			}
		}
	}
}

func TestTraceGivesTheMarksTheWrongStretchAndTheLines(t *testing.T) {
	h, err := Trace(t.Context(), read(t, nil), Query{Observer: "hero", Subject: "wolf", Last: 4, Findings: ghost})
	if err != nil {
		t.Fatal(err)
	}
	if m := h.Marks; len(m) != 2 || m[0].Kind != document.Enter || m[0].DistanceCm != 4000 || m[1].Tick != 4 || m[1].Line != 9 {
		t.Errorf("the marks are %+v", m)
	}
	if len(h.Wrong) != 1 || h.Wrong[0].From != 2 {
		t.Errorf("the wrong stretches are %+v", h.Wrong)
	}
	var lines []string
	for _, row := range h.Rows {
		lines = append(lines, row.Text)
	}
	if got, want := strings.Join(lines, " "), "1,,wolf,45,5,, 1,enter,,,,hero,wolf 2,,wolf,95,5,, 4,leave,,,,hero,wolf"; got != want {
		t.Errorf("the lines are %s, want %s", got, want)
	}
}

func TestScatterSeparatesTheOutliers(t *testing.T) {
	cloud, err := Scatter(t.Context(), read(t, nil), ghost)
	if err != nil || len(cloud.Points) != 1 || len(cloud.Outliers) != 1 {
		t.Fatalf("got %+v, %v", cloud, err)
	}
	if cloud.Points[0].OffsetCm.X != 4000 || cloud.Outliers[0].OffsetCm.X != 11000 || cloud.Boundary.Leave.RadiusCm != 5500 {
		t.Errorf("got %+v", cloud)
	}
}
