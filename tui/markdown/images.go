package markdown

import (
	"image"
	"net/url"
	"path"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// maxPixels is how many LoadImages holds before it asks for no more.
const maxPixels = 120e6

// LoadImages returns the document with the pictures that are files in the same tree, for a task to call.
// folder is the document's, from the root of that tree. load is called once for each file that it names, with a
// clean path from that root, as in io/fs, which never leads out of it. Where it returns nil, for an address on
// another site, and after 120 megapixels in all, the description shows.
func (d Document) LoadImages(folder string, load func(name string) image.Image) tui.Node {
	byAddress, byName, pixels := map[string]image.Image{}, map[string]image.Image{}, int64(0)
	d.root.eachImage(func(address string) {
		link, err := url.Parse(address)
		if err != nil || link.Scheme != "" || link.Host != "" || link.Path == "" {
			return
		}
		name := path.Join("/", folder, link.Path)[1:]
		if strings.HasPrefix(link.Path, "/") {
			name = path.Clean(link.Path)[1:]
		}
		if _, asked := byName[name]; !asked && name != "" && pixels < maxPixels {
			picture := load(name)
			if picture != nil {
				pixels += int64(picture.Bounds().Dx()) * int64(picture.Bounds().Dy())
			}
			byName[name] = picture
		}
		byAddress[address] = byName[name]
	})
	return d.Images(func(address string) image.Image { return byAddress[address] })
}

func (p *part) eachImage(visit func(address string)) {
	if p == nil || !p.hasImages {
		return
	}
	for _, child := range p.children {
		child.eachImage(visit)
	}
	if p.block == nil {
		return
	}
	var rows [][]*prose
	switch content := p.block.content.(type) {
	case *prose:
		rows = [][]*prose{{content}}
	case *flow:
		rows = [][]*prose{{content.whole()}}
	case heading:
		rows = [][]*prose{{content.text}}
	case *table:
		for ; content != nil; content = content.before {
			rows = append(rows, content.rows...)
		}
	}
	for _, row := range rows {
		for _, text := range row {
			for _, s := range text.spans {
				if s.image != "" {
					visit(s.image)
				}
			}
		}
	}
}
