package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Past these limits, markup is text. They bound the cost of a hostile document.
const (
	maxDepth       = 32   // of quotes and list items
	maxDelimiters  = 2000 // in one paragraph, or fewer if it is so long that searching it for each would pass maxSearched
	maxSearched    = 32 << 20
	maxDefinitions = 5000   // lines of them without a blank one
	maxFilledCells = 10_000 // that a table has beyond the bytes of its text
)

// gfm is goldmark's parser, with its steps wrapped so that a reading sees them.
var gfm = func() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i := range blocks {
		blocks[i].Value = blockParser{blocks[i].Value.(parser.BlockParser)}
	}
	inlines := append(parser.DefaultInlineParsers(),
		util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
		util.Prioritized(extension.NewStrikethroughParser(), 500),
		util.Prioritized(extension.NewLinkifyParser(), 999),
	)
	for i := range inlines {
		inlines[i].Value = inlineParser{inlines[i].Value.(parser.InlineParser)}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized(definitionParser{}, 100), util.Prioritized(tableParser{}, 200)),
	)
}()

// A reading is one run of the parser.
type reading struct {
	parser.Context
	source []byte
	whole  int // how much of the source is lines that will not grow

	known, added definitions
	undefined    []string

	block                         ast.Node // whose inlines are being parsed
	lastDelimiter, delimitersLeft int

	starts              []start
	lastLine, lastStart int                 // on which a block has started
	lines               map[ast.Node]int    // where the first line of each block starts
	openers             map[ast.Node]string // a line that opens each block of code or HTML, within its containers
}

// A start is a line that starts a block after another, and the parent of the outermost one.
type start struct {
	at     int
	parent ast.Node
}

func (r *reading) definition(label string) (target, bool) {
	if defined, ok := r.known[label]; ok {
		return defined, true
	}
	defined, ok := r.added[label]
	return defined, ok
}

// Reference implements parser.Context. It gives the label for a destination, so that the links of one
// definition can share its target.
func (r *reading) Reference(label string) (parser.Reference, bool) {
	if _, ok := r.definition(label); !ok {
		r.undefined = append(r.undefined, label)
		return nil, false
	}
	return parser.NewReference(nil, []byte(label), nil), true
}

// AddReference implements parser.Context. A definitionParser does its work.
func (*reading) AddReference(parser.Reference) {}

// lineStart returns where the line of a byte starts.
func (r *reading) lineStart(at int) int { return bytes.LastIndexByte(r.source[:at], '\n') + 1 }

// A blockParser notes where blocks start, and limits their depth.
type blockParser struct{ parser.BlockParser }

func (p blockParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if trigger := p.Trigger(); parent.Kind() != ast.KindList && bytes.ContainsAny(trigger, ">+") && depth(parent) >= maxDepth {
		return nil, parser.NoChildren
	}
	r := context.(*reading)
	line, at := reader.Position()
	opener, _ := reader.PeekLine()
	indent := context.BlockOffset()
	node, state := p.BlockParser.Open(parent, reader, context)
	if node == nil {
		return nil, state
	}
	switch node.Kind() {
	case ast.KindFencedCodeBlock, ast.KindHTMLBlock:
		r.openers[node] = strings.Repeat(" ", indent) + string(opener[indent:])
	case ast.KindCodeBlock:
		r.openers[node] = "    x\n"
	}
	if line != r.lastLine {
		r.lastLine, r.lastStart = line, r.lineStart(at.Start)
		// A heading does not start at its underline, and an empty item is ended by what would continue another.
		before := parent.LastChild()
		if before != nil && state&parser.RequireParagraph == 0 && (before.Kind() != ast.KindListItem || before.HasChildren()) {
			r.starts = append(r.starts, start{r.lastStart, parent})
		}
	}
	r.lines[node] = r.lastStart
	return node, state
}

// depth returns how many quotes and items a block is in, itself included.
func depth(node ast.Node) (count int) {
	for ; node.Parent() != nil; node = node.Parent() {
		if node.Kind() != ast.KindList {
			count++
		}
	}
	return count
}

// An inlineParser limits the delimiters of a block, each of which may start a search of all of it.
type inlineParser struct{ parser.InlineParser }

func (p inlineParser) Parse(parent ast.Node, reader text.Reader, context parser.Context) ast.Node {
	r := context.(*reading)
	if lines := parent.Lines(); parent != r.block {
		size := lines.At(lines.Len()-1).Stop - lines.At(0).Start
		r.block, r.delimitersLeft = parent, min(maxDelimiters, maxSearched/max(size, 1))
	}
	if _, at := reader.Position(); util.IsPunct(reader.Peek()) && at.Start != r.lastDelimiter {
		r.lastDelimiter, r.delimitersLeft = at.Start, r.delimitersLeft-1
	}
	if r.delimitersLeft < 0 {
		return nil
	}
	return p.InlineParser.Parse(parent, reader, context)
}

func (p inlineParser) CloseBlock(parent ast.Node, reader text.Reader, context parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, context)
	}
}

// A definitionParser takes link definitions from the start of a paragraph, and keeps those that are whole.
type definitionParser struct{}

func (definitionParser) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	if node.Lines().Len() > maxDefinitions {
		return
	}
	r, parent, before := context.(*reading), node.Parent(), node.PreviousSibling()
	parser.LinkReferenceParagraphTransformer.Transform(node, reader, context)
	next := parent.FirstChild()
	if before != nil {
		next = before.NextSibling()
	}
	for ; next != nil && next.Kind() == ast.KindLinkReferenceDefinition; next = next.NextSibling() {
		definition, lines := next.(*ast.LinkReferenceDefinition), next.Lines()
		label := util.ToLinkReference(definition.Label)
		if _, known := r.definition(label); !known && lines.At(lines.Len()-1).Stop <= r.whole {
			r.added[label] = newTarget(unescape(definition.Destination))
		}
	}
}

// A tableParser refuses a table of many columns whose many rows are nearly empty.
type tableParser struct{}

func (tableParser) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	r, lines := context.(*reading), node.Lines()
	columns, size := 0, 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		columns, size = max(columns, bytes.Count(r.source[line.Start:line.Stop], []byte("|"))), size+line.Len()
	}
	if columns*lines.Len() <= size+maxFilledCells {
		extension.NewTableParagraphTransformer().Transform(node, reader, context)
	}
}
