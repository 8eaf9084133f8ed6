package code

import (
	"cmp"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A palette is the styles that a theme gives code.
type palette struct {
	classes [classes]tui.Style
	muted   tui.Style
	// By the kind of a line of a diff: its whole row, its sign and numbers, and its changed words.
	row, sign, changed [lineKinds]tui.Style
}

func paletteOf(c tui.Canvas) *palette {
	theme, caps := c.Theme(), c.Space().Capabilities()
	p := &palette{muted: theme.Muted, classes: [classes]tui.Style{
		comment: tui.Style{Italic: true}.Over(theme.Muted), heading: {Bold: true},
		keyword: theme.Series[3], literal: theme.Series[1], number: theme.Series[2], function: theme.Series[0], typeName: theme.Series[4],
		inserted: theme.Success, deleted: theme.Error,
	}}
	p.row[fileHeader], p.row[hunkHeader] = tui.Style{Bold: true}.Over(theme.Surface), theme.Accent
	p.row[fileDetail] = theme.Muted
	ground := cmp.Or(theme.Base.Bg, caps.Background)
	for kind, style := range map[lineKind]tui.Style{added: theme.Success, removed: theme.Error} {
		p.sign[kind] = style
		if caps.Colors == tui.TrueColor && ground != cell.Default && style.Fg != cell.Default {
			p.row[kind].Bg, p.changed[kind].Bg = ground.Blend(style.Fg, 0.12), ground.Blend(style.Fg, 0.32)
		} else { // a faint tint would be lost, so the colour goes to the text
			p.row[kind], p.changed[kind].Reverse = style, true
		}
	}
	return p
}

// appendSpans appends the nodes of one line. Where its spans end short of it, the rest is plain.
func (p *palette) appendSpans(nodes []tui.TextNode, line string, spans []span, kind lineKind) []tui.TextNode {
	start, colored := 0, p.row[kind].Fg == cell.Default
	for _, s := range spans {
		var style tui.Style
		if colored {
			style = p.classes[s.class]
		}
		if s.changed {
			style = p.changed[kind].Over(style)
		}
		nodes, start = append(nodes, tui.Text(line[start:s.end]).Style(style)), s.end
	}
	return append(nodes, tui.Text(line[start:]))
}
