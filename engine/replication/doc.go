// Package replication carries what each player may see to a model of its client,
// over a link that delays, loses, repeats and reorders.
//
// It is a simulation, and opens no sockets. The server's side of a client is a session
// (session.go, send.go). The [Client] (client.go) knows only the bytes that reached it.
// How those are encoded may change, so only their number means anything to a caller.
package replication
