package ui

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"aoiviz/internal/audit"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// about is the line above the canvas: what to try, and how the file was read.
func (a *app) about() string {
	switch {
	case a.tool != nil:
		return a.tool.help + " Esc stops."
	case a.building:
		return "Take a tool, or pick something to change it. B goes back to running the scene."
	case a.vacant() && a.loading == nil:
		return "Nothing is open. Ctrl-O opens a file, and M lists the bundled scenarios."
	}
	doc := a.view.doc
	var sentences []string
	for _, err := range []error{doc.Err(), a.view.backdropErr} { // first, since the rest may be cut
		if err != nil {
			sentences = append(sentences, asSentence(err.Error(), doc.Name))
		}
	}
	notes := doc.Notes
	if logOf(doc) == nil {
		sentences = append(sentences, doc.About)
	} else {
		sentences = append(sentences, aboutLog(a.view, a.settings)...)
		notes = logOf(doc).Summary().Notes
		if doc.About != "" {
			notes = notes[1:] // the columns of a bundled log are no news
		}
	}
	for _, note := range notes {
		sentences = append(sentences, asSentence(note, doc.Name))
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

// asSentence rewords what was written for a terminal. The title names the file already.
func asSentence(note, file string) string {
	if rest, named := strings.CutPrefix(note, file+": "); named {
		note = rest
	} else if rest, named := strings.CutPrefix(note, file+":"); named {
		note = "line " + rest
	}
	_, first := utf8.DecodeRuneInString(note)
	return strings.ToUpper(note[:first]) + note[first:] + "."
}

func aboutLog(v *result, s settings.Settings) (sentences []string) {
	doc := v.doc
	if doc.Partial {
		sentences = append(sentences, "Provisional: this is only the start of the log.")
	}
	if fit := v.Timeline.Fit; fit != nil && len(v.Findings) > 0 {
		sentences = append(sentences, "Other settings may fit this log's events; try "+strings.ReplaceAll(fit.Flags, "--set ", "")+" on the left.")
	}
	return append(sentences, cmp.Or(doc.About, advice(doc, s)))
}

func advice(doc *document.Document, s settings.Settings) string {
	has := logOf(doc).Summary().Has
	switch width, height := doc.InitialBounds.Min.To(doc.InitialBounds.Max); {
	case has.AnyEvents():
		return "This log can prove " + strings.Join(audit.Proves(has, s), ", ") + "; N goes to each."
	case max(width, height) < int64(s.Engine.Interest.EnterCm)/2:
		return "This log fits well inside the enter radius: type smaller radii on the left, or press L for its scale."
	}
	return "Click a player to look through its eyes."
}
