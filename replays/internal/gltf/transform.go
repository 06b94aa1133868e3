package gltf

import "aoiviz/engine/geom"

// transform is an affine transform, as the columns of its matrix. It uses the methods of
// geom.Vec, which give the same result on every CPU.
type transform struct{ x, y, z, origin geom.Vec }

var identity = transform{x: geom.Vec{X: 1}, y: geom.Vec{Y: 1}, z: geom.Vec{Z: 1}}

func (t *transform) direction(v geom.Vec) geom.Vec {
	return t.x.Scale(v.X).Add(t.y.Scale(v.Y)).Add(t.z.Scale(v.Z))
}

func (t *transform) point(v geom.Vec) geom.Vec { return t.direction(v).Add(t.origin) }

// times returns the transform that applies inner, and then t.
func (t *transform) times(inner transform) transform {
	return transform{t.direction(inner.x), t.direction(inner.y), t.direction(inner.z), t.point(inner.origin)}
}

// mirrors reports whether t reverses the winding order of a triangle.
func (t *transform) mirrors() bool { return t.x.Cross(t.y).Dot(t.z) < 0 }

// trs is a scale, then a rotation, then a translation.
type trs struct {
	translation, scale geom.Vec
	axis               geom.Vec // the x, y and z of the rotation's quaternion
	w                  float64
}

var identityTRS = trs{scale: geom.Vec{X: 1, Y: 1, Z: 1}, w: 1}

func (t trs) transform() transform {
	// Dividing by the squared length corrects a quaternion that was written with few digits.
	squared := t.axis.Dot(t.axis) + float64(t.w*t.w)
	rotate := func(v geom.Vec) geom.Vec {
		if squared == 0 {
			return v
		}
		across := t.axis.Cross(v)
		return v.Add(across.Scale(t.w).Add(t.axis.Cross(across)).Scale(2 / squared))
	}
	return transform{rotate(geom.Vec{X: t.scale.X}), rotate(geom.Vec{Y: t.scale.Y}), rotate(geom.Vec{Z: t.scale.Z}), t.translation}
}

// transform returns the node's transform relative to its parent.
func (n *node) transform() transform {
	vec := func(v []float64) geom.Vec { return geom.Vec{X: v[0], Y: v[1], Z: v[2]} }
	if m := n.Matrix; m != nil {
		return transform{vec(m[0:]), vec(m[4:]), vec(m[8:]), vec(m[12:])}
	}
	t := identityTRS
	if n.Translation != nil {
		t.translation = vec(n.Translation[:])
	}
	if n.Rotation != nil {
		t.axis, t.w = vec(n.Rotation[:]), n.Rotation[3]
	}
	if n.Scale != nil {
		t.scale = vec(n.Scale[:])
	}
	return t.transform()
}
