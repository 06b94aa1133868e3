package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/level"
)

// The types in this file decode both of Tiled's formats, XML and JSON. A field with no json
// tag has the same name in JSON as in Go. Sizes and positions are in pixels, with y down.

type tileMap struct {
	XMLName     xml.Name
	Type        string    `xml:"-"`
	Orientation string    `xml:"orientation,attr"`
	Width       int32     `xml:"width,attr"` // in tiles
	Height      int32     `xml:"height,attr"`
	TileWidth   float64   `xml:"tilewidth,attr"`
	TileHeight  float64   `xml:"tileheight,attr"`
	Infinite    bool      `xml:"infinite,attr"`
	Tilesets    []tileset `xml:"tileset"`
	Layers      []layer   `xml:",any"` // the four kinds of element, in drawing order
}

type layer struct {
	XMLName    xml.Name
	Name       string     `xml:"name,attr"`
	Visible    *bool      `xml:"visible,attr"`
	Opacity    *float64   `xml:"opacity,attr"`
	OffsetX    float64    `xml:"offsetx,attr"`
	OffsetY    float64    `xml:"offsety,attr"`
	Properties properties `xml:"properties>property"`
	Objects    []object   `xml:"object"`
	Layers     []layer    `xml:",any"`
	Image      picture    `xml:"image"`

	// A layer of tiles. XML has the last three fields inside Data.
	Width       int32     `xml:"width,attr"`
	Height      int32     `xml:"height,attr"`
	Data        *tileData `xml:"data"`
	Compression string    `xml:"-"`
	Chunks      []struct {
		X, Y, Width, Height int32
		Data                tileData
	} `xml:"-"`
}

// isLayer reports false for the other XML elements, such as editorsettings, that decode as layers.
func (l *layer) isLayer() bool {
	return slices.Contains([]string{"", "layer", "objectgroup", "imagelayer", "group"}, l.XMLName.Local)
}

// tileData is the encoded tiles of a layer or of a chunk.
type tileData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		GID gid `xml:"gid,attr"`
	} `xml:"tile"`
	Chunks []tileData `xml:"chunk"`

	// The area of a chunk, in tiles.
	X      int32 `xml:"x,attr"`
	Y      int32 `xml:"y,attr"`
	Width  int32 `xml:"width,attr"`
	Height int32 `xml:"height,attr"`
}

// UnmarshalJSON accepts a base64 string, or a list of numbers, which is the same as CSV.
func (d *tileData) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		d.Encoding, d.Text = "csv", string(text[1:len(text)-1])
		return nil
	}
	d.Encoding = "base64"
	return json.Unmarshal(text, &d.Text)
}

type object struct {
	Name       string     `xml:"name,attr"`
	X          float64    `xml:"x,attr"`
	Y          float64    `xml:"y,attr"`
	Width      *float64   `xml:"width,attr"`
	Height     *float64   `xml:"height,attr"`
	Rotation   *float64   `xml:"rotation,attr"` // degrees clockwise about X, Y
	GID        gid        `xml:"gid,attr"`
	Visible    *bool      `xml:"visible,attr"`
	Template   string     `xml:"template,attr"`
	Properties properties `xml:"properties>property"`
	Ellipse    marker     `xml:"ellipse"`
	Point      marker     `xml:"point"`
	Text       marker     `xml:"text"`
	Polygon    points     `xml:"polygon"`
	Polyline   points     `xml:"polyline"`
}

// template is a file that holds the defaults of objects.
type template struct {
	Tileset tileset `xml:"tileset"`
	Object  object  `xml:"object"`
}

// marker is true if an XML element is present, or if a JSON value is present and is not false.
type marker bool

func (m *marker) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

func (m *marker) UnmarshalJSON(text []byte) error {
	*m = string(text) != "false" && string(text) != "null"
	return nil
}

type points []point

