package replays_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

func TestEveryEncodingReadsAlike(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replaytest.CleanLog)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(replaytest.CleanLog, "\n", "\r\n"),
		"lone CR":      strings.ReplaceAll(replaytest.CleanLog, "\n", "\r"),
		"UTF-16":       utf16,
		"gzip":         replaytest.Gzip(replaytest.CleanLog),
		"zstd":         string(zstd.EncodeTo(nil, []byte(replaytest.CleanLog))),
	} {
		t.Run(name, func(t *testing.T) {
			replaytest.WantPositions(t, replaytest.MustRead(t, text), replaytest.CleanPositions)
		})
	}
}

func TestUndecodableFilesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"\x00\x00\x00\x00\x01":                     "file: this is not text",
		"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x00": "file:1: the gzip data is truncated, perhaps because its writer is still running or was killed; get the complete file, or decompress this part with gzip -dc",
		"\x1f\x8b\x08":                             "file: the gzip data is truncated",
		string(zstd.EncodeTo(nil, []byte(replaytest.CleanLog))[:30]): "file:1: the zstd data is truncated",
	} {
		replaytest.WantError(t, text, want)
	}
}

func TestTheFormatIsDetectedFromTheContent(t *testing.T) {
	var recording bytes.Buffer
	log := replaytest.MustRead(t, replaytest.CleanLog)
	if err := replays.RecordAll(t.Context(), history.New(log, log.Settings.Engine, 0), &recording, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ text, want string }{
		{recording.String(), "recording"},
		{replaytest.Gzip(recording.String()), "recording"},
		{"v 0 0 0\nv 4 0 0\nv 4 0 -4\nf 1 2 3\n", "level"},
		{"ticks: 3\n", "scenario"},
		{`{"seed": 1, "entities": []}`, "scenario"},
		{`{"tick": 1, "seed": 1, "entities": [{"id": "a", "x": 0, "y": 0}]}`, "log"},
		{replaytest.CleanLog, "log"},
	} {
		doc := replaytest.MustRead(t, c.text)
		_, isRecording := doc.Source.(document.Recorded)
		_, isLog := doc.EventLog()
		_, isEditable := doc.Editable()
		hasLevel := doc.Settings.Engine.Mesh != nil
		detected := map[string]bool{"recording": isRecording, "level": isEditable && hasLevel, "scenario": isEditable && !hasLevel, "log": isLog}
		if !detected[c.want] {
			t.Errorf("%.40q is not read as a %s: %v", c.text, c.want, detected)
		}
	}
}
