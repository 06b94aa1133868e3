package textio

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Suggest returns advice for a name that is not among the known names. The advice
// is the most similar known name if one is close, and otherwise a list of names.
func Suggest(name string, known []string) string {
	const (
		minScore    = 0.5
		maxListed   = 24
		maxCompared = 64 // edit distance takes quadratic time, so only a prefix is compared
	)
	prefix := func(text string) string { return strings.ToLower(text[:min(len(text), maxCompared)]) }
	best, bestScore, suffix := "", 0.0, "."+name
	for _, k := range known {
		score := levenshtein.Match(prefix(name), prefix(k), nil)
		if strings.HasSuffix(k, suffix) {
			score = 1
		}
		if score > bestScore {
			best, bestScore = k, score
		}
	}
	switch {
	case bestScore >= minScore:
		return "did you mean " + Quote(best) + "?"
	case len(known) == 0:
		return "there are none"
	case len(known) > maxListed:
		return "use " + strings.Join(known[:maxListed], ", ") + ", …"
	}
	return "use " + Or(known)
}
