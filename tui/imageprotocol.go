package tui

import (
	"fmt"
	"slices"
	"strings"
)

// An ImageProtocol is a way to show pictures on a terminal. A Frame is the same for each, its last row aside:
// the picture owns its cells, and the protocol decides only what is written.
type ImageProtocol uint8

// The image protocols.
const (
	// ImagesAuto is no choice. In [Capabilities] it leaves the matter to the Sixel field: without Sixel,
	// a picture is text in the Frame too, made of half blocks.
	ImagesAuto        ImageProtocol = iota
	ImagesBlocks                    // half blocks, two pixels a cell, which any terminal shows
	ImagesSixel                     // Sixel
	ImagesKitty                     // kitty graphics with Unicode placeholders
	ImagesKittyDirect               // kitty graphics placed at the cursor
)

var imageProtocolNames = []string{"auto", "blocks", "sixel", "kitty", "kitty-direct"}

// String returns "auto", "blocks", "sixel", "kitty" or "kitty-direct".
func (p ImageProtocol) String() string {
	if int(p) >= len(imageProtocolNames) {
		return fmt.Sprintf("ImageProtocol(%d)", p)
	}
	return imageProtocolNames[p]
}

// ParseImageProtocol reads what [ImageProtocol.String] writes, in any letter case.
func ParseImageProtocol(name string) (ImageProtocol, error) {
	i := slices.Index(imageProtocolNames, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return ImagesAuto, fmt.Errorf("unknown image protocol %q: want one of %s", name, strings.Join(imageProtocolNames, ", "))
	}
	return ImageProtocol(i), nil
}

// picturesAreText reports whether a picture is drawn as half blocks, rather than owning its cells.
func (c Capabilities) picturesAreText() bool { return c.Images == ImagesAuto && !c.Sixel }
