package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/level"
)

// componentType is the type of the numbers in an accessor.
type componentType int

const (
	typeInt8    componentType = 5120
	typeUint8   componentType = 5121
	typeInt16   componentType = 5122
	typeUint16  componentType = 5123
	typeUint32  componentType = 5125
	typeFloat32 componentType = 5126
)

// components gives each type's size in bytes, and the value that means 1 in a normalized accessor.
var components = map[componentType]struct {
	size int
	one  float64
}{
	typeInt8: {1, math.MaxInt8}, typeUint8: {1, math.MaxUint8}, typeInt16: {2, math.MaxInt16},
	typeUint16: {2, math.MaxUint16}, typeUint32: {4, math.MaxUint32}, typeFloat32: {4, 1},
}

// decode returns the i-th number in b.
func (t componentType) decode(b []byte, i int) float64 {
	switch t {
	case typeInt8:
		return float64(int8(b[i]))
	case typeUint8:
		return float64(b[i])
	case typeInt16:
		return float64(int16(binary.LittleEndian.Uint16(b[2*i:])))
	case typeUint16:
		return float64(binary.LittleEndian.Uint16(b[2*i:]))
	case typeUint32:
		return float64(binary.LittleEndian.Uint32(b[4*i:]))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:])))
	}
}

func (t componentType) isIndex() bool { return t == typeUint8 || t == typeUint16 || t == typeUint32 }

// elementType is an accessor's type, and the number of components in each of its elements.
type elementType struct {
	name  string
	width int
}

var scalar, vec3, vec4 = elementType{"SCALAR", 1}, elementType{"VEC3", 3}, elementType{"VEC4", 4}

// accessor reads typed elements in place. All its bounds have been checked.
type accessor struct {
	*accessorSpec
	dense         elements
	sparseIndices []uint32 // in increasing order
	sparseValues  elements
	one           float64
}

// accessor returns an accessor whose elements must have a type.
func (r *reader) accessor(i integer, want elementType) (*accessor, error) {
	spec, err := item(r.Accessors, "accessor", i)
	switch {
	case err != nil:
		return nil, err
	case spec.Type != want.name:
		return nil, fmt.Errorf("accessor %d has the type %s, but is used as %s", i, textio.Quote(spec.Type), want.name)
	case want == scalar && (!spec.ComponentType.isIndex() || spec.Normalized):
		return nil, fmt.Errorf("accessor %d is used for indices, but does not hold unsigned integers", i)
	case r.accessors[i] == nil:
		if r.accessors[i], err = r.newAccessor(spec, want.width); err != nil {
			return nil, fmt.Errorf("accessor %d: %w", i, err)
		}
	}
	return r.accessors[i], nil
}

func (r *reader) newAccessor(spec *accessorSpec, width int) (_ *accessor, err error) {
	component, known := components[spec.ComponentType]
	if !known {
		return nil, fmt.Errorf("there is no component type %d", spec.ComponentType)
	}
	if spec.Count > 3*level.MaxTriangles {
		return nil, errors.New("more elements than the limit of 5,000,000 triangles can use")
	}
	size := width * component.size
	a := &accessor{accessorSpec: spec, dense: elements{size: size}, one: component.one}
	if spec.BufferView != nil {
		if a.dense, err = r.elements(*spec.BufferView, spec.ByteOffset, spec.Count, size); err != nil {
			return nil, err
		}
	}
	if spec.Sparse != nil {
		err = r.readSparse(a)
	}
	return a, err
}

func (r *reader) readSparse(a *accessor) error {
	sparse, indexType := a.Sparse, a.Sparse.Indices.ComponentType
	if !indexType.isIndex() {
		return errors.New("its sparse indices are not unsigned integers")
	}
	indices, err := r.elements(sparse.Indices.BufferView, sparse.Indices.ByteOffset, sparse.Count, components[indexType].size)
	if err != nil {
		return err
	}
	previous := -1.0
	for i := range int(sparse.Count) {
		index := indexType.decode(indices.at(i), 0)
		if index <= previous || index >= float64(a.Count) {
			return fmt.Errorf("its sparse indices must increase and be below %d, but one is %.0f", a.Count, index)
		}
		a.sparseIndices, previous = append(a.sparseIndices, uint32(index)), index
	}
	a.sparseValues, err = r.elements(sparse.Values.BufferView, sparse.Values.ByteOffset, sparse.Count, a.dense.size)
	return err
}

// number returns one component of the i-th element.
func (a *accessor) number(i, component int) float64 {
	element := a.dense.at(i)
	if at, replaced := slices.BinarySearch(a.sparseIndices, uint32(i)); replaced {
		element = a.sparseValues.at(at)
	}
	n := a.ComponentType.decode(element, component)
	if a.Normalized && a.ComponentType != typeFloat32 {
		return max(n/a.one, -1)
	}
	return n
}

func (a *accessor) vec(i int) geom.Vec {
	return geom.Vec{X: a.number(i, 0), Y: a.number(i, 1), Z: a.number(i, 2)}
}
