package document

// UnknownEvent is a word in a log's event column that log.events does not explain.
type UnknownEvent struct {
	Word  string
	Count int    // how many rows have it
	Guess string // the event that it seems to name, or ""
}

// UnknownEventsError is the error of a file in which every row has an [UnknownEvent].
type UnknownEventsError struct {
	Events []UnknownEvent // the commonest first
	Err    error
}

func (e *UnknownEventsError) Error() string { return e.Err.Error() }
