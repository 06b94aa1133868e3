// Package ui is the aoiviz window. It is part of the program and may change in any
// release. Only the packages under engine/ are meant for other programs to import.
//
// This package holds the game loop and the table of actions. All other state belongs to
// the packages under ui/internal, which never call back into this package except through
// the functions that they are given. One update goes like this:
//
//  1. Package input reads the keys, the pointer and the clock into a value.
//  2. A dialog, a panel, a tool or an action applies that input to the workspace that is shown.
//  3. The workspace sends a request to its session, which runs the history on another goroutine.
//  4. The session's latest result becomes a view.Scene, which package render draws into a display list.
//
// Only the type game needs a display, so tests drive the rest with input values.
package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/term"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/document"
	"aoiviz/render"
	"aoiviz/replays"
	"aoiviz/ui/internal/files"
)

// ErrNoDisplay is wrapped by the error that Run returns if the window cannot be opened.
var ErrNoDisplay = errors.New("no display for the window")

// The window's size, in points.
const (
	defaultWidth, defaultHeight = 1280, 800
	minWidth, minHeight         = 860, 520
)

// Run opens a file, and shows it until the window is closed or ctx ends. If the file
// fails to open at once, Run returns that error and opens no window, unless nobody could read
// the error there; then the window shows it. A slow file is
// read while the window is open. Warn takes the messages that also belong on standard error.
// Attach, unless it is nil, connects each reading of that file to a server program.
func Run(ctx context.Context, name string, options replays.Options, attach func(*document.Document) *document.Document, warn func(string)) error {
	load := files.StartLoad(name, options, attach)
	defer load.Cancel()
	if err := load.EarlyError(400 * time.Millisecond); err != nil && canReadStderr() {
		return err
	}
	defer atomicfile.Abandon()
	a := newApp(load, warn)
	defer a.close()

	ebiten.SetWindowTitle("aoiviz")
	ebiten.SetWindowIcon([]image.Image{render.Icon(16), render.Icon(32), render.Icon(48), render.Icon(128)})
	if monitor := ebiten.Monitor(); monitor != nil {
		ebiten.SetWindowSize(initialSize(monitor.Size()))
	}
	ebiten.SetWindowSizeLimits(minWidth, minHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	if err := ebiten.RunGameWithOptions(&game{ctx: ctx, app: a}, &ebiten.RunGameOptions{X11ClassName: "aoiviz", X11InstanceName: "aoiviz"}); err != nil {
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	return nil
}

// initialSize returns the size of a window that fits on a screen, with its title bar and a task bar.
func initialSize(screenWidth, screenHeight int) (width, height int) {
	const barsHeight = 88
	return max(min(defaultWidth, screenWidth), minWidth), max(min(defaultHeight, screenHeight-barsHeight), minHeight)
}

// canReadStderr reports false for a Windows program that has no console and no redirection,
// as when the user drops a file on the program's icon.
func canReadStderr() bool {
	if runtime.GOOS != "windows" || term.IsTerminal(int(os.Stderr.Fd())) {
		return true
	}
	info, err := os.Stderr.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}
