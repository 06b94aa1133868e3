package rowformat

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	pqformat "github.com/parquet-go/parquet-go/format"
)

// parquetDecoder reads a Parquet file one row group at a time. A nested column is named by
// its path, as in pos.x. A list is one value, as in "[1.5,0,-2]". The number of a row
// stands in for the number of a line.
type parquetDecoder struct {
	in     *input
	file   *parquet.File
	cols   []*Column
	leaves []parquetLeaf
	buffer []byte
}

type parquetLeaf struct {
	isList bool
	format func([]byte, parquet.Value) []byte // appends a value that is not null
}

// OpenParquet is [Open] for a Parquet file.
func OpenParquet(name string, file *io.SectionReader) (_ *File, err error) {
	d := &parquetDecoder{in: &input{name: name}}
	defer d.recoverDamage(&err)
	if d.file, err = parquet.OpenFile(file, file.Size(), parquet.SkipBloomFilters(true), parquet.SkipPageIndex(true)); err != nil {
		return nil, d.damaged(err)
	}
	for i, path := range d.file.Schema().Columns() {
		leaf, _ := d.file.Schema().Lookup(path...)
		name := strings.NewReplacer(".list.element", "", ".list.item", "").Replace(strings.Join(path, "."))
		d.cols = append(d.cols, &Column{Name: name, Number: i + 1})
		d.leaves = append(d.leaves, parquetLeaf{isList: leaf.MaxRepetitionLevel > 0, format: formatterOf(leaf.Node.Type())})
	}
	if d.cols == nil {
		return nil, d.in.place(0).Errorf("the Parquet file has no columns")
	}
	err = d.eachRow(1, func(number int, row parquet.Row) error {
		for column, values := range row.Range {
			d.cols[column].Sample = append(d.cols[column].Sample, d.text(column, values))
		}
		if number == sampleLines {
			return io.EOF
		}
		return nil
	})
	return &File{in: d.in, decoder: d}, err
}

func (d *parquetDecoder) damaged(cause any) error {
	return d.in.place(0).Errorf("the Parquet file is damaged or incomplete; it can be read only after its writer has closed it (%v)", cause)
}

// recoverDamage turns a panic into an error. The library panics on some damaged files.
func (d *parquetDecoder) recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = d.damaged(cause)
	}
}

