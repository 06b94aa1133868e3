package main

import (
	"aoiviz/replays/schema"
)

type schemaCommand struct{}

func (*schemaCommand) Run() error {
	text, err := schema.Text()
	if err != nil {
		return err
	}
	return say(text)
}

func (*schemaCommand) Help() string { return examples("aoiviz schema > scenario.schema.json") }
