package panel

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Banner returns the text of the [About] panel: what has gone wrong, what to try, and how the file was read.
func Banner(w *workspace.Workspace) string {
	doc := w.Editor().Document()
	var sentences []string
	for _, err := range []error{doc.Err(), w.Session().Result().MapErr} { // first, since a long banner is cut short
		if err != nil {
			sentences = append(sentences, asSentence(err.Error(), doc.Name))
		}
	}
	notes := doc.Notes
	if _, served := doc.Served(); served {
		sentences = append(sentences, "The findings include your server program's. Press F5 to start the program again after a new build.", doc.About)
	} else if log := w.Editor().Log(); log == nil {
		sentences = append(sentences, doc.About)
	} else {
		if doc.Partial {
			sentences = append(sentences, "This is only the start of the log, so the results are provisional.")
		}
		if run := &w.Session().Result().Run; run.Timeline.Fit != nil && len(run.Findings) > 0 {
			sentences = append(sentences, "Other settings may fit this log's events. Try "+strings.ReplaceAll(run.Timeline.Fit.Flags, "--set ", "")+" in the settings (the gear).")
		}
		sentences = append(sentences, cmp.Or(doc.About, logAdvice(w, log.Has)))
		if doc.IsTextLog() {
			notes = log.Notes
		}
		if doc.IsTextLog() && doc.About != "" {
			notes = notes[1:] // the first note lists the columns, which is of no interest in a bundled log
		}
	}
	for _, note := range notes {
		sentences = append(sentences, asSentence(note, doc.Name))
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

// asSentence rewords a message that was written for a terminal. It drops the file's name, which is in the title.
func asSentence(message, file string) string {
	if rest, named := strings.CutPrefix(message, file+": "); named {
		message = rest
	} else if rest, named := strings.CutPrefix(message, file+":"); named {
		message = "line " + rest
	}
	message = widget.Advice(message)
	_, size := utf8.DecodeRuneInString(message)
	return strings.ToUpper(message[:size]) + message[size:] + "."
}

func logAdvice(w *workspace.Workspace, has document.Contents) string {
	s, bounds := w.Editor().Settings(), w.Editor().Document().InitialBounds
	switch width, height := bounds.Min.To(bounds.Max); {
	case has.AnyEvents():
		return "This log can prove " + strings.Join(audit.Proves(has, s), ", ") + ". Press N to go to each finding."
	case max(width, height) < int64(s.Engine.Interest.EnterCm)/2:
		return "This log's world is much smaller than the enter radius. Type smaller radii in the settings (the gear), or press L to set its scale."
	}
	return "Click a player to make it the observer."
}
