package markdown

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// A draft is the start of a long paragraph or table that is still being written. It cannot be settled,
// since later text may change what it means, as an underline does. But that is rare, so it shows as it
// was parsed, and the stream goes on from a made-up opening. Once the block has ended, the draft is
// dropped and its text is parsed as a whole.
type draft struct {
	before  *draft
	excerpt         // the text since the draft before
	blocks  []*part // of all the drafts; the last goes on in the tail
	opening int     // how many bytes at the start of the tail are made up
}

// A draft takes draftBytes or more. It stays draftLag bytes behind the end of a paragraph, and waits
// longestOpen bytes for a delimiter to be closed.
const (
	draftBytes  = 256
	draftLag    = 64
	longestOpen = 1 << 10
)

// The made-up openings: the start of a paragraph, and a column of each of a table's first two rows.
const (
	madeUpWord      = "x"
	madeUpHeader    = "|x"
	madeUpDelimiter = "|-"
)

// A joiner is content that can be drafted.
type joiner interface {
	// join returns the content followed by what comes after the made-up opening of next, or nil if
	// that is of another kind.
	join(next content) content
}

// joined returns the draft's blocks followed by those of the tail, or nil if the tail is not its sequel.
func (d *draft) joined(tail []*part) []*part {
	if d == nil || len(tail) == 0 {
		return tail
	}
	last := len(d.blocks) - 1
	start, next := d.blocks[last], tail[0]
	whole := *start.block
	open, ok := whole.content.(joiner)
	if !ok {
		return nil
	}
	if whole.content = open.join(next.block.content); whole.content == nil {
		return nil
	}
	return slices.Concat(d.blocks[:last], []*part{{block: &whole, hasImages: start.hasImages || next.hasImages}}, tail[1:])
}

// extended returns the draft with one more excerpt, or nil if that is not its sequel.
func (d *draft) extended(e excerpt, blocks []*part, opening int) *draft {
	if blocks = d.joined(blocks); len(blocks) == 0 {
		return nil
	}
	last := blocks[len(blocks)-1].block
	if text, ok := last.content.(*prose); ok {
		last.content = newFlow(nil, text.spans, text.hasImages)
	}
	return &draft{d, e, blocks, opening}
}

func (d *draft) madeUp() int {
	if d == nil {
		return 0
	}
	return d.opening
}

// whole returns the excerpt that the tail would be if nothing had been drafted.
func (d *draft) whole(tail excerpt) excerpt {
	var texts []string
	for ; d != nil; d = d.before {
		texts, tail = append(texts, tail.text[d.opening:]), d.excerpt
	}
	texts = append(texts, tail.text)
	slices.Reverse(texts)
	tail.text = strings.Join(texts, "")
	return tail
}

// draftCut returns the last place at which a draft can end. The text of its rest is the made-up opening.
func (b *builder) draftCut() cut {
	for _, node := range slices.Backward(b.draftable) {
		table, isTable := node.(*extast.Table)
		var at int
		if isTable {
			at = b.lastRow(table)
		} else {
			at = b.lastBreak(node)
		}
		if at < len(b.lead)+draftBytes {
			continue
		}
		rest, prefix := b.leadTo(start{at, node.Parent()})
		rest.follows, rest.text = true, prefix+madeUpWord
		if isTable {
			row := func(cell string) string { return prefix + strings.Repeat(cell, len(table.Alignments)) + "|\n" }
			rest.text = row(madeUpHeader) + row(madeUpDelimiter)
		}
		return cut{at: at - len(b.lead), rest: rest}
	}
	return cut{}
}

// lastRow returns where the line of a table's last row starts, or 0 if it has only a header.
func (b *builder) lastRow(table *extast.Table) int {
	if table.ChildCount() < 2 {
		return 0
	}
	return b.lineStart(table.LastChild().Pos())
}

// lastBreak returns the last end of a word in a paragraph that is outside all markup, or 0. Where there
// are no spaces, as in Chinese, any letter or bracket will do.
func (b *builder) lastBreak(paragraph ast.Node) int {
	var word, letter int
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		text, ok := node.(*ast.Text)
		if !ok {
			continue
		}
		from, to := text.Segment.Start, min(text.Segment.Stop, len(b.source)-draftLag)
		if from > to {
			break
		}
		if at, _, meaning := unclosed(b.source, from, to); meaning != 0 && len(b.source)-at < longestOpen {
			break
		}
		if at := bytes.LastIndexAny(b.source[from:to+1], " \n"); at >= 0 && b.source[from+at-1] > ' ' && b.source[from+at-1] != '\\' {
			word = from + at
		}
		first := 1
		if before, ok := node.PreviousSibling().(*ast.Text); ok && before.Segment.Stop == from {
			first = 0 // a bracket that opens nothing is a text of its own
		}
		if at := bytes.LastIndexFunc(b.source[from:to], isLetterOrBracket); at >= first && b.source[from+at-1] > ' ' && b.source[from+at-1] != '\\' {
			letter = from + at
		}
	}
	if letter > word+draftBytes {
		return letter
	}
	return word
}

func isLetterOrBracket(char rune) bool {
	return unicode.IsLetter(char) || strings.ContainsRune("[]<>", char)
}
