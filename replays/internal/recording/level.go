package recording

import (
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/replays/internal/level"
	"aoiviz/replays/internal/varint"
)

func encodeLevel(m *mesh.Mesh) (b varint.Buffer) {
	appendJSON(&b, m.Areas)
	b.Uint(len(m.Vertices))
	for _, v := range m.Vertices {
		for _, cm := range [3]float64{v.X, v.Y, v.Z} {
			b = byteOrder.AppendUint64(b, math.Float64bits(cm))
		}
	}
	b.Uint(len(m.Faces))
	for _, f := range m.Faces {
		for _, n := range [4]int32{f.Corners[0], f.Corners[1], f.Corners[2], f.Area} {
			b.Uint(int(n))
		}
	}
	return b
}

func decodeLevel(r *varint.Reader) *mesh.Mesh {
	const vertexBytes = 24
	m := &mesh.Mesh{Areas: readJSON[[][]string](r)}
	for range r.Below(len(r.Rest)/vertexBytes + 1) {
		if len(r.Rest) < vertexBytes {
			r.Fail()
			break
		}
		at := func(i int) float64 { return math.Float64frombits(byteOrder.Uint64(r.Rest[8*i:])) }
		v := geom.Vec{X: at(0), Y: at(1), Z: at(2)}
		if m.Vertices, r.Rest = append(m.Vertices, v), r.Rest[vertexBytes:]; !(v.Len() <= 2*geom.LimitCm) {
			r.Fail()
		}
	}
	for range r.Below(min(len(r.Rest), level.MaxTriangles) + 1) {
		corner := func() int32 { return int32(r.Below(len(m.Vertices))) }
		m.Faces = append(m.Faces, mesh.Face{Corners: [3]int32{corner(), corner(), corner()}, Area: int32(r.Below(len(m.Areas) + 1))})
	}
	return m
}
