package document

import "aoiviz/engine/world"

// RawLog is an [EventLog] that can give its rows as the server wrote them.
type RawLog interface {
	// Rows returns the last rows that match a query, the oldest first. It searches backwards
	// from the last step, so a query that few rows match may read every step of its range.
	Rows(query RowQuery) []RawRow
}

// RowQuery selects the rows about one entity, or about a pair.
type RowQuery struct {
	// Observer and Subject select their own position, spawn, despawn and teleport rows, and
	// the Enter and Leave rows of that pair. An empty id stands for anyone in an Enter or a
	// Leave: with only an Observer, all of that observer's events match.
	Observer, Subject string
	SkipMoves         bool // leave out the rows that only give a position or a property
	First, Last       int  // steps, both included
	Limit             int  // the most rows to return; 0 means no limit
}

// RawRow is one line of a log.
type RawRow struct {
	File string `json:"file"`
	Line int    `json:"line"` // in Parquet, the number of the row
	// Text is cut at 4 KiB. It is empty if the file has changed since it was read.
	Text string     `json:"text"`
	Tick world.Tick `json:"-"`
}
