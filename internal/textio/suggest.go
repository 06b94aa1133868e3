package textio

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Suggest returns the way out for a name that is not among the known ones: the
// nearest if it is near, and otherwise a list.
func Suggest(name string, known []string) string {
	const (
		near   = 0.5
		listed = 24
		judged = 64 // bytes of each, since the time goes by their product
	)
	start := func(text string) string { return strings.ToLower(text[:min(len(text), judged)]) }
	best, bestScore, suffix := "", 0.0, "."+name
	for _, k := range known {
		score := levenshtein.Match(start(name), start(k), nil)
		if strings.HasSuffix(k, suffix) {
			score = 1
		}
		if score > bestScore {
			best, bestScore = k, score
		}
	}
	switch {
	case bestScore >= near:
		return "did you mean " + Quote(best) + "?"
	case len(known) == 0:
		return "there are none"
	case len(known) > listed:
		return "use " + strings.Join(known[:listed], ", ") + ", …"
	}
	return "use " + Or(known)
}
