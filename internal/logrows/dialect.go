package logrows

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// AddColumns adds columns to each of some rows. A row that has a column already keeps its own value.
func AddColumns(rows []byte, columns map[string]string) (out []byte) {
	names := slices.Sorted(maps.Keys(columns))
	for line := range bytes.Lines(rows) {
		out = append(out, bytes.TrimSuffix(line, []byte("}\n"))...)
		for _, name := range names {
			// Inside a JSON string every quote is escaped, so this matches only a key.
			if key := Quote(name) + ":"; !bytes.Contains(line, []byte(key)) {
				out = fmt.Appendf(out, ",%s%s", key, Quote(columns[name]))
			}
		}
		out = append(out, "}\n"...)
	}
	return out
}

// Dialect is how some settings read a log. Rows that are rewritten in it can be read under the
// same settings as the server's own file. The zero Dialect changes nothing.
type Dialect struct {
	Columns string  // as the log.columns setting: role=column, …
	Scale   float64 // metres in one unit; 0 means 1
	YUp     bool
}

// field is a key of a row, and its value as JSON.
type field struct{ key, value string }

// Rewrite converts rows, as a [Writer] writes them, to the Dialect.
func (d Dialect) Rewrite(rows []byte) (out []byte, err error) {
	names := map[string]string{} // by role
	for item := range strings.SplitSeq(d.Columns, ",") {
		if role, name, ok := strings.Cut(item, "="); ok {
			names[strings.ToLower(strings.TrimSpace(role))] = strings.TrimSpace(name)
		}
	}
	for line := range bytes.Lines(rows) {
		row, err := parseRow(line)
		if err != nil {
			return nil, err
		}
		var pairs []string
		for _, f := range rename(d.convertLengths(row, names["position"] != ""), names) {
			pairs = append(pairs, Quote(f.key)+":"+f.value)
		}
		out = fmt.Appendf(out, "{%s}\n", strings.Join(pairs, ","))
	}
	return out, nil
}

// parseRow returns the fields of a row, in order.
func parseRow(line []byte) (row []field, err error) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	for decoder.More() {
		var value json.RawMessage
		key, err := decoder.Token()
		if err := cmp.Or(err, decoder.Decode(&value)); err != nil {
			return nil, err
		}
		row = append(row, field{fmt.Sprint(key), string(value)})
	}
	return row, nil
}

// convertLengths applies the unit and the axes. If asTuple is set, one field takes the place of x, y and z.
func (d Dialect) convertLengths(row []field, asTuple bool) []field {
	for i, f := range row {
		if metres, err := strconv.ParseFloat(f.value, 64); err == nil && d.Scale != 0 && IsLength(f.key) {
			row[i].value = strconv.FormatFloat(metres/d.Scale, 'g', 12, 64)
		}
	}
	x := slices.IndexFunc(row, func(f field) bool { return f.key == "x" })
	if x < 0 {
		return row
	}
	if d.YUp {
		row[x+1].value, row[x+2].value = row[x+2].value, row[x+1].value
	}
	if asTuple {
		return slices.Replace(row, x, x+3, field{"position", fmt.Sprintf(`"(%s, %s, %s)"`, row[x].value, row[x+1].value, row[x+2].value)})
	}
	return row
}

// rename gives each role its column's name. A column that is asked for must exist, so one that
// the row lacks is null.
func rename(row []field, names map[string]string) (renamed []field) {
	taken := slices.Collect(maps.Values(names))
	for _, f := range row {
		if name := names[f.key]; name != "" && name != unusedRole {
			renamed = append(renamed, field{name, f.value})
		} else if !slices.Contains(taken, f.key) {
			renamed = append(renamed, f)
		}
	}
	slices.Sort(taken)
	for _, name := range taken {
		if name != unusedRole && !slices.ContainsFunc(renamed, func(f field) bool { return f.key == name }) {
			renamed = append(renamed, field{name, "null"})
		}
	}
	return renamed
}

// unusedRole is the column name that leaves a role without a column.
const unusedRole = "none"
