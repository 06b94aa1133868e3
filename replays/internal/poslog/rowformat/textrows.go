package rowformat

// textRows makes the records of a text log, in which the time may be on a line of its own.
type textRows struct {
	sink  Sink
	rec   Record
	clock keyValue // the latest value of a column whose Binding has IsClock
	// clockLine is the last line that only set the clock, until a record uses its value.
	clockLine line
}

func newTextRows(sink Sink, slots int) *textRows {
	return &textRows{sink: sink, rec: make(Record, slots)}
}

// addLine passes the values of one line to the sink. A line that has nothing but a time
// only sets the clock.
func (t *textRows) addLine(l line, values []keyValue) error {
	hasClock, hasData := false, false
	for _, v := range values {
		switch c := v.column; {
		case c.IsClock:
			t.clock, hasClock = v, true
		case c.Slot != 0 && !c.IsExtra && c.Name != LineWord:
			hasData = true
		}
	}
	if hasClock {
		t.finish()
	}
	switch {
	case hasData:
		t.clockLine = line{}
		return t.add(l.number, values)
	case hasClock:
		t.clockLine = l
	default:
		t.sink.Unused(l.number, l.text)
	}
	return nil
}

// add passes one record to the sink. If the values have no time, the record takes the clock's.
func (t *textRows) add(line int, values []keyValue) error {
	clear(t.rec)
	if c := t.clock.column; c != nil {
		t.rec[c.Slot] = t.clock.text
	}
	for _, v := range values {
		t.rec.setField(v.column.Binding, v.text)
	}
	return t.sink.Add(line, t.rec)
}

// finish reports a clock line that no record has used.
func (t *textRows) finish() {
	if t.clockLine.number != 0 {
		t.sink.Unused(t.clockLine.number, t.clockLine.text)
		t.clockLine = line{}
	}
}
