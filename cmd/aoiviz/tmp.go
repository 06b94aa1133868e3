package main

type openCommand struct{}
type renderCommand struct{}
