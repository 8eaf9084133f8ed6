package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/code"
)

// A builder turns the parser's tree into a flat run of blocks, each with the margins of its containers,
// so that a long list or quote can be settled and drawn a piece at a time.
type builder struct {
	*reading
	excerpt
	growing bool

	blocks     []*part
	positions  []int // in the source, of each block
	codeStarts []start
	draftable  []ast.Node

	margins   []margin
	continued int  // how many of the margins have a block beside them already
	gap       bool // before the next block
	items     map[ast.Node]margin
}

// position returns a byte on the first line of a block.
func (b *builder) position(node ast.Node) int {
	switch node.Kind() {
	case ast.KindParagraph, ast.KindTextBlock, ast.KindHeading, ast.KindLinkReferenceDefinition:
		if node.Lines().Len() > 0 {
			return node.Lines().At(0).Start
		}
	case extast.KindTable:
		return node.Pos()
	}
	return b.lines[node]
}

func (b *builder) add(at int, content content, hasImages bool) {
	if at >= len(b.lead) {
		gap := b.gap && (b.follows || len(b.blocks) > 0)
		b.blocks = append(b.blocks, &part{block: &block{slices.Clone(b.margins), b.continued, gap, content}, hasImages: hasImages})
		b.positions = append(b.positions, at)
	}
	b.continued, b.gap = len(b.margins), false
}

func (b *builder) children(parent ast.Node) {
	// In a list the writer's blank lines decide, each for itself, so that a late one moves nothing above it.
	inList := parent.Kind() == ast.KindList || parent.Kind() == ast.KindListItem
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node.PreviousSibling() != nil || parent.Kind() == ast.KindDocument {
			b.gap = !inList || isBlank(b.lineBefore(b.position(node)))
		}
		b.block(node)
	}
}

func (b *builder) block(node ast.Node) {
	at := b.position(node)
	switch node := node.(type) {
	case *ast.List:
		b.children(node)
	case *ast.ListItem:
		b.container(node, b.itemMargin(node))
	case *ast.Blockquote:
		b.container(node, margin{kind: quote})
	case *ast.Paragraph, *ast.TextBlock:
		text := b.prose(node, 0)
		b.add(at, text, text.hasImages)
		b.draftable = append(b.draftable, node)
	case *ast.Heading:
		text := b.prose(node, headingMarks[node.Level-1])
		b.add(at, heading{text, node.Level}, text.hasImages)
	case *ast.ThematicBreak:
		b.add(at, rule{}, false)
	case *ast.HTMLBlock:
		if node.HasClosure() {
			node.Lines().Append(node.ClosureLine)
		}
		b.verbatim(node, func(html string, _ bool) content {
			return newProse([]span{{text: strings.TrimSuffix(html, "\n"), marks: muted}})
		})
	case *ast.CodeBlock:
		b.verbatim(node, func(source string, _ bool) content { return listing{code.Block{Source: source}} })
	case *ast.FencedCodeBlock:
		language, _, _ := strings.Cut(unescape(node.Language(b.source)), ",")
		b.verbatim(node, func(source string, growing bool) content {
			return listing{code.Block{Source: source, Language: language, Growing: growing}}
		})
	case *extast.Table:
		table := b.table(node)
		b.add(at, table, table.hasImages)
		b.draftable = append(b.draftable, node)
	case *ast.LinkReferenceDefinition:
		if b.continued < len(b.margins) && !b.continuesParagraph(node) {
			b.add(at, newProse(nil), false)
		}
	}
}

// continuesParagraph reports whether a definition is followed by more of the paragraph that it starts.
func (b *builder) continuesParagraph(node ast.Node) bool {
	next := node.NextSibling()
	if next == nil {
		return false
	}
	line := b.lineStart(b.position(next))
	_, starts := slices.BinarySearchFunc(b.starts, line, func(s start, at int) int { return s.at - at })
	return !starts
}

func (b *builder) container(node ast.Node, m margin) {
	b.margins = append(b.margins, m)
	if b.children(node); !node.HasChildren() {
		b.add(b.position(node), newProse(nil), false)
	}
	b.margins = b.margins[:len(b.margins)-1]
	b.continued = len(b.margins)
}

func (b *builder) itemMargin(item *ast.ListItem) margin {
	if count := len(b.items); count < len(b.leadItems) {
		b.items[item] = b.leadItems[count]
		return b.items[item]
	}
	list := item.Parent().(*ast.List)
	m := margin{kind: bullet}
	if list.IsOrdered() {
		m = margin{kind: numbered, number: list.Start, delimiter: list.Marker}
		if before := item.PreviousSibling(); before != nil {
			m.number = b.items[before].number + 1
		}
	}
	if first := item.FirstChild(); first != nil {
		if box, ok := first.FirstChild().(*extast.TaskCheckBox); ok {
			m.task, m.done = true, box.IsChecked
		}
	}
	b.items[item] = m
	return m
}

// Long code or HTML goes on in another block, where highlighting starts afresh. That is between declarations
// from minListing bytes, between those of a class from twice that, and anywhere from maxListing.
const (
	minListing = 1 << 10
	maxListing = 8 << 10
)

func endsListing(source, next []byte) bool {
	if len(source) > 2*minListing {
		next = bytes.TrimPrefix(bytes.TrimPrefix(next, []byte("  ")), []byte("  "))
	}
	declares := bytes.HasSuffix(source, []byte("\n\n")) && len(next) > 0 && next[0] > ' '
	return len(source) > maxListing && !util.IsBlank(next) || len(source) > minListing && declares
}

// verbatim adds a block whose lines are not markup. piece is told whether more may be added to the last.
func (b *builder) verbatim(node ast.Node, piece func(source string, growing bool) content) {
	at, lines := b.position(node), node.Lines()
	if at < len(b.lead) {
		at, b.gap, b.continued = len(b.lead), false, len(b.margins)
	}
	var (
		source []byte
		end    int
	)
	for _, line := range lines.Sliced(0, lines.Len()) {
		if end = line.Stop; end <= len(b.lead) {
			continue
		}
		text := line.Value(b.source)
		if endsListing(source, text) {
			b.add(at, piece(string(source), false), false)
			at, source = b.lineStart(line.Start), source[:0]
			b.codeStarts = append(b.codeStarts, start{at, node})
		}
		source = append(source, text...)
	}
	if end > b.whole {
		source = bytes.TrimSuffix(source, []byte("\n")) // the parser has ended the line
	}
	b.add(at, piece(string(source), b.growing && end >= b.whole), false)
}

var alignments = map[extast.Alignment]tui.Align{extast.AlignCenter: tui.AlignCenter, extast.AlignRight: tui.AlignEnd}

func (b *builder) table(node *extast.Table) *table {
	t := new(table)
	for _, alignment := range node.Alignments {
		t.columns = append(t.columns, column{align: alignments[alignment]})
	}
	for row, style := node.FirstChild(), bold; row != nil; row, style = row.NextSibling(), 0 {
		cells := make([]*prose, 0, len(t.columns))
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, b.prose(cell, style))
		}
		t.addRow(cells)
	}
	t.header = t.rows[0]
	return t
}
