package runtime

import (
	"image"
	"strings"
	"time"

	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/internal/input"
	"github.com/flipbook/flipbook/internal/render"
	"github.com/flipbook/flipbook/tui"
)

// A terminal answers in order and skips what it does not know, but every one knows
// askAttributes. That ends each round of questions, and so says when the round is over.
const (
	askBackground = "\x1b]11;?\x1b\\"
	askKeyboard   = "\x1b[?u"
	askVersion    = "\x1b[>q"
	askCellSize   = "\x1b[16t"
	askAttributes = "\x1b[c"
	// Only for a terminal with Sixel, since some others take these for a scroll.
	askSixelLimits = "\x1b[?1;1;0S\x1b[?2;1;0S" // xterm ignores them without the third parameter
)

// How long after a question its answer may still come. Nothing waits for one, except that the
// terminal is not given to a shell or a child while an answer is on its way.
const (
	localPatience = 500 * time.Millisecond // for a terminal that may never answer
	longPatience  = 2 * time.Second        // for one that is remote, or has answered before
)

// maxCellPixels is beyond any font, and keeps a wrong answer from sizing images.
const maxCellPixels = 512

// A probe learns what a terminal can do, from its environment, its size and its answers.
type probe struct {
	caps, published tui.Capabilities
	dialect         render.Dialect
	plainErase      bool
	xtermBehind     render.Multiplexer
	underlines      bool // may have styles and colours
	graphics        graphics
	reflow          render.Reflow
	registers       int
	sixelLimit      image.Point
	ttyHasPixels    bool // so the cell size need not be asked for

	due        bool // a round should be asked
	rounds     int  // that are unanswered
	askedAt    time.Time
	askedSixel bool
	midRound   bool // some answers have come, and the last has not
	answers    bool // the terminal has ended a round
	remote     bool
	garbled    bool // answers would arrive as typing, so nothing is asked
}

func newProbe(env []string, controlling bool) probe {
	term := getenv(env, "TERM")
	return probe{
		caps:        tui.Capabilities{Colors: colorDepth(env, controlling), Background: background(env), CellWidth: grid.CellWidth, CellHeight: grid.CellHeight},
		dialect:     dialect(env),
		underlines:  hasStyledUnderlines(env),
		plainErase:  (strings.HasPrefix(term, "screen") || dialect(env) == render.GNUScreen) && !strings.Contains(term, "bce"),
		remote:      getenv(env, "SSH_CONNECTION") != "",
		reflow:      reflowOf(env),
		garbled:     controlling && deviceGarblesAnswers(),
		xtermBehind: xtermBehind(env),
		due:         true,
	}
}

func (p *probe) terminal() render.Terminal {
	return render.Terminal{
		Colors: p.caps.Colors, Dialect: p.dialect, KittyKeyboard: p.caps.KittyKeyboard,
		PlainErase: p.plainErase, PlainUnderlines: !p.underlines || p.dialect != render.Xterm,
		Images: p.published.Images, Tmux: p.graphics.inTmux, ReducesColors: p.graphics.tmux.report.reducesColors,
		ImageSeed: p.graphics.seed, Background: p.caps.Background,
		ColorRegisters: p.registers, SixelLimit: p.sixelLimit, Reflow: p.reflow, XtermBehind: p.xtermBehind,
		Answers: p.answers, Unfamiliar: p.answers && p.reflow == 0 && !p.cutsLines(),
	}
}

// named takes the terminal's own name, which unlike the environment also comes through SSH.
func (p *probe) named(version string) {
	p.underlines, p.graphics.product = stylesUnderlines(version), parseProduct(version)
	p.reflow = reflowNamed(version)
	if strings.HasPrefix(version, "tmux") { // whose TERM is often screen
		p.dialect = render.Xterm
	}
}

// recognize knows a VTE that has given no name, as through SSH, by its attributes.
func (p *probe) recognize(attrs input.DeviceAttributes) {
	if attrs.VTE && p.reflow == 0 && p.graphics.product.name == "" {
		p.reflow = reflowNamed("vte")
	}
}

// news returns the capabilities, if the app has yet to hear of them. It waits for the end of
// the questions, so that no image is drawn before its limits are known.
func (p *probe) news() (caps tui.Capabilities, changed bool) {
	if p.caps == p.published || p.midRound || p.graphics.undecided() || p.caps.Sixel && !p.published.Sixel && (p.due || p.rounds > 0) {
		return caps, false
	}
	p.published = p.caps
	return p.caps, true
}

