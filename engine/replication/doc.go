// Package replication sends what each player may see to a model of its client, over a simulated
// link that delays, loses, duplicates and reorders messages. It opens no sockets.
//
// Entity state is sent as a snapshot followed by versioned deltas. Durable events use a sliding
// window with cumulative acknowledgements. A parent and its children enter and leave in one packet
// (family.go). The server's state for one client is a session (session.go, send.go), and sessions
// run in parallel (batch.go). The [Client] (client.go) knows only the bytes that reached it. The
// encoding of those bytes may change, so a caller should rely only on their length.
package replication
