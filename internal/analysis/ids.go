package analysis

import (
	"fmt"
	"maps"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/internal/textio"
)

// CheckIDs returns an error, with a suggestion, if no command or event of a run names one of
// the ids. It ignores an empty id.
func CheckIDs(doc *document.Document, ids ...string) error {
	known := map[string]bool{"": true}
	isUnknown := func(id string) bool { return !known[id] }
	log, isLog := doc.EventLog()
	for step := 0; step < doc.Steps() && slices.ContainsFunc(ids, isUnknown); step++ {
		for _, c := range doc.Commands(step) {
			known[c.Entity()] = true
		}
		if isLog {
			for _, e := range log.Events(step) {
				known[e.Observer], known[e.Subject] = true, true
			}
		}
	}
	i := slices.IndexFunc(ids, isUnknown)
	if i < 0 {
		return nil
	}
	delete(known, "")
	return fmt.Errorf("%s has no entity %s; %s", doc.Name, textio.Quote(ids[i]), textio.Suggest(ids[i], slices.Sorted(maps.Keys(known))))
}
