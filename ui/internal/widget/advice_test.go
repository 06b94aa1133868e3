package widget

import (
	"regexp"
	"strings"
	"testing"

	"aoiviz/internal/audit"
	"aoiviz/replays"
)

func TestAdviceOnACauseNamesAFlagOnlyIfTheWindowHasNoControl(t *testing.T) {
	flag := regexp.MustCompile(` --?[a-z]`)
	for cause := range audit.Self + 1 {
		advice := Advice(cause.Advice())
		hasNoControl := cause == audit.DespawnWithoutLeave || cause == audit.NeverObserves
		if flag.MatchString(advice) && (!hasNoControl || !strings.Contains(advice, "start aoiviz with --set")) {
			t.Errorf("%v: %s", cause, advice)
		}
	}
}

func TestAdviceOnReadingALogNamesTheImportDialog(t *testing.T) {
	for log, want := range map[string]string{
		"tick,id,x,y,z\n0,a,0,0,0\n0,b,5,0,90\n0,c,9,0,180\n":          "if y is up, press L and choose it as the up axis",
		"tick,id,x_cm,y_cm\n0,a,0,0\n":                                 "press L and set the scale",
		"tick,event,id,x,y\n0,,a,0,0\n1,appear_x,a,0,0\n":              "press L to say what they mean",
		"tick,id,x,y,hidden\n0,a,0,0,bush\n":                           "press L and give it the role hidden",
		"tick,event,id,x,y,subject\n0,,a,0,0,\n1,,a,0,0,\n1,enter,,,,": "press L to name them",
	} {
		doc, err := replays.Read("log.csv", strings.NewReader(log))
		if err != nil {
			t.Fatal(err)
		}
		var notes []string
		for _, note := range doc.Notes {
			notes = append(notes, Advice(note))
		}
		if all := strings.Join(notes, "\n"); !strings.Contains(all, want) || strings.Contains(all, "--") {
			t.Errorf("want %q and no flag in:\n%s", want, all)
		}
	}
}
