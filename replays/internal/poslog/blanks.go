package poslog

// emptied stands for a region, team or instance that a row has, but has left empty.
const emptied = "\x00"

// blanks decides whether such a row means "none" or "as before". Some servers write a
// label with every position, and others only on a spawn or a change.
type blanks struct {
	inTable bool    // where no row can leave a column out
	written [3]bool // with every position, so an empty one means none
	first   int     // the line on which that first took a label away
}

func (t *traits) labels() [3]*string { return [3]*string{&t.region, &t.team, &t.instance} }

// read rids t of the blanks that say nothing, given what its id's last row said.
func (b *blanks) read(t, last *traits, r *row) {
	position, before := r.placed && r.event != Spawn, last.labels()
	for i, label := range t.labels() {
		switch {
		case *label == "":
		case *label != emptied:
			b.written[i] = b.written[i] || position && (!b.inTable || *label == *before[i])
		case !position || !b.written[i]:
			*label = ""
		case b.inTable && b.first == 0 && labelled(*before[i]) != "":
			b.first = r.line
		}
	}
}

// labelled returns the name that a label comes to.
func labelled(label string) string {
	if label == emptied {
		return ""
	}
	return label
}
