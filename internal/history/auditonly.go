package history

import (
	"maps"

	"aoiviz/engine"
	"aoiviz/internal/audit"
	"aoiviz/internal/document"
)

// AuditOnly reports whether the History runs only a log's positions and the audit of its
// events. It then runs no workers, interest or clients, and its findings are exactly the audit's.
// Of its [document.View], only Config, Frame, Lookup and IDs may be used.
func (h *History) AuditOnly() bool { return h.auditOnly }

// WithAuditOnly returns a History of the same run that is, or is not, [History.AuditOnly].
// It returns h itself if nothing changes. Only a log that has events can be audited.
func (h *History) WithAuditOnly(on bool) *History {
	if on = on && h.doc.HasServerEvents(); on == h.auditOnly {
		return h
	}
	other := h.Copy()
	other.auditOnly = on
	return other
}

// Auditor returns the Auditor that has judged the cursor's step, or nil. It is valid until the cursor moves.
func (h *History) Auditor() *audit.Auditor {
	if h.showsRecorded() || !h.cursor.judged {
		return nil
	}
	return h.cursor.auditor
}

// EditedLog returns a log's Document with this History's settings and edits, for an analysis that takes
// a Document. The result is the same pointer until the run changes. It is nil if the Document is not a log.
func (h *History) EditedLog() *document.Document {
	log, isLog := h.doc.EventLog()
	if isLog && h.editedLog == nil {
		doc := *h.doc
		doc.Settings.Engine, doc.Settings.Log = h.config, h.logSettings
		if len(h.edits) > 0 {
			doc.Source = editedSource{h.doc.Source, log, &History{doc: h.doc, edits: maps.Clone(h.edits)}}
		}
		h.editedLog = &doc
	}
	return h.editedLog
}

// editedSource is a log with the user's commands added.
type editedSource struct {
	document.Source
	document.EventLog
	history *History
}

func (s editedSource) Commands(step int) []engine.Command {
	_, commands := s.history.commandsAt(step)
	return commands
}

func (s editedSource) ColumnChanges(step int) []document.ColumnChange {
	if log, ok := s.Source.(document.ColumnLog); ok {
		return log.ColumnChanges(step)
	}
	return nil
}

func (s editedSource) Rows(query document.RowQuery) []document.RawRow {
	if log, ok := s.Source.(document.RawLog); ok {
		return log.Rows(query)
	}
	return nil
}
