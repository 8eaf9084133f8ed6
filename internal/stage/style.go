package stage

import (
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

// Pack returns all of a style but its link, which needs a table.
func Pack(s *cell.Style) grid.Pen {
	pen := grid.Pen{}.WithFg(grid.Color(s.Fg)).WithBg(grid.Color(s.Bg))
	if !s.Bold && !s.Dim && !s.Italic && !s.Reverse && !s.Strike && !s.Blink && !s.Hidden && s.Underline == 0 && s.UnderlineColor == 0 {
		return pen // most styles are only colours
	}
	attrs := flag(s.Bold)*grid.Bold | flag(s.Dim)*grid.Dim | flag(s.Italic)*grid.Italic | flag(s.Reverse)*grid.Reverse |
		flag(s.Strike)*grid.Strike | flag(s.Blink)*grid.Blink | flag(s.Hidden)*grid.Hidden
	return pen.WithUnderlineColor(grid.Color(s.UnderlineColor)).
		WithUnderline(grid.Underline(min(s.Underline, cell.UnderlineDashed))).WithAttrs(attrs)
}

func flag(on bool) grid.Attrs {
	if on {
		return 1
	}
	return 0
}
