package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

const hostileID = `</script><img src=x onerror=alert(1)>`

// In hostileScene, the two entities cross cell edges on tick 10, which is a race.
var hostileScene = strings.ReplaceAll(`
title: "ID"
ticks: 30
sync: {strategy: naive, workers: 2, schedule: lockstep}
entities: [{id: hero, player: true, at: [5, 5], worker: 0}, {id: "ID", at: [105, 5], worker: 1}]
script:
  - {tick: 0, caption: "ID"}
  - {tick: 10, entity: hero, teleport: [35, 5]}
  - {tick: 10, entity: "ID", teleport: [135, 5]}
`, "ID", hostileID)

// In hostileLog, the subject goes out of range on tick 2, and the server sends no Leave.
var hostileLog = strings.ReplaceAll(`time,event,id,x,y,observer,subject
10:03:10.000,,hero,0,0,,
10:03:10.000,,ID,90,0,,
10:03:10.050,,ID,40,0,,
10:03:10.050,enter,,,,hero,ID
10:03:10.050,enter,,,,ID,hero
10:03:10.100,,ID,90,0,,
10:03:10.100,leave,,,,ID,hero
10:03:10.150,,ID,91,0,,
10:03:10.200,,ID,92,0,,
10:03:10.250,,ID,93,0,,
10:03:10.250,,hero,0,0,,
`, "ID", hostileID)

func readScene(t *testing.T, text string) *document.Document {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func pageOf(t *testing.T, doc *document.Document, opts ExportOptions) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := WritePage(&page, history.New(doc, doc.Settings.Engine, 0), opts, 0, doc.Steps()-1, noProgress); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

func ticketOf(t *testing.T) []byte {
	t.Helper()
	doc := readScene(t, hostileLog)
	result, err := auditrun.Run(doc, nil)
	if err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	if err := WriteTicket(&page, report.Audit{Result: result, Document: doc}.Ticket(), noProgress); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

func TestAPageOf200TicksOfTheTourIsUnder1MB(t *testing.T) {
	doc, err := replays.OpenBundled("tour", settings.Assign("", settings.Ticks, "200"))
	if err != nil {
		t.Fatal(err)
	}
	page := pageOf(t, doc, ExportOptions{Size: image.Pt(960, 540)})
	if len(page) >= 1e6 || !bytes.Contains(page, []byte(`"label":"tick 199"`)) {
		t.Errorf("the page has %d bytes, or lacks its last tick", len(page))
	}
}

func TestNamesStayTextInAPage(t *testing.T) {
	reference := regexp.MustCompile(`<img|<link|<script src|https?://|url\(`)
	for name, page := range map[string][]byte{
		"page":   pageOf(t, readScene(t, hostileScene), ExportOptions{Size: image.Pt(400, 300)}),
		"ticket": ticketOf(t),
	} {
		if found := reference.Find(page); found != nil || bytes.Count(page, []byte("</script>")) != bytes.Count(page, []byte("<script")) {
			t.Errorf("the %s has markup from a name, or refers to another file: %q", name, found)
		}
		if !bytes.Contains(page, []byte("&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;")) {
			t.Errorf("the %s does not show the name", name)
		}
	}
}

func TestNamesStayTextInAnSVG(t *testing.T) {
	doc := readScene(t, strings.Replace(hostileScene, `title: "`, `title: "\x01\uFFFE`, 1))
	list, err := DrawTick(doc, ExportOptions{Size: image.Pt(1280, 720)}, noProgress)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := WriteSVG(&file, list); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for decoder := xml.NewDecoder(&file); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
		if e, ok := token.(xml.StartElement); ok && !slices.Contains(strings.Fields("svg g defs clipPath rect polygon use text"), e.Name.Local) {
			t.Errorf("the picture has the element %s", e.Name.Local)
		}
	}
	if !slices.Contains(texts, "\uFFFD\uFFFD"+hostileID) || !slices.Contains(texts, hostileID) {
		t.Errorf("the title or the caption is missing from %q", texts)
	}
}
