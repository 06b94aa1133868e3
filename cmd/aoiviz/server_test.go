package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"aoiviz/engine/aoi"
)

// adapter is the server program of the stories. Its flags make it wrong in several ways.
func adapter() {
	enter, leave := flag.Float64("enter", 50, ""), flag.Float64("leave", 55, "")
	fail := flag.String("fail", "", "what to do on a negative x: exit, hang or junk")
	mute := flag.Int("mute", -1, "the tick whose events are lost")
	flag.Parse()
	space, err := aoi.New[string](aoi.Config{Enter: *enter, Leave: *leave})
	for rows := json.NewDecoder(os.Stdin); err == nil && rows.More(); {
		var row struct {
			Tick            int
			Event, ID, Team string
			X, Y            float64
			Player          bool
		}
		if err := rows.Decode(&row); err != nil {
			log.Fatal(err)
		}
		if row.X < 0 {
			misbehave(*fail)
		}
		switch row.Event {
		case "":
			err = space.Set(row.ID, aoi.Point{X: row.X, Y: row.Y}, aoi.Entity[string]{Player: row.Player, Instance: row.Team})
		case "despawn":
			err = space.Remove(row.ID)
		case "end":
			printEvents(space.Tick(), row.Tick == *mute)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Fprintln(os.Stderr, "goodbye", flag.Args())
}

func printEvents(events []aoi.Event[string], mute bool) {
	for _, e := range events {
		if name := map[bool]string{true: "enter", false: "leave"}[e.Enter]; !mute {
			fmt.Printf(`{"event":%q,"observer":%q,"subject":%q}`+"\n", name, e.Observer, e.Subject)
		}
	}
	fmt.Println(`{"event":"end"}`)
}

func misbehave(how string) {
	switch how {
	case "exit":
		fmt.Fprintln(os.Stderr, "index out of range")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "junk":
		fmt.Println("off the map")
	}
}
