package gltf

import (
	"cmp"
	"fmt"
	"slices"
)

// placement is a node of the scene, with what it inherits from its ancestors.
type placement struct {
	*node
	index     integer
	toScene   transform
	ancestors []string // their names, the nearest first
}

// maxAncestors is how many named ancestors give their names to a node's faces.
const maxAncestors = 16

// placements returns the nodes of the default scene that have a mesh, in depth-first order.
func (r *reader) placements() (found []placement, _ error) {
	roots, err := r.roots()
	if err != nil {
		return nil, err
	}
	var stack []placement
	push := func(children []integer, toScene transform, ancestors []string) {
		for _, child := range slices.Backward(children) {
			stack = append(stack, placement{index: child, toScene: toScene, ancestors: ancestors})
		}
	}
	visited := make([]bool, len(r.Nodes))
	for push(roots, identity, nil); len(stack) > 0; {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if p.node, err = item(r.Nodes, "node", p.index); err != nil {
			return nil, err
		}
		if visited[p.index] {
			return nil, fmt.Errorf("node %d is its own ancestor or has two parents, but nodes must form a tree", p.index)
		}
		visited[p.index], p.toScene = true, p.toScene.times(p.transform())
		if p.Mesh != nil {
			found = append(found, p)
		}
		if p.Name != "" && len(p.Children) > 0 {
			p.ancestors = append([]string{p.Name}, p.ancestors[:min(len(p.ancestors), maxAncestors-1)]...)
		}
		push(p.Children, p.toScene, p.ancestors)
	}
	return found, nil
}

// roots returns the root nodes of the default scene. If the file has no scenes, it returns
// every node that has no parent.
func (r *reader) roots() (roots []integer, _ error) {
	if len(r.Scenes) > 0 {
		scene, err := item(r.Scenes, "scene", r.Scene)
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	hasParent := map[integer]bool{}
	for i := range r.Nodes {
		for _, child := range r.Nodes[i].Children {
			hasParent[child] = true
		}
	}
	for i := range integer(len(r.Nodes)) {
		if !hasParent[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// names returns the traversal names of a node's faces. The first is the one that messages use.
func (p *placement) names(m *meshSpec) (names []string) {
	for _, name := range append([]string{p.Name, m.Name}, p.ancestors...) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// copies returns how many times a node places its mesh. That is 1 unless the node uses
// EXT_mesh_gpu_instancing.
func (r *reader) copies(n *node) (integer, error) {
	attributes := n.Extensions.Instancing.Attributes
	first := cmp.Or(attributes.Translation, attributes.Rotation, attributes.Scale)
	if first == nil {
		return 1, nil
	}
	spec, err := item(r.Accessors, "accessor", *first)
	if err != nil {
		return 0, err
	}
	return spec.Count, nil
}

// copyTransform returns the transform of one of a node's copies, relative to the node.
func (r *reader) copyTransform(n *node, i int) (transform, error) {
	t, attributes := identityTRS, n.Extensions.Instancing.Attributes
	for _, attribute := range [...]struct {
		index *integer
		want  elementType
		read  func(*accessor)
	}{
		{attributes.Translation, vec3, func(a *accessor) { t.translation = a.vec(i) }},
		{attributes.Rotation, vec4, func(a *accessor) { t.axis, t.w = a.vec(i), a.number(i, 3) }},
		{attributes.Scale, vec3, func(a *accessor) { t.scale = a.vec(i) }},
	} {
		if attribute.index == nil {
			continue
		}
		a, err := r.accessor(*attribute.index, attribute.want)
		if err != nil {
			return identity, err
		}
		if integer(i) >= a.Count {
			return identity, fmt.Errorf("accessor %d has fewer elements than the node has instances", *attribute.index)
		}
		attribute.read(a)
	}
	return t.transform(), nil
}
