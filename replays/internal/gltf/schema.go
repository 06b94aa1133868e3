package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// model is the part of a glTF file's JSON that describes geometry. The names of the
// fields are those of the specification.
type model struct {
	ExtensionsRequired []string
	Scene              integer
	Scenes             []struct{ Nodes []integer }
	Nodes              []node
	Meshes             []meshSpec
	Accessors          []accessorSpec
	BufferViews        []bufferView
	Buffers            []buffer
}

type node struct {
	Name               string
	Children           []integer
	Mesh, Skin         *integer
	Weights            []float64
	Matrix             *[16]float64 // in column-major order
	Translation, Scale *[3]float64
	Rotation           *[4]float64 // a quaternion: x, y, z, w
	Extensions         struct {
		Instancing struct {
			Attributes struct{ Translation, Rotation, Scale *integer }
		} `json:"EXT_mesh_gpu_instancing"`
	}
}

type meshSpec struct {
	Name       string
	Primitives []primitive
	Weights    []float64
}

type primitive struct {
	Attributes    struct{ Position *integer }
	Indices, Mode *integer
	Extensions    struct {
		Draco *struct{} `json:"KHR_draco_mesh_compression"`
	}
}

// The modes of a primitive that make surfaces. The lower modes are points and lines.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

type accessorSpec struct {
	BufferView        *integer
	ByteOffset, Count integer
	ComponentType     componentType
	Normalized        bool
	Type              string
	Sparse            *struct {
		Count           integer
		Indices, Values struct {
			BufferView, ByteOffset integer
			ComponentType          componentType // of Indices only
		}
	}
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride integer }

type buffer struct {
	URI        string
	ByteLength integer
}

// integer is an index, a count or a size. It is never negative, and is small enough that
// the product of a count and a stride cannot overflow.
type integer int64

// UnmarshalJSON also accepts 3.0 and 3e0, as the specification requires.
func (n *integer) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || value > 1<<40 || value != math.Trunc(value) {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("value %.30q", text), Type: reflect.TypeFor[integer]()}
	}
	*n = integer(value)
	return nil
}

// item returns one element of a top-level list, such as a node.
func item[T any](list []T, noun string, i integer) (*T, error) {
	if i >= integer(len(list)) {
		return nil, fmt.Errorf("there is no %s %d; the file has %d", noun, i, len(list))
	}
	return &list[i], nil
}
