package replays_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

const (
	cleanLog   = "tick,id,x,y\n0,a,1.5,-2\n0,b,1234.25,4\n20,a,2.5,-2\n20,b,1235,4\n"
	cleanStory = "0: a@1.5,-2 b@1234.25,4 | 20: a@2.5,-2 b@1235,4"
)

// rows writes the clean log's rows in a format that takes when, id, x and y.
func rows(format string, first, second string) string {
	return fmt.Sprintf(format, first, "a", "1.5", "-2") + fmt.Sprintf(format, first, "b", "1234.25", "4") +
		fmt.Sprintf(format, second, "a", "2.5", "-2") + fmt.Sprintf(format, second, "b", "1235", "4")
}

func ticked(format string) string { return rows(format, "0", "20") }

func TestEveryFormOfALogReadsAlike(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanLog) }
	const object = `{"tick":%s,"id":"%s","x":%s,"y":%s}`
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	fmt.Fprint(zipper, cleanLog)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanLog)
	if err != nil || zipper.Close() != nil {
		t.Fatal("cannot encode the samples")
	}

	for name, text := range map[string]string{
		"clean":                    cleanLog,
		"tabs":                     swap(",", "\t"),
		"aligned":                  swap(",", "   "),
		"pipes":                    swap(",", " | "),
		"decimal commas":           swap(",", ";", ".", ","),
		"grouped decimal commas":   swap(",", ";", "1234.", "1.234,", "1235", "1.235", ".", ","),
		"thousands":                swap("1234.25", `"1,234.25"`, "1235", `"1,235"`),
		"BOM and CRLF":             "\ufeff" + swap("\n", "\r\n"),
		"lone CR":                  swap("\n", "\r"),
		"UTF-16":                   utf16,
		"gzip":                     zipped.String(),
		"zstd":                     string(zstd.EncodeTo(nil, []byte(cleanLog))),
		"title and comments":       "Arena export, 2 units\n\n# v3\n" + cleanLog + "# end\n",
		"header in a comment":      "# tick id x y\n" + ticked("%s %s %s %s\n"),
		"names with units":         "Frame #,Entity ID,Pos X (m),pos_y [m]\n" + ticked("%s,%s,%s,%s\n"),
		"player as the id":         swap("id", "player"),
		"ticks as 20.0":            "tick,id,x,y\n" + ticked("%s.0,%s,%s,%s\n"),
		"quoted line break":        "tick,id,x,y,note\n" + ticked("%s,%s,%s,%s,\"one,\ntwo\"\n"),
		"stray quote":              "tick,id,x,y,note\n" + ticked("%s,%s,%s,%s,a 5\" blade\n"),
		"JSON in a field":          "tick,id,x,y,extra\n" + ticked(`%s,%s,%s,%s,"{""a"":1,""b"":2}"`+"\n"),
		"no header":                ticked("%s %s %s %s\n"),
		"no header, id first":      ticked("%[2]s,%[1]s,%[3]s,%[4]s,\n"),
		"any order, later wins":    "tick,id,x,y\n20,b,1235,4\n20,a,9,9\n0,b,1234.25,4\n20,a,2.5,-2\n0,a,1.5,-2\n",
		"JSON Lines":               ticked(object + "\n"),
		"JSON after a prefix":      "starting up\n" + ticked("INFO: [zone {1}] "+object+"\n"),
		"JSON array":               "[\n" + strings.TrimSuffix(ticked(" "+object+",\n"), ",\n") + "\n]",
		"JSON over several lines":  ticked("{\n\"tick\": %s,\n\"id\": \"%s\",\n\"x\": %s,\n\"y\": %s\n}\n"),
		"nested JSON":              ticked(`{"frame":%s,"entity":{"id":"%s"},"pos":{"x":%s,"y":%s},"vel":{"x":9,"y":9}}` + "\n"),
		"JSON position as a list":  ticked(`{"tick":%s,"id":"%s","pos":[%s,%s]}` + "\n"),
		"a frame to a row":         ticked(`{"tick":%s,"doors":[{"open":true}],"entities":[{"name":"%s","x":%s,"y":%s}]}` + "\n"),
		"tick beats a time":        "time,tick,id,x,y\n" + ticked("7,%s,%s,%s,%s\n"),
		"date and time with space": "time id x y\n" + rows("2026-03-04 %s %s %s %s\n", "10:00:00", "10:00:01"),
	} {
		t.Run(name, func(t *testing.T) { wantStory(t, mustRead(t, text), cleanStory) })
	}
}

