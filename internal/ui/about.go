package ui

import (
	"cmp"
	"strings"

	"aoiviz/internal/replays"
	"aoiviz/internal/replays/report"
	"aoiviz/internal/replays/settings"
)

// about is the line above the canvas: what to try, and how the file was read.
func (a *app) about() string {
	v, s := a.view, a.settings
	if a.building && a.tool != nil {
		return a.tool.help + " Esc stops."
	} else if a.building {
		return "Take a tool, or pick something to change it. B goes back to running the scene."
	}
	doc, notes := v.doc, v.doc.Notes
	sentences := []string{doc.About}
	if doc.Log != nil {
		sentences = aboutLog(v, s)
		notes = doc.Log.Summary().Notes
		if doc.About != "" {
			notes = notes[1:] // the columns of a bundled log are no news
		}
	}
	if err := doc.Err(); err != nil {
		notes = append([]string{err.Error()}, notes...)
	}
	for _, note := range notes {
		// The title names the file already.
		if rest, named := strings.CutPrefix(note, doc.Name+":"); named && rest[0] != ' ' {
			note = "line " + rest
		} else if named {
			note = rest[1:]
		}
		sentences = append(sentences, strings.ToUpper(note[:1])+note[1:]+".")
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

func aboutLog(v *view, s settings.Settings) (sentences []string) {
	doc := v.doc
	if doc.Provisional {
		sentences = append(sentences, "Provisional: this is only the start of the log.")
	}
	if fit := v.Timeline.Fit; fit != nil && len(v.Findings) > 0 {
		sentences = append(sentences, "Other settings may fit this log's events; try "+strings.ReplaceAll(fit.Flags, "--set ", "")+" on the left.")
	}
	return append(sentences, cmp.Or(doc.About, advice(doc, s)))
}

func advice(doc *replays.Document, s settings.Settings) string {
	has := doc.Log.Summary().Has
	switch width, height := doc.Action.Min.To(doc.Action.Max); {
	case has.AnyEvents():
		return "This log can prove " + strings.Join(report.Proves(has, s.Log.Rule), ", ") + "; N goes to each."
	case max(width, height) < int64(s.Engine.Interest.EnterCm)/2:
		return "This log fits well inside the enter radius: type smaller radii on the left, or press L for its scale."
	}
	return "Click a player to look through its eyes."
}
