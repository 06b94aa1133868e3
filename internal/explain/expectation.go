package explain

import (
	"fmt"
	"slices"

	"aoiviz/internal/document"
)

// CheckExpectation returns why an expectation fails at the end of its tick,
// or "" if it holds.
func CheckExpectation(view document.View, x document.Expectation) (cause string) {
	if observer, alive := view.Lookup(x.Observer); !alive || !view.Frame().World.Bodies[observer].Player {
		return x.Observer + " is not a live player"
	}
	a := Ask(view, x.Observer, x.Subject)
	rule := slices.IndexFunc(a.Rules, func(r FieldRule) bool { return r.Field == x.Field })
	failed := slices.IndexFunc(a.Stages, func(s Stage) bool { return s.Passed != nil && !*s.Passed })
	switch sees := a.Visible && (x.Field == "" || slices.Contains(a.Fields, x.Field)); {
	case sees == x.Sees:
		return ""
	case a.Visible && rule >= 0:
		return fmt.Sprintf("its audience is %s: %s", a.Rules[rule].Audience, a.Rules[rule].Reason)
	case !a.Visible && failed >= 0:
		return fmt.Sprintf("it fails the %s stage: %s", a.Stages[failed].Name, a.Stages[failed].Detail)
	}
	return fmt.Sprintf("it is %.2f m away (%s)", *a.Distance, a.Outlook)
}
