package tui

import (
	"fmt"
	"slices"
	"strings"
)

// An ImageProtocol is a way to show pictures on a terminal. A Frame is the same for each, its last row aside:
// the picture owns its cells, and the protocol decides only what is written.
//
//   - With kitty graphics the pixels are sent once. Direct placements are cropped to go around whatever
//     is drawn over them. An image is freed in the terminal when it leaves the app's cache, when the
//     screen is resized or handed to another program, and on exit, except in the last frame of an
//     inline app.
//   - A Sixel larger than the terminal accepts is sent in pieces, and one for fewer than 64 colour
//     registers is dithered.
//   - Half blocks at 256 colours take an entry that keeps the hue, since the nearest is often a grey.
//
// Only a terminal whose name says that it has kitty graphics is asked for them, since others print the
// question. tmux answers for itself, so there the runtime runs its display-message, list-clients and
// show-messages in the background, and uses placeholders even if direct placements are asked for, which
// would land in the wrong place. A terminal that attaches later, or that showed another window while a
// picture was sent, gets the picture at the next key, click, focus report or resize.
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
