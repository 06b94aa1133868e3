// This program is an aoiviz adapter round package aoi. See docs/servers.md.
//
//	go build -o adapter ./examples/go
//	aoiviz fuzz --server ./adapter
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"os"

	"aoiviz/engine/aoi"
)

// row is a line of input. A position row has no Event.
type row struct {
	Event, ID                     string
	X, Y, Z, Radius               float64
	Player, Hidden                bool
	Region, Instance, Team, Party string
}

// answer is a line of output.
type answer struct {
	Event    string `json:"event"`
	Observer string `json:"observer,omitempty"`
	Subject  string `json:"subject,omitempty"`
}

func main() {
	var config aoi.Config
	flag.Float64Var(&config.Enter, "enter", 50, "the enter radius, in metres")
	flag.Float64Var(&config.Leave, "leave", 55, "the leave radius, in metres")
	flag.Parse()
	if err := serve(config); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func serve(config aoi.Config) error {
	space, err := aoi.New[string](config)
	in, out := json.NewDecoder(os.Stdin), bufio.NewWriter(os.Stdout)
	teleported := "" // a teleport row comes just before the entity's position row
	for err == nil {
		var r row
		if err := in.Decode(&r); err != nil {
			return err
		}
		switch r.Event {
		case "":
			at := aoi.Point{X: r.X, Y: r.Y, Z: r.Z}
			err = space.Set(r.ID, at, aoi.Entity[string]{
				Player: r.Player, Hidden: r.Hidden, Radius: r.Radius, Instance: r.Region + "/" + r.Instance, Team: r.Team, Party: r.Party,
			})
			if err == nil && r.ID == teleported {
				err = space.Teleport(r.ID, at)
			}
			teleported = ""
		case "teleport":
			teleported = r.ID
		case "despawn":
			err = space.Remove(r.ID)
		case "end":
			err = writeEvents(out, space.Tick())
		}
	}
	return err
}

func writeEvents(out *bufio.Writer, events []aoi.Event[string]) error {
	encoder := json.NewEncoder(out)
	for _, e := range events {
		a := answer{"leave", e.Observer, e.Subject}
		if e.Enter {
			a.Event = "enter"
		}
		if err := encoder.Encode(a); err != nil {
			return err
		}
	}
	return errors.Join(encoder.Encode(answer{Event: "end"}), out.Flush())
}
