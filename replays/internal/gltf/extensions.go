package gltf

import (
	"cmp"
	"fmt"
	"regexp"

	"aoiviz/internal/textio"
)

const draco = "KHR_draco_mesh_compression"

// readableExtension matches the two geometry extensions that the reader implements, and the
// families of extensions that change only how a surface looks or sounds.
var readableExtension = regexp.MustCompile(`^(KHR_mesh_quantization$|EXT_mesh_gpu_instancing$|` +
	`[A-Z0-9]+_(materials?|textures?|lights?|techniques?|packing|xmp|audio|animation|blend)(_|$))`)

const meshoptAdvice = "export without meshopt compression (with gltfpack, leave out -c and -cc)"

var extensionAdvice = map[string]string{
	draco:                     "export without Draco compression (in Blender, clear Compression in the glTF export options)",
	"EXT_meshopt_compression": meshoptAdvice,
	"KHR_meshopt_compression": meshoptAdvice,
}

// checkExtensions refuses a file that cannot be read correctly without an unsupported extension.
func (m *model) checkExtensions() error {
	for _, name := range m.ExtensionsRequired {
		if !readableExtension.MatchString(name) {
			return extensionError(name)
		}
	}
	return nil
}

func extensionError(name string) error {
	return fmt.Errorf("the file needs the extension %s, which aoiviz does not read; %s",
		textio.Quote(name), cmp.Or(extensionAdvice[name], "export again with that extension switched off"))
}
