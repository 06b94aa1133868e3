package document

// ColumnLog is an [EventLog] that can give every column of its entities' rows, for the
// user's own expressions. It keeps the columns only if it was opened with
// Settings.Log.KeepColumns.
type ColumnLog interface {
	// ColumnChanges returns the values that differ from those of the same entity's earlier
	// rows, in the order of the step's rows. A value lasts until a later change replaces
	// it, even if the entity despawns. An empty field changes nothing, unless it clears a
	// label such as the team. The id and the coordinates are left out.
	ColumnChanges(step int) []ColumnChange
}

// ColumnChange is a new value in one column of an entity's rows.
type ColumnChange struct {
	Entity string
	Column string // as the file spells it; for a JSON path, the part inside the list of entities
	Value  string // as the file spells it
}