func TestTimesBecomeTicks(t *testing.T) {
	for first, second := range map[string]string{
		"-0.5":                       "0.5",
		"1767225600.25":              "1767225601.25",
		"1767225600000":              "1767225601000",
		"1767225600000000000":        "1767225601000000000",
		"2026-03-04T23:59:59.5Z":     "2026-03-05T09:00:00.5+09:00",
		"2026-03-04 12:00:00-03:30":  "2026-03-04 15:30:01 UTC",
		"8/14 10:53:07.884":          "8/14 10:53:08.884",
		"12/31 23:59:59":             "1/1 00:00:00",
		"01/02/2026 23:59:59":        "02/02/2026 00:00:00",
		"1/2/2026 11:59:59 PM":       "1/3/2026 12:00:00 AM",
		"31.01.2026 23:59:59":        "01.02.2026 00:00:00",
		"2026.03.04-10.53.07:884":    "2026.03.04-10.53.08:884",
		"Wed 4 Mar 2026 10:00:00":    "Wed 4 Mar 2026 10:00:01",
		"23:59:59.000":               "00:00:00.000",
		"2026-03-04T10:00:00.000001": "2026-03-04T10:00:00.99",
	} {
		t.Run(first, func(t *testing.T) {
			wantStory(t, mustRead(t, "time,id,x,y\n"+rows("%s,%s,%s,%s\n", first, second)), cleanStory)
		})
	}
}

func TestSettingsSayHowToReadALog(t *testing.T) {
	for sets, text := range map[string]string{
		"log.columns=tick=f,id=who,x=east,y=4":     "f,who,east,north\n" + ticked("%s,%s,%s,%s\n"),
		"log.columns=tick=2,id=3,x=4,y=5":          ticked("7 %s %s %s %s\n"),
		"log.columns=time=tick rate=1":             cleanLog,
		"log.columns=x=p[0],y=p[2]":                ticked(`{"tick":%s,"id":"%s","p":[%s,77,%s]}` + "\n"),
		"log.columns=id=u[].n,x=u[].e,y=u[].pos.z": ticked(`{"tick":%s,"u":[{"n":"%s","e":%s,"pos":{"z":%s}}]}` + "\n"),
		"log.up=y":       "tick,id,x,y,z\n" + ticked("%s,%s,%s,77,%s\n"),
		"log.scale=0.01": "tick,id,x,y\n" + ticked("%s,%s,%se2,%se2\n"),
	} {
		t.Run(sets, func(t *testing.T) { wantStory(t, mustRead(t, text, strings.Fields(sets)...), cleanStory) })
	}
}

func TestIDsAreText(t *testing.T) {
	doc := mustRead(t, `{"tick":0,"id":18446744073709551614,"x":0,"y":0}
{"tick":0,"id":18446744073709551615,"x":1,"y":0}
{"tick":0,"id":"늑대 1","x":2,"y":0}`)
	wantStory(t, doc, "0: 늑대 1@2,0 18446744073709551614@0,0 18446744073709551615@1,0")
}

func TestSkippedRowsAreReported(t *testing.T) {
	doc := mustRead(t, cleanLog+"20,c,NaN,0\n\n20,c,1,2,3\nserver stopped\n")
	wantStory(t, doc, cleanStory)
	if want := `file: skipped 3 rows, on lines 6, 8, 9 (the first: x is "NaN", not a finite number)`; doc.Notes[1] != want {
		t.Errorf("notes = %q, want %s", doc.Notes, want)
	}
}

func TestBadLogsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "file:1: the file is empty",
		"dear diary":           "file:1: no row has a tick, an id, x and y",
		"\x00\x00\x00\x00\x01": "file: this is not text",
		"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x00": "file:1: the gzip data is truncated, perhaps because its writer is still running or was killed; get the complete file, or decompress this part with gzip -dc",
		"\x1f\x8b\x08": "file: the gzip data is truncated",
		string(zstd.EncodeTo(nil, []byte(cleanLog))[:30]):       "file:1: the zstd data is truncated",
		"tick,id,pos_x,loc_x,y\n0,a,1,2,3":                      "file:1: x could be column pos_x or loc_x; choose with --columns x=pos_x",
		"# v2\ntick,x,y,hp\n0,1,2,3":                            `file:2: no column for id among "tick, x, y, hp"; name it with --columns id=COLUMN`,
		"tick,id,x,z\n0,a,1,2":                                  "pass --set log.up=y",
		"tick,id,x,y\n0,a,1,5,2,5":                              "file:1: the header names 4 columns, but the rows have 6",
		"0 1 2 3 4\n1 1 2 3 4":                                  "file:1: there is no header, and the 5 columns could be read in more than one way",
		"0 0 1 1\n0 1 2 2\n1 0 2 2\n1 1 3 3":                    "could be read in more than one way",
		"tick,id,x,y\n0.5,a,1,2":                                `file:2: no position row can be read with columns tick=tick,id=id,x=x,y=y: tick is "0.5"`,
		cleanLog + "21,a,1e8,0":                                 `file:6: x is "1e8", past the coordinate limit`,
		cleanLog + strings.Repeat("x", 2<<20):                   "file:6: past the line limit of 1 MiB",
		"[{\"tick\":0,\"id\":1,\"x\":1,\"y\":1},\n{\"tick\":}]": "file:2: not valid JSON",
	} {
		wantError(t, text, want)
	}
	wantError(t, cleanLog, `--columns x=xx: there is no such column; did you mean "x"?`, "log.columns=x=xx")
	wantError(t, cleanLog, "a column has one role", "log.columns=x=3,y=x")
}
