package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const glbMagic = "glTF"

// splitGLB returns the JSON chunk of a GLB file, and its binary chunk if it has one.
func splitGLB(file []byte) (text, bin []byte, err error) {
	const headerBytes, chunkHeaderBytes = 12, 8
	if len(file) < headerBytes {
		return nil, nil, errors.New("the file is cut short in its header")
	}
	if version := binary.LittleEndian.Uint32(file[4:]); version != 2 {
		return nil, nil, versionError(fmt.Sprint(version))
	}
	length := int64(binary.LittleEndian.Uint32(file[8:]))
	if length > int64(len(file)) {
		return nil, nil, fmt.Errorf("the file is cut short: it has %d of its %d bytes", len(file), length)
	}
	for rest := file[headerBytes:max(length, headerBytes)]; len(rest) >= chunkHeaderBytes; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeaderBytes])
		if rest = rest[chunkHeaderBytes:]; size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("the file is damaged: a chunk of %d bytes runs past its end", size)
		}
		switch {
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && bin == nil:
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the file is damaged: it has no JSON chunk")
	}
	return text, bin, nil
}