func (p *probe) measured(ws WindowSize) {
	p.ttyHasPixels = ws.Width > 0 && ws.Height > 0 && p.setCellSize(ws.PixelWidth/ws.Width, ws.PixelHeight/ws.Height)
}

func (p *probe) setCellSize(width, height int) bool {
	ok := min(width, height) > 0 && max(width, height) <= maxCellPixels
	if ok {
		p.caps.CellWidth, p.caps.CellHeight, p.graphics.knowsCell = width, height, true
	}
	return ok
}

// resized asks again for what changes with the font or the window.
func (p *probe) resized() {
	p.due = p.due || !p.ttyHasPixels || p.graphics.claimsSixel || p.graphics.inTmux
}

// askIfDue asks a round of questions, one round at a time: a terminal that does not answer
// the first is asked nothing more. It must follow a frame.
func (s *session) askIfDue() {
	p := &s.probe
	if p.garbled || !p.due && !s.out.renderer.AwaitsAnswer() || p.rounds > 0 || s.out.dirty {
		return
	}
	questions := askBackground + askKeyboard + askVersion
	if !p.ttyHasPixels {
		questions += askCellSize
	}
	if p.graphics.claimsSixel {
		questions += askSixelLimits
	}
	if p.graphics.hasQuestion() {
		questions += askKittyGraphics
		p.graphics.kittyAsked = true
	}
	if p.dialect == render.LinuxConsole {
		questions = "" // it answers none, and older kernels print some
	}
	p.due, p.askedSixel = false, p.graphics.claimsSixel
	s.ask(questions)
}

func (s *session) ask(questions string) {
	s.out.extend(func(dst []byte) []byte { return append(append(dst, questions...), askAttributes...) })
	s.probe.rounds++
	s.probe.askedAt = time.Now()
}

func (s *session) takeReply(reply input.Reply) {
	switch p := &s.probe; r := reply.(type) {
	case input.CursorPosition:
		if s.out.renderer.CursorReported(r.Col, r.Row) {
			// During resizes, the frame that prepares for the next has to come before it.
			s.out.dirty, s.out.urgent = true, s.out.urgent || s.out.resizing()
		}
	case input.Background:
		p.caps.Background, p.midRound = r.Color, p.rounds > 0 // GNU screen passes this answer on after its own
	case input.Version:
		p.named(r.Text)
		s.in.decoder.Keyboard = keyboardOf(s.env, &p.graphics)
	case input.KittyFlags:
		p.caps.KittyKeyboard, p.midRound = true, p.rounds > 0
	case input.CellSize:
		if !p.ttyHasPixels {
			p.setCellSize(r.Width, r.Height)
		}
	case input.ColorRegisters:
		p.registers = r.Count
	case input.SixelLimit:
		p.sixelLimit = image.Pt(r.Width, r.Height)
	case input.KittyGraphics:
		p.graphics.kittyOK = r.OK && p.graphics.kittyAsked
	case input.DeviceAttributes:
		p.rounds, p.answers, p.midRound = max(p.rounds-1, 0), true, false
		p.recognize(r)
		p.graphics.endRound(r.Sixel)
		p.choose()
		p.due = p.due || r.Sixel && !p.askedSixel || p.graphics.hasQuestion()
		s.out.dirty = s.out.renderer.Answered() || s.out.dirty
	}
	if s.out.renderer.SetTerminal(s.probe.terminal()) {
		s.out.dirty, s.out.urgent = true, true
	}
}

// awaitReplies reads until the terminal owes no answer, or is not going to give one. What
// the user types meanwhile is kept for the app.
func (s *session) awaitReplies() {
	p := &s.probe
	for !s.in.broken && !s.out.broken && (p.rounds > 0 || s.out.renderer.Unanswered() > 0) {
		deadline := p.askedAt.Add(localPatience)
		if p.answers || p.remote {
			deadline = p.askedAt.Add(longPatience)
		}
		if !time.Now().Before(deadline) {
			p.answers = false
			return
		}
		if !s.read() && !s.in.broken && s.port.wait(deadline, true, false) != nil {
			return
		}
	}
}
