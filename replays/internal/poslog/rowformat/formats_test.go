package rowformat_test

import (
	"strings"
	"testing"

	"aoiviz/replays/internal/replaytest"
)

func TestEveryFormOfALogReadsAlike(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(replaytest.CleanLog) }
	const object = `{"tick":%s,"id":"%s","x":%s,"y":%s}`

	for name, text := range map[string]string{
		"clean":                     replaytest.CleanLog,
		"tabs":                      swap(",", "\t"),
		"aligned":                   swap(",", "   "),
		"pipes":                     swap(",", " | "),
		"decimal commas":            swap(",", ";", ".", ","),
		"grouped decimal commas":    swap(",", ";", "1234.", "1.234,", "1235", "1.235", ".", ","),
		"thousands":                 swap("1234.25", `"1,234.25"`, "1235", `"1,235"`),
		"title and comments":        "Arena export, 2 units\n\n# v3\n" + replaytest.CleanLog + "# end\n",
		"header in a comment":       "# tick id x y\n" + replaytest.TickRows("%s %s %s %s\n"),
		"names with units":          "Frame #,Entity ID,Pos X (m),pos_y [m]\n" + replaytest.TickRows("%s,%s,%s,%s\n"),
		"player as the id":          swap("id", "player"),
		"ticks as 20.0":             "tick,id,x,y\n" + replaytest.TickRows("%s.0,%s,%s,%s\n"),
		"quoted line break":         "tick,id,x,y,note\n" + replaytest.TickRows("%s,%s,%s,%s,\"one,\ntwo\"\n"),
		"stray quote":               "tick,id,x,y,note\n" + replaytest.TickRows("%s,%s,%s,%s,a 5\" blade\n"),
		"JSON in a field":           "tick,id,x,y,extra\n" + replaytest.TickRows(`%s,%s,%s,%s,"{""a"":1,""b"":2}"`+"\n"),
		"no header":                 replaytest.TickRows("%s %s %s %s\n"),
		"no header, id first":       replaytest.TickRows("%[2]s,%[1]s,%[3]s,%[4]s,\n"),
		"any order, later wins":     "tick,id,x,y\n20,b,1235,4\n20,a,9,9\n0,b,1234.25,4\n20,a,2.5,-2\n0,a,1.5,-2\n",
		"JSON Lines":                replaytest.TickRows(object + "\n"),
		"JSON after a prefix":       "starting up\n" + replaytest.TickRows("INFO: [zone {1}] "+object+"\n"),
		"JSON array":                "[\n" + strings.TrimSuffix(replaytest.TickRows(" "+object+",\n"), ",\n") + "\n]",
		"JSON over several lines":   replaytest.TickRows("{\n\"tick\": %s,\n\"id\": \"%s\",\n\"x\": %s,\n\"y\": %s\n}\n"),
		"nested JSON":               replaytest.TickRows(`{"frame":%s,"entity":{"id":"%s"},"pos":{"x":%s,"y":%s},"vel":{"x":9,"y":9}}` + "\n"),
		"JSON position as a list":   replaytest.TickRows(`{"tick":%s,"id":"%s","pos":[%s,%s]}` + "\n"),
		"a frame to a row":          replaytest.TickRows(`{"tick":%s,"doors":[{"open":true}],"entities":[{"name":"%s","x":%s,"y":%s}]}` + "\n"),
		"spaced header, tabs":       "# tick id x/m y/m\n" + replaytest.TickRows("%s\t%s\t%s\t%s\n"),
		"logfmt":                    replaytest.TickRows(`level=INFO msg="it \"moved\"" tick=%s id=%s team= pos.x=%s pos.y=%s` + "\n"),
		"logfmt among other lines":  "panic: x=\"\n" + replaytest.TickRows("tick=%s id=%s x=%s y=%s\nlevel=WARN msg=slow\n"),
		"coloured keys":             replaytest.TickRows("INF moved \x1b[36mtick=\x1b[0m%s \x1b[36mid\x1b[0m=%s x=%s y=%s\n"),
		"pairs in a message":        replaytest.TickRows(`level=info msg="moved tick=%s id=%s x=%s y=%s"` + "\n"),
		"pairs after a time":        replaytest.Rows("[2026.12.25-10.03.%s:050][ 7]LogNet: Actor=%s Location X=%s Y=%s Z=90 Velocity X=9 Y=9\n", "00", "01"),
		"pairs with commas":         replaytest.TickRows("INFO: move(tick=%s,id=%s, x = %s, y = %s).\n"),
		"time on its own line":      replaytest.Rows("<step time=\"%s\">\n<unit id=\"%s\" x=\"%s\" y=\"%s\" pos=\"3\"/>\n</step>\n", "0.0", "1.0"),
		"pairs in a table's field":  "tick,id,x,y,note\n" + replaytest.TickRows("%s,%s,%s,%s,x=1 y=2 id=3\n"),
		"tuple in pairs":            replaytest.Rows(`17:10:%s | Player "Ash" (id=%s pos=<%s, %s, 190.0>)[HP: 97.7] hit`+"\n", "13", "14"),
		"tuple with labels":         replaytest.TickRows("tick=%s id=%s Location=V(X=%s, Y=%s, Z=1)\n"),
		"tuple in quotes":           "tick,id,position\n" + replaytest.TickRows(`%s,%s,"(%s, %s, 0)"`+"\n"),
		"tuple with no quotes":      "tick,id,position\n" + replaytest.TickRows("%s,%s,(%s, %s, 0)\n"),
		"tuple among spaces":        "tick id pos\n" + replaytest.TickRows("%s %s [%s %s]\n"),
		"tuple with decimal commas": "tick;id;pos\n" + strings.ReplaceAll(replaytest.TickRows("%s;%s;(%s, %s, 0,0)\n"), ".", ","),
		"tuple in JSON":             replaytest.TickRows(`{"tick":%s,"id":"%s","position":"(%s, %s)"}` + "\n"),
		"unit in the header":        "tick,id,x (cm),y (cm)\n" + replaytest.TickRows("%s,%s,%se2,%se2\n"),
		"tick beats a time":         "time,tick,id,x,y\n" + replaytest.TickRows("7,%s,%s,%s,%s\n"),
		"date and time with space":  "time id x y\n" + replaytest.Rows("2026-03-04 %s %s %s %s\n", "10:00:00", "10:00:01"),
	} {
		t.Run(name, func(t *testing.T) {
			replaytest.WantPositions(t, replaytest.MustRead(t, text), replaytest.CleanPositions)
		})
	}
}

func TestAnEmptyKeyIsNoColumn(t *testing.T) {
	replaytest.WantPositions(t, replaytest.MustRead(t, `{"":7,"tick":0,"id":"a","x":1,"y":2}`+"\n"+`{"":{"x":9},"tick":1,"id":"a","x":3,"y":2}`), "0: a@1,2 | 1: a@3,2")
}

func TestMalformedFilesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "file:1: the file is empty",
		"tick,id,x,y\n":            "file:1: no row has a tick, an id, x and y; the file has only a header",
		"dear diary":               "file:1: no row has a tick, an id, x and y",
		"tick,id,x,y\n0,a,1,5,2,5": "file:1: the header names 4 columns, but the rows have 6",
		replaytest.CleanLog + strings.Repeat("x", 2<<20):        "file:6: past the line limit of 1 MiB",
		"[{\"tick\":0,\"id\":1,\"x\":1,\"y\":1},\n{\"tick\":}]": "file:2: not valid JSON",
	} {
		replaytest.WantError(t, text, want)
	}
}
