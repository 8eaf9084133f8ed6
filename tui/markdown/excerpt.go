package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// An excerpt is lines of a document that can be parsed without those before them.
type excerpt struct {
	// lead is made-up lines that open the quotes, the list items and the code that the text starts in.
	lead      string
	leadItems []margin
	text      string
	follows   bool // there are blocks before it
}

// parsed is the blocks of an excerpt, and what else was learned of it.
type parsed struct {
	blocks      []*part
	definitions definitions // that are new
	undefined   []string
	cut         cut
	draftCut    cut
}

// A cut is a line of an excerpt that starts another. What is before it is finished.
type cut struct {
	at, blocks int     // how many bytes of the text and how many blocks are before it; no bytes is no cut
	rest       excerpt // without its text
}

// parse reads an excerpt. One that is growing is given a cut, as late as can be.
func parse(e excerpt, known definitions, growing bool) parsed {
	source := []byte(e.lead + e.text)
	r := &reading{
		Context: parser.NewContext(), source: source, whole: len(source), known: known, added: definitions{},
		lastLine: -1, lastDelimiter: -1, lines: map[ast.Node]int{}, openers: map[ast.Node]string{},
	}
	if growing {
		r.whole = r.lineStart(len(source))
	}
	root := gfm.Parse(text.NewReader(source), parser.WithContext(r))
	b := builder{reading: r, excerpt: e, growing: growing, items: map[ast.Node]margin{}}
	b.children(root)
	slices.Sort(r.undefined)
	result := parsed{blocks: b.blocks, definitions: r.added, undefined: slices.Compact(r.undefined)}
	if growing {
		result.cut, result.draftCut = b.lastCut(), b.draftCut()
	}
	return result
}

func (b *builder) lastCut() cut {
	// The last whole line may yet be held back, which the one before it decides.
	limit := b.lineStart(max(b.whole-1, 0))
	var last start
	for _, s := range slices.Concat(b.starts, b.codeStarts) {
		if s.at > max(last.at, len(b.lead)) && s.at < limit {
			last = s
		}
	}
	if last.at == 0 {
		return cut{}
	}
	blocks, _ := slices.BinarySearch(b.positions, last.at)
	rest, _ := b.leadTo(last)
	rest.follows = b.follows || blocks > 0
	return cut{last.at - len(b.lead), blocks, rest}
}

// leadTo returns an excerpt without text, whose lead leaves the parser as it was before a line, and
// what a line starts with to stay in the same containers.
func (b *builder) leadTo(line start) (e excerpt, prefix string) {
	inner := line.parent
	if inner.Kind() == ast.KindList { // the line ends an item
		for inner = inner.FirstChild(); b.position(inner.NextSibling()) < line.at; {
			inner = inner.NextSibling()
		}
	}
	var around []ast.Node
	for ; inner != nil; inner = inner.Parent() {
		around = append(around, inner)
	}
	// Each container gets a line of its own with an empty heading, which no later line can continue.
	for _, node := range slices.Backward(around) {
		switch node := node.(type) {
		case *ast.Blockquote:
			prefix += "> "
			e.lead += prefix + "#\n"
		case *ast.ListItem:
			e.lead += prefix + itemOpener(node) + "#\n"
			prefix += strings.Repeat(" ", node.Offset)
			e.leadItems = append(e.leadItems, b.items[node])
		case *ast.FencedCodeBlock, *ast.CodeBlock, *ast.HTMLBlock:
			e.lead += prefix + b.openers[node]
			return e, prefix
		}
	}
	if isBlank(b.lineBefore(line.at)) {
		e.lead += prefix + "\n"
	}
	return e, prefix
}

// itemOpener returns a marker that opens an item of the same list, whose content is indented as far.
func itemOpener(item *ast.ListItem) string {
	const mostIndent, mostSpaces = 3, 4
	list := item.Parent().(*ast.List)
	marker := string(list.Marker)
	if list.IsOrdered() {
		marker = strings.Repeat("1", max(item.Offset-mostIndent-mostSpaces-1, 1)) + marker
	}
	indent := max(item.Offset-len(marker)-mostSpaces, 0)
	return strings.Repeat(" ", indent) + marker + strings.Repeat(" ", item.Offset-indent-len(marker))
}

// lineBefore returns the line above that of a byte.
func (r *reading) lineBefore(at int) string {
	end := r.lineStart(at)
	return string(r.source[r.lineStart(max(end-1, 0)):end])
}
