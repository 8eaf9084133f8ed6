package runtime

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// Images shows pictures by the given protocol, whatever the terminal says that it can do. With
// tui.ImagesAuto, the default, the variable FLIPBOOK_IMAGES can name one: blocks, sixel, kitty or
// kitty-direct. Run fails at once if it holds anything else but auto.
func Images(protocol tui.ImageProtocol) Option { return func(c *config) { c.images = protocol } }

// forcedImages returns the protocol that the app or the user has asked for, or tui.ImagesAuto.
func (c *config) forcedImages() (tui.ImageProtocol, error) {
	name := strings.TrimSpace(getenv(c.env, "FLIPBOOK_IMAGES"))
	if c.images > tui.ImagesKittyDirect {
		return 0, fmt.Errorf("flipbook: the Images option has an unknown %v", c.images)
	}
	if c.images != tui.ImagesAuto || name == "" {
		return c.images, nil
	}
	protocol, err := tui.ParseImageProtocol(name)
	if err != nil {
		return 0, fmt.Errorf("flipbook: FLIPBOOK_IMAGES: %w", err)
	}
	return protocol, nil
}

// askKittyGraphics is only for a terminal that should know it by its name: others print it.
const askKittyGraphics = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"

// A product is a terminal's name in lower case, and its version.
type product struct {
	name         string
	major, minor int
}

// parseProduct reads what a terminal calls itself, such as "kitty(0.41.1)" or "tmux 3.5a".
func parseProduct(text string) (p product) {
	name, version, _ := strings.Cut(strings.Replace(text, "(", " ", 1), " ")
	_, _ = fmt.Sscanf(version, "%d.%d", &p.major, &p.minor) // what is missing stays zero
	p.name = strings.ToLower(name)
	return p
}

// kittyProtocol returns how the product shows kitty graphics, or tui.ImagesAuto if it is not known to.
// Accepting a command does not tell: Konsole accepts placeholders, and draws them as boxes.
func (p product) kittyProtocol() tui.ImageProtocol {
	switch {
	case p.name == "ghostty", p.name == "kitty" && (p.major > 0 || p.minor >= 28):
		return tui.ImagesKitty
	case p.name == "kitty", p.name == "konsole":
		return tui.ImagesKittyDirect
	}
	return tui.ImagesAuto
}

// sixelWorks reports whether a product that claims Sixel is fit to show pictures with it. Konsole
// keeps old pictures and blanks the cells beside new ones, and zellij may show nothing.
func (p product) sixelWorks() bool { return p.name != "konsole" && p.name != "zellij" }

// graphics is what a probe has learned of the ways in which a terminal shows pictures.
type graphics struct {
	forced       tui.ImageProtocol
	seed         int // of image IDs
	product      product
	konsoleInEnv bool
	claimsSixel  bool
	knowsCell    bool // the terminal has told the size of a cell

	kittyAsked, kittyAnswered, kittyOK bool

	inTmux bool
	tmux   tmuxWatch
}

func newGraphics(c *config, forced tui.ImageProtocol) graphics {
	g := graphics{forced: forced, seed: rand.IntN(1 << 20), konsoleInEnv: getenv(c.env, "KONSOLE_VERSION") != ""}
	g.tmux.ask = c.askTmux
	g.inTmux = getenv(c.env, "TMUX") != "" || strings.HasPrefix(getenv(c.env, "TERM"), "tmux")
	if c.inReachOfTmux() {
		g.tmux.ask = askTmux
	}
	return g
}

// endRound takes the answer that ends each round of questions.
func (g *graphics) endRound(claimsSixel bool) {
	g.claimsSixel, g.kittyAnswered = claimsSixel, g.kittyAsked
	if g.product.name == "" && claimsSixel && g.konsoleInEnv { // an old one gives no name
		g.product.name = "konsole"
	}
	if g.product.name != "" || claimsSixel { // a terminal that is started from tmux inherits its variables
		g.inTmux = g.product.name == "tmux"
	}
	g.tmux.due = g.inTmux && g.tmux.ask != nil
}

// hasQuestion reports whether the next round should ask for kitty graphics.
func (g *graphics) hasQuestion() bool {
	return !g.kittyAsked && g.forced == tui.ImagesAuto && g.product.kittyProtocol() != tui.ImagesAuto
}

// undecided reports whether an answer that the choice depends on is still to come.
func (g *graphics) undecided() bool {
	return g.hasQuestion() || g.kittyAsked && !g.kittyAnswered || g.tmux.awaitsFirstReport()
}

// hasSixel reports whether the terminal has Sixel. tmux claims it whatever its own terminal has.
func (g *graphics) hasSixel() bool { return g.claimsSixel && (!g.inTmux || g.tmux.report.sixel) }

// protocol returns the way to show pictures. In doubt that is half blocks.
func (g *graphics) protocol() tui.ImageProtocol {
	switch {
	case g.inTmux && g.forced == tui.ImagesKittyDirect: // it would land wherever tmux has left the cursor
		return tui.ImagesKitty
	case g.forced != tui.ImagesAuto:
		return g.forced
	case g.kittyOK:
		return g.product.kittyProtocol()
	case g.inTmux && g.tmux.report.placeholders:
		return tui.ImagesKitty
	case g.hasSixel() && g.knowsCell && g.product.sixelWorks():
		return tui.ImagesSixel
	}
	return tui.ImagesBlocks
}

// choose brings the capabilities up to date with what is known of graphics.
func (p *probe) choose() { p.caps.Sixel, p.caps.Images = p.graphics.hasSixel(), p.graphics.protocol() }