// eachRow visits the rows from the row with the number first. Visit stops it with [io.EOF] or another error.
func (d *parquetDecoder) eachRow(first int, visit func(number int, row parquet.Row) error) error {
	start := 1
	for _, group := range d.file.RowGroups() {
		if end := start + int(group.NumRows()); end > first {
			if err := d.eachRowOf(group, start, max(first, start), visit); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
		start += int(group.NumRows())
	}
	return nil
}

func (d *parquetDecoder) eachRowOf(group parquet.RowGroup, start, number int, visit func(int, parquet.Row) error) error {
	rows, batch := group.Rows(), make([]parquet.Row, 256)
	defer rows.Close()
	if number > start {
		if err := rows.SeekToRow(int64(number - start)); err != nil {
			return d.damaged(err)
		}
	}
	for {
		n, err := d.readBatch(rows, batch)
		for _, row := range batch[:n] {
			if err := visit(number, row); err != nil {
				return err
			}
			number++
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

func (d *parquetDecoder) readBatch(rows parquet.Rows, batch []parquet.Row) (n int, err error) {
	defer d.recoverDamage(&err)
	if n, err = rows.ReadRows(batch); err != nil && !errors.Is(err, io.EOF) {
		return 0, d.damaged(err)
	}
	return n, err
}

func (d *parquetDecoder) columns() []*Column { return d.cols }

func (d *parquetDecoder) read(sink Sink, slots int) error {
	rec := make(Record, slots)
	return d.eachRow(1, func(number int, row parquet.Row) error {
		for column, values := range row.Range {
			if b := d.cols[column].Binding; b.Slot != 0 {
				rec.set(b, d.text(column, values))
			}
		}
		return sink.Add(number, rec)
	})
}

// text returns a column's values in one row. A null or an empty list gives "".
func (d *parquetDecoder) text(column int, values []parquet.Value) string {
	leaf, out := d.leaves[column], d.buffer[:0]
	for _, v := range values {
		switch {
		case v.IsNull():
		case leaf.isList && v.Kind() == parquet.ByteArray:
			out = strconv.AppendQuote(append(out, ','), string(leaf.format(nil, v)))
		case leaf.isList:
			out = leaf.format(append(out, ','), v)
		default:
			out = leaf.format(out, v)
		}
	}
	if leaf.isList && len(out) > 0 {
		out[0], out = '[', append(out, ']')
	}
	d.buffer = out
	return string(out)
}

// ParquetRow returns one row of a Parquet file as key=value pairs, or "" if it cannot be read.
func ParquetRow(file *io.SectionReader, number int) string {
	f, err := OpenParquet("", file)
	if err != nil {
		return ""
	}
	d := f.decoder.(*parquetDecoder)
	var pairs []string
	_ = d.eachRow(number, func(_ int, row parquet.Row) error { // after an error, there are no pairs
		for column, values := range row.Range {
			if text := d.text(column, values); text != "" {
				pairs = append(pairs, d.cols[column].Name+"="+text)
			}
		}
		return io.EOF
	})
	return strings.Join(pairs, " ")
}

// formatterOf returns the function that writes the values of a column as a text log would.
func formatterOf(t parquet.Type) func([]byte, parquet.Value) []byte {
	var logical pqformat.LogicalTypeValue
	if t.LogicalType() != nil {
		logical = t.LogicalType().Value
	}
	switch l := logical.(type) {
	case *pqformat.TimestampType:
		return timeFormatter(l.Unit, time.RFC3339Nano)
	case *pqformat.TimeType:
		return timeFormatter(l.Unit, "15:04:05.999999")
	case *pqformat.DecimalType:
		return func(out []byte, v parquet.Value) []byte { return fmt.Appendf(out, "%ve%d", unscaled(v), -l.Scale) }
	case *pqformat.UUIDType:
		return func(out []byte, v parquet.Value) []byte {
			if b := v.ByteArray(); len(b) == 16 {
				return fmt.Appendf(out, "%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
			}
			return out
		}
	case *pqformat.IntType:
		if !l.IsSigned {
			return func(out []byte, v parquet.Value) []byte {
				return strconv.AppendUint(out, v.Uint64()&(1<<uint8(l.BitWidth)-1), 10)
			}
		}
	}
	return appendPlain
}

func timeFormatter(unit pqformat.TimeUnit, layout string) func([]byte, parquet.Value) []byte {
	toTime := time.UnixMicro
	switch unit.Value.(type) {
	case *pqformat.MilliSeconds:
		toTime = time.UnixMilli
	case *pqformat.NanoSeconds:
		toTime = func(n int64) time.Time { return time.Unix(0, n) }
	}
	return func(out []byte, v parquet.Value) []byte { return toTime(integerOf(v)).UTC().AppendFormat(out, layout) }
}

func integerOf(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// unscaled returns the digits of a decimal. Bytes hold them in big-endian two's complement.
func unscaled(v parquet.Value) *big.Int {
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return big.NewInt(integerOf(v))
	}
	b := v.ByteArray()
	n := new(big.Int).SetBytes(b)
	if len(b) > 0 && b[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
	}
	return n
}

func appendPlain(out []byte, v parquet.Value) []byte {
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(out, v.Boolean())
	case parquet.Int32, parquet.Int64:
		return strconv.AppendInt(out, integerOf(v), 10)
	case parquet.Float:
		return strconv.AppendFloat(out, float64(v.Float()), 'f', -1, 32)
	case parquet.Double:
		return strconv.AppendFloat(out, v.Double(), 'f', -1, 64)
	case parquet.Int96: // Spark's timestamp: nanoseconds since midnight, and a Julian day
		const unixEpochJulianDay = 2440588
		n := v.Int96()
		return time.Unix((int64(n[2])-unixEpochJulianDay)*86400, int64(n[1])<<32|int64(n[0])).UTC().AppendFormat(out, time.RFC3339Nano)
	default:
		return append(out, strings.ToValidUTF8(string(v.ByteArray()), "\ufffd")...)
	}
}
