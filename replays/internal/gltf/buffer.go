package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"aoiviz/internal/textio"
)

// buffer returns the bytes of a buffer. A buffer is loaded on first use, so one that holds
// only textures or animations is never read.
func (r *reader) buffer(i integer) ([]byte, error) {
	spec, err := item(r.Buffers, "buffer", i)
	if err != nil {
		return nil, err
	}
	data, loaded := r.loaded[spec.URI]
	switch {
	case spec.URI == "" && (i > 0 || r.bin == nil):
		return nil, fmt.Errorf("buffer %d has no uri, and is not the binary chunk of a GLB file", i)
	case spec.URI == "":
		data = r.bin
	case !loaded:
		if data, err = r.load(spec.URI); err != nil {
			return nil, fmt.Errorf("buffer %d: %w", i, err)
		}
		r.loaded[spec.URI] = data
	}
	if integer(len(data)) < spec.ByteLength {
		return nil, fmt.Errorf("buffer %d is cut short: it has %d of its %d bytes", i, len(data), spec.ByteLength)
	}
	return data[:spec.ByteLength], nil
}

var uriScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// load returns the bytes of a data URI, or of a file in or below the model's folder.
func (r *reader) load(uri string) ([]byte, error) {
	if strings.EqualFold(uriScheme.FindString(uri), "data:") {
		_, encoded, found := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !found || err != nil {
			return nil, errors.New("the embedded data is not valid base64")
		}
		return data, nil
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // some exporters do not escape a % in a file's name
	}
	if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); uriScheme.MatchString(uri) || !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%s is not a file beside the model, and nothing else is read; put the buffer in the model's folder, or export as GLB", textio.Quote(uri))
	}
	path := filepath.Join(filepath.Dir(r.file), name)
	r.Inputs = append(r.Inputs, path)
	data, err := r.options.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// elements is an array in a buffer. If data is nil, every element is zero.
type elements struct {
	data         []byte
	size, stride int // in bytes
}

var zeros [16]byte

func (e *elements) at(i int) []byte {
	if e.data == nil {
		return zeros[:e.size]
	}
	return e.data[i*e.stride:][:e.size]
}

// elements returns an array of count elements of size bytes, at an offset in a buffer view.
func (r *reader) elements(viewIndex, offset, count integer, size int) (elements, error) {
	const maxStride = 252
	view, err := item(r.BufferViews, "buffer view", viewIndex)
	if err != nil {
		return elements{}, err
	}
	data, err := r.buffer(view.Buffer)
	if err != nil {
		return elements{}, err
	}
	stride := max(view.ByteStride, integer(size))
	switch {
	case view.ByteOffset+view.ByteLength > integer(len(data)):
		return elements{}, fmt.Errorf("buffer view %d runs past the end of buffer %d", viewIndex, view.Buffer)
	case view.ByteStride != 0 && view.ByteStride != stride || stride > maxStride:
		return elements{}, fmt.Errorf("buffer view %d has a stride of %d bytes, but needs %d to %d", viewIndex, view.ByteStride, size, maxStride)
	case offset+max((count-1)*stride+integer(size), 0) > view.ByteLength:
		return elements{}, fmt.Errorf("its %d elements run past the end of buffer view %d", count, viewIndex)
	}
	return elements{data: data[view.ByteOffset+offset:], size: size, stride: int(stride)}, nil
}
