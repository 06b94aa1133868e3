//go:build unix

package render

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// browser is headless Chromium with one tab. It is driven by the DevTools protocol, over a pair of pipes.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	lastID   int
	session  string
	problems []string // exceptions, policy violations, dialogs and requests
}

func newBrowser(t *testing.T) *browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("this test needs chromium")
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-dev-shm-usage", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	b := &browser{t: t}
	b.check(err)
	theirCommands, commands, err := os.Pipe()
	b.check(err)
	replies, theirReplies, err := os.Pipe()
	b.check(err)
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute) // it ends a browser that hangs
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	b.check(cmd.Start())
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		defer cancel()
		commands.Close() // the browser then exits
		if _, err := io.Copy(io.Discard, replies); err != nil || cmd.Wait() != nil {
			t.Log("the browser did not exit cleanly")
		}
		replies.Close()
	})
	b.commands, b.replies = commands, bufio.NewReader(replies)

	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", params{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", params{}, nil)
	}
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 1400, "height": 1400, "deviceScaleFactor": 1, "mobile": false}, nil)
	return b
}

type params map[string]any

func (b *browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) receive() (m message) {
	b.t.Helper()
	text, err := b.replies.ReadBytes(0)
	b.check(err)
	b.check(json.Unmarshal(text[:len(text)-1], &m))
	switch m.Method {
	case "Network.requestWillBeSent":
		if !strings.Contains(string(m.Params), `"type":"Document"`) {
			b.problems = append(b.problems, string(text))
		}
	case "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.problems = append(b.problems, string(text))
	}
	return m
}

// call sends a command, and decodes its reply into result, which may be nil.
func (b *browser) call(method string, p params, result any) {
	b.t.Helper()
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": p}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	text, err := json.Marshal(command)
	b.check(err)
	_, err = b.commands.Write(append(text, 0))
	b.check(err)
	m := b.receive()
	for m.ID != b.lastID {
		m = b.receive()
	}
	if m.Error != nil {
		b.t.Fatalf("%s: %s", method, m.Error)
	}
	if result != nil {
		b.check(json.Unmarshal(m.Result, result))
	}
}

// open shows a page, and waits until every canvas has been painted.
func (b *browser) open(page []byte, fragment string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "page.html")
	b.check(os.WriteFile(path, page, 0o600))
	b.call("Page.navigate", params{"url": "file://" + path + fragment}, nil)
	b.waitUntil(`location.protocol == "file:" && document.readyState == "complete" &&
		(document.querySelector("#failure:not([hidden])") || !document.querySelector("canvas:not([data-painted])"))`)
	if failure := b.eval(`document.getElementById("failure").textContent`); failure != "" {
		b.t.Fatal(failure, b.problems)
	}
}

// eval returns the value of an expression as a string. It waits for a promise.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", params{"expression": "(async () => String(await (" + expression + ")))()", "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

func (b *browser) waitUntil(condition string) {
	b.t.Helper()
	for b.eval("Boolean("+condition+")") != "true" {
		if len(b.problems) > 0 {
			b.t.Fatal(b.problems)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (b *browser) press(key string) {
	b.t.Helper()
	b.call("Input.dispatchKeyEvent", params{"type": "rawKeyDown", "key": key}, nil)
}

// click presses the mouse on an element, at a fraction of its width.
func (b *browser) click(selector string, fraction float64) {
	b.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	b.check(json.Unmarshal([]byte(b.eval(`JSON.stringify(document.querySelector("`+selector+`").getBoundingClientRect())`)), &box))
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", params{"type": event, "x": box.X + fraction*box.Width, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1}, nil)
	}
}
