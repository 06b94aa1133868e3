package input

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

// Suggest returns the way out for a name that is not among the known ones: the
// nearest if it is near, and otherwise a list.
func Suggest(name string, known []string) string {
	const (
		near   = 0.5
		listed = 24
	)
	best, bestScore := "", 0.0
	for _, k := range known {
		score := levenshtein.Match(strings.ToLower(name), strings.ToLower(k), nil)
		if strings.HasSuffix(k, "."+name) {
			score = 1
		}
		if score > bestScore {
			best, bestScore = k, score
		}
	}
	switch {
	case bestScore >= near:
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0:
		return "there are none"
	case len(known) > listed:
		return "use " + strings.Join(known[:listed], ", ") + ", …"
	}
	return "use " + Or(known)
}