// UnmarshalXML reads an attribute such as points="0,0 16,0 16,8".
func (p *points) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(element.Points) {
		textX, textY, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(textX, 64)
		y, errY := strconv.ParseFloat(textY, 64)
		if errX != nil || errY != nil {
			return fmt.Errorf("expected a point such as 16,8, found %s", textio.Quote(pair))
		}
		*p = append(*p, point{x, y})
	}
	return nil
}

type property struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type properties []property

// UnmarshalJSON accepts a list, or the object that Tiled wrote before version 1.2.
func (p *properties) UnmarshalJSON(text []byte) error {
	all := gjson.ParseBytes(text)
	for name, value := range all.ForEach {
		if all.IsArray() {
			name, value = value.Get("name"), value.Get("value")
		}
		*p = append(*p, property{name.String(), value.String()})
	}
	return nil
}

// solid reports whether there is a true property called collides or solid. Of two
// properties with one name, the first counts.
func (p properties) solid() bool {
	isTrue := func(name string) bool {
		i := slices.IndexFunc(p, func(p property) bool { return strings.EqualFold(p.Name, name) })
		return i >= 0 && (strings.EqualFold(p[i].Value, "true") || p[i].Value == "1")
	}
	return isTrue("collides") || isTrue("solid")
}

// picture names an image file.
type picture struct {
	Source      string `xml:"source,attr"`
	Transparent string `xml:"trans,attr"` // a colour, such as ff00ff
}

// UnmarshalJSON reads a path.
func (p *picture) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &p.Source) }

type tileset struct {
	XMLName          xml.Name
	FirstGID         gid     `xml:"firstgid,attr"`
	Source           string  `xml:"source,attr"`
	TileWidth        int32   `xml:"tilewidth,attr"`
	TileHeight       int32   `xml:"tileheight,attr"`
	Spacing          int32   `xml:"spacing,attr"`
	Margin           int32   `xml:"margin,attr"`
	ObjectAlignment  string  `xml:"objectalignment,attr"`
	TileRenderSize   string  `xml:"tilerendersize,attr"`
	TileOffset       point   `xml:"tileoffset"`
	Image            picture `xml:"image"`
	TransparentColor string  `xml:"-"`
	Tiles            tiles   `xml:"tile"`

	TileProperties map[gid]properties `xml:"-"` // by id, in the JSON of Tiled before version 1.2
}

type tile struct {
	ID          gid        `xml:"id,attr"`
	Properties  properties `xml:"properties>property"`
	ObjectGroup struct {
		Objects []object `xml:"object"`
	} `xml:"objectgroup"` // the collision shapes

	// In a collection of images, each tile has its own image, and may use only a part of it.
	Image  picture `xml:"image"`
	X      int32   `xml:"x,attr"`
	Y      int32   `xml:"y,attr"`
	Width  int32   `xml:"width,attr"`
	Height int32   `xml:"height,attr"`
}

type tiles []tile

// UnmarshalJSON accepts a list, or the object by id that Tiled wrote before version 1.2.
func (t *tiles) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]tile)(t))
	}
	var byID map[gid]tile
	err := json.Unmarshal(text, &byID)
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		one := byID[id]
		one.ID = id
		*t = append(*t, one)
	}
	return err
}

// decode reads a map, a tileset or a template, in either format.
func decode(file string, data []byte, into any) error {
	data = bytes.TrimPrefix(data, []byte(textio.ByteOrderMark))
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return level.DecodeJSON(file, data, into)
	}
	decoder := newXMLDecoder(data)
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	line, _ := decoder.InputPos()
	place := textio.Place{File: file, Line: line}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return place.Errorf("the XML is damaged: %s", syntax.Msg)
	}
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return place.Errorf("%s is not a valid number here", textio.Quote(number.Num))
	}
	if errors.Is(err, io.EOF) {
		return place.Errorf("this is not Tiled's XML or JSON")
	}
	return place.Errorf("%w", err)
}

func newXMLDecoder(data []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// The text has already been decoded, whatever its declaration says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return decoder
}

// valueOr returns the value of an optional attribute.
func valueOr[T any](value *T, fallback T) T { return *cmp.Or(value, &fallback) }
