package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"aoiviz/internal/analysis/tune"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// Tune is the report of the tune command.
type Tune struct {
	*tune.Result
	Name string `json:"-"` // of the file
}

func (t Tune) String() string {
	var out textfmt.Page
	out.Line("%s: the busiest client's p99 bytes a tick, against a budget of %s", t.Name, t.describeBytes(t.Budget))
	out.Line("")
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "enter\tleave\tcap\tbytes\tkB/s\tchurn\tmost seen\t")
	for _, p := range slices.Concat(t.Points, t.CappedPoints) {
		fmt.Fprintf(table, "%v\t%v\t%s\t%d\t%.1f\t%d\t%d\t%s\n", p.Enter, p.Leave, textfmt.Either(p.Cap > 0, fmt.Sprint(p.Cap), "-"),
			p.BytesP99Worst, t.KilobytesPerSecond(p.BytesP99Worst), p.Churn, p.MostSeen, t.remark(p))
	}
	table.Flush()
	out.Line("")

	if t.Best == nil {
		out.Line("No radii fit the budget and still let a player see anything. Raise --budget.")
	} else {
		t.recommend(&out, "The widest radii that fit", t.Best)
	}
	if t.BestCapped != nil {
		t.recommend(&out, "To keep the current radii, use a cap", t.BestCapped)
	}
	return out.String()
}

func (t Tune) describeBytes(bytes int) string {
	return fmt.Sprintf("%s a tick (%.1f kB/s)", textfmt.Count(bytes, "byte"), t.KilobytesPerSecond(bytes))
}

func (t Tune) remark(p tune.Point) (remark string) {
	switch {
	case t.Best != nil && p == *t.Best, t.BestCapped != nil && p == *t.BestCapped:
		remark = "   recommended"
	case p.BytesP99Worst > t.Budget:
		remark = "   over"
	}
	return remark + textfmt.Either(p == t.Current, "   (current)", "")
}

func (t Tune) recommend(out *textfmt.Page, title string, p *tune.Point) {
	out.Line("%s: %v. The busiest client is %s, with %s.", title, p.Setting, p.WorstClient, t.describeBytes(p.BytesP99Worst))
	flags := []string{" "}
	for _, a := range p.Assignments() {
		if a.Key != settings.Cap || p.Cap != t.Current.Cap {
			flags = append(flags, fmt.Sprintf("--set %s=%s", a.Key, a.Value))
		}
	}
	out.Line("%s", strings.Join(flags, " "))
}
