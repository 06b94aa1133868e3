package ui

import "aoiviz/internal/document"

// scenarioOf returns the Source of a Document that is known to be editable, or else nil.
func scenarioOf(doc *document.Document) document.Editable {
	editable, _ := doc.Editable()
	return editable
}

// textOf returns a scenario's text, or "".
func textOf(doc *document.Document) string {
	if editable, ok := doc.Editable(); ok {
		return editable.Text()
	}
	return ""
}

// pathOf returns the file that holds a scenario's text, or "".
func pathOf(doc *document.Document) string {
	if editable, ok := doc.Editable(); ok {
		return editable.Path()
	}
	return ""
}

// logOf returns a Document's log, or nil.
func logOf(doc *document.Document) document.EventLog {
	log, _ := doc.EventLog()
	return log
}
