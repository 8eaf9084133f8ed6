package grid

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on what a [Table] holds.
const (
	MaxClusterBytes = 128  // the longest standard emoji is 35
	MaxLinkBytes    = 8192 // browsers and servers stop near here
	maxLinks        = 1<<16 - 1
	maxIndex        = contentMask
)

// ImageID names an image in a [Table].
type ImageID uint32

// Refs resolves the clusters, links and images that cells refer to. A copy is a
// snapshot: it is safe to read while its Table grows.
type Refs struct {
	clusters []string
	links    []string
	images   []*Image
	table    *Table
}

// SameTable reports whether cells resolved by r and by other can be compared with ==.
func (r *Refs) SameTable(other *Refs) bool { return r.table == other.table }

// Text returns the text of c: empty for the second half of a wide glyph, and a
// space for an image cell.
func (r *Refs) Text(c Cell) string {
	if ch, ok := c.Rune(); ok {
		if ch < utf8.RuneSelf {
			return ascii[ch : ch+1]
		}
		return string(ch)
	}
	switch {
	case c.IsCluster():
		return r.clusters[c.lo&contentMask]
	case c.IsTail():
		return ""
	}
	return " "
}

var ascii = func() string {
	b := make([]byte, utf8.RuneSelf)
	for i := range b {
		b[i] = byte(i)
	}
	return string(b)
}()

// AppendText appends the text of cells to dst.
func (r *Refs) AppendText(dst []byte, cells ...Cell) []byte {
	for _, c := range cells {
		if ch, ok := c.Rune(); ok {
			dst = utf8.AppendRune(dst, ch)
		} else {
			dst = append(dst, r.Text(c)...)
		}
	}
	return dst
}

// URL returns the target of a link, or "" for none.
func (r *Refs) URL(id LinkID) string {
	if id == 0 {
		return ""
	}
	return r.links[id-1]
}

// Image returns the image with the given ID.
func (r *Refs) Image(id ImageID) *Image { return r.images[id] }

// HasImages reports whether any cell can be an image cell.
func (r *Refs) HasImages() bool { return len(r.images) > 0 }

// Branch returns a copy of r that can take images of its own, and so is the same table as no other.
func (r *Refs) Branch() Refs {
	return Refs{clusters: r.clusters, links: r.links, images: slices.Clip(r.images), table: new(Table)}
}

// AppendImage gives img an ID in the result of [Refs.Branch].
func (r *Refs) AppendImage(img *Image) ImageID {
	r.images = append(r.images, img)
	return ImageID(len(r.images) - 1)
}

// A Table gives out the IDs that cells hold. It only grows, so that snapshots can
// share it. Its owner replaces it when it is [Table.Crowded].
type Table struct {
	Refs
	clusterIDs map[string]uint32
	linkIDs    map[string]LinkID
	imageIDs   map[*Image]ImageID
	bytes      int // roughly what the entries keep alive
	liveBytes  int // bytes, as of MarkLive
	liveLinks  int
}

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{clusterIDs: map[string]uint32{}, linkIDs: map[string]LinkID{}, imageIDs: map[*Image]ImageID{}}
	t.table = t
	return t
}

// entryBytes is charged for each entry on top of its content.
const entryBytes = 64

// Crowded reports whether so much has been added since [Table.MarkLive] that the
// owner should move to a new table. Acting on it costs amortised constant time.
func (t *Table) Crowded() bool {
	return t.bytes > 2*t.liveBytes+16<<20 || len(t.links)-t.liveLinks > max((maxLinks-t.liveLinks)/2, 4096)
}

// MarkLive records that everything now in the table is in use.
func (t *Table) MarkLive() { t.liveBytes, t.liveLinks = t.bytes, len(t.links) }

// Glyph returns the cell for one printable grapheme cluster, or for the first
// half of it if it is wide. A cluster over MaxClusterBytes loses its last marks.
func (t *Table) Glyph(cluster string, wide bool, p Pen) Cell {
	if len(cluster) > MaxClusterBytes {
		cluster = strings.ToValidUTF8(cluster[:MaxClusterBytes], "")
	}
	r, size := utf8.DecodeRuneInString(cluster)
	c := p.Narrow(r)
	if size < len(cluster) {
		id, ok := t.clusterIDs[cluster]
		if !ok && len(t.clusters) <= maxIndex {
			// The key is a copy, so that a cell never pins the text it was cut from.
			key := strings.Clone(cluster)
			id, ok = uint32(len(t.clusters)), true
			t.clusters = append(t.clusters, strings.ToValidUTF8(key, string(utf8.RuneError)))
			t.clusterIDs[key] = id
			t.bytes += entryBytes + len(key)
		}
		if ok {
			c = Cell{p.lo | clusterBit | uint64(id), p.hi}
		}
	}
	if wide {
		c.lo |= wideBit
	}
	return c
}

// Link returns the ID of a hyperlink. Control characters are removed from url, so
// that it is safe to write to a terminal. The ID is zero, no link, if url is empty
// or over MaxLinkBytes, or if the table already holds 65,535 links.
func (t *Table) Link(url string) LinkID {
	if id, ok := t.linkIDs[url]; ok {
		return id
	}
	if url == "" || len(url) > MaxLinkBytes || len(t.links) == maxLinks {
		return 0
	}
	if clean := StripControls(url); clean != url {
		return t.Link(clean)
	}
	url = strings.Clone(url)
	t.links = append(t.links, url)
	t.linkIDs[url] = LinkID(len(t.links))
	t.bytes += entryBytes + len(url)
	return LinkID(len(t.links))
}

// AddImage returns the ID of img, which is the same for the same pointer.
func (t *Table) AddImage(img *Image) ImageID {
	id, ok := t.imageIDs[img]
	if !ok {
		id = ImageID(len(t.images))
		t.images = append(t.images, img)
		t.imageIDs[img] = id
		t.bytes += entryBytes + img.Memory()
	}
	return id
}

// Import returns the cell of t that looks as c does under from.
func (t *Table) Import(c Cell, from *Refs) Cell {
	if c.IsImage() {
		id, col, row := c.Tile()
		return t.AddImage(from.Image(id)).Tile(col, row)
	}
	p := c.Pen()
	if p.Link() != 0 {
		p = p.WithLink(t.Link(from.URL(p.Link())))
	}
	if c.IsCluster() {
		return t.Glyph(from.Text(c), c.IsWide(), p)
	}
	return c.WithPen(p)
}
