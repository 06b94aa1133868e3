package rowformat

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"testing"

	"math/rand/v2"
)

func TestTheFastMatcherAgreesWithRegexp(t *testing.T) {
	parts := []string{`a`, `ab`, ` `, `é`, `^`, `$`, `\S+`, `(\S+)`, `(\S+?)`, `(a*)`, `(.*?)`, `.*`, `([^b]+)`, `\s*`, ` +`, `((a+)b)`, `(a|b)`, `(?i:A)`, `()`}
	random, matched := rand.New(rand.NewPCG(1, 2)), 0
	pick := func(from []string, most int) (text string) {
		for range 1 + random.IntN(most) {
			text += from[random.IntN(len(from))]
		}
		return text
	}
	for range 3000 {
		source := pick(parts, 5)
		tree, _ := syntax.Parse(source, syntax.Perl)
		re, fast := regexp.MustCompile(source), newFastMatcher(tree)
		for range 20 {
			text, got := pick([]string{"a", "a", "b", " ", "é"}, 8), make([]int, 2*re.NumSubexp()+2)
			if !fast.match(text, got) {
				continue
			}
			if matched++; !slices.Equal(got, re.FindStringSubmatchIndex(text)) {
				t.Fatalf("%s on %q gives %v, want %v", source, text, got, re.FindStringSubmatchIndex(text))
			}
		}
	}
	if matched < 3000 {
		t.Errorf("the fast path matched only %d times", matched)
	}
}
