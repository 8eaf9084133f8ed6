package runtime

import (
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/render"
)

// reflowers begin the names of the terminals that rewrap their lines, as TERM, TERM_PROGRAM or the
// terminal itself gives them. No question tells this, and a wrong guess would erase the user's lines.
// The plain Rewraps is the least that one does, and is for those that have not been measured.
var reflowers = map[string]render.Reflow{
	"tmux":             render.LikeTmux | render.LosesCursor,
	"flipbook(reflow)": render.LikeTmux,
	"alacritty":        render.Rewraps | render.KeepsCell | render.CountsBlanks | render.PushesUp,
	"kitty":            render.Rewraps | render.KeepsCell | render.CountsBlanks | render.CursorLags | render.Unscrolls,
	"rxvt-unicode":     render.Rewraps | render.CountsBlanks | render.PushesUp | render.OnceScrolled,
	"screen":           render.Rewraps | render.KeepsCell | render.PushesUp | render.KeepsWraps | render.Forgets,
	"zellij":           render.Rewraps | render.PushesUp | render.KeepsWraps | render.FoldsSlack,
	"vte":              render.LikeTmux,
	"konsole":          render.Rewraps,
	"apple_terminal":   render.Rewraps,
	"foot":             render.Rewraps,
	"ghostty":          render.Rewraps,
	"iterm":            render.Rewraps,
	"vscode":           render.Rewraps,
	"wezterm":          render.Rewraps,
	"xterm.js":         render.Rewraps,
}

func reflowNamed(name string) render.Reflow {
	name = strings.TrimPrefix(strings.ToLower(name), "xterm-")
	for prefix, reflow := range reflowers {
		if strings.HasPrefix(name, prefix) {
			return reflow
		}
	}
	return 0
}

// cutsLines reports whether the terminal is known not to rewrap.
func (p *probe) cutsLines() bool {
	name := p.graphics.product.name
	return name == "xterm" || name == "flipbook" || p.dialect == render.LinuxConsole
}

// reflowOf judges by the environment, for a terminal that has not given its name.
func reflowOf(env []string) render.Reflow {
	term := getenv(env, "TERM")
	konsole, _ := strconv.Atoi(getenv(env, "KONSOLE_VERSION"))
	switch {
	case dialect(env) == render.GNUScreen:
		return reflowNamed("screen")
	case strings.HasPrefix(term, "screen"):
		return reflowNamed("tmux")
	case reflowNamed(term) != 0:
		return reflowNamed(term)
	case !strings.HasPrefix(term, "xterm"), getenv(env, "XTERM_VERSION") != "":
		return 0 // the other variables are left from a terminal that started this one
	case getenv(env, "VTE_VERSION") != "":
		return reflowNamed("vte")
	case konsole >= 210400:
		return reflowNamed("konsole")
	case getenv(env, "WT_SESSION") != "":
		return render.Rewraps
	}
	return reflowNamed(getenv(env, "TERM_PROGRAM"))
}
