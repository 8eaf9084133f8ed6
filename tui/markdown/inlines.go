package markdown

import (
	"bufio"
	"bytes"
	"cmp"
	stdhtml "html"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/flipbook/flipbook/internal/lazy"
)

// An inliner turns the inline nodes of a block into spans.
type inliner struct {
	*reading
	inCell     bool // of a table
	describing bool // an image
	spans      []span
	text       []byte // of the last span

	open     bool  // more text may be added to the block
	unclosed marks // what the delimiters that are still open will mean
	end      int   // of the block's text
}

func (b *builder) prose(node ast.Node, style marks) *prose {
	in := inliner{reading: b.reading, inCell: node.Kind() == extast.KindTableCell}
	if lines := node.Lines(); b.growing && lines.Len() > 0 {
		in.end = lines.At(lines.Len() - 1).Stop
		rest := bytes.TrimLeft(b.source[in.end:], " \t")
		in.open = len(rest) == 0 || string(rest) == "\n" && (node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock)
	}
	in.children(node, span{marks: style})
	in.flush()
	return newProse(in.spans)
}

// add appends text in the style of a span.
func (in *inliner) add(text string, like span) {
	like.marks |= in.unclosed
	if len(in.spans) == 0 || in.spans[len(in.spans)-1] != like {
		in.flush()
		in.spans = append(in.spans, like)
	}
	in.text = append(in.text, text...)
}

func (in *inliner) flush() {
	if len(in.text) > 0 {
		in.spans[len(in.spans)-1].text, in.text = string(in.text), in.text[:0]
	}
}

func (in *inliner) children(parent ast.Node, like span) {
	for node := parent.FirstChild(); node != nil && in.unclosed&literal == 0; node = node.NextSibling() {
		text, ok := node.(*ast.Text)
		if !ok {
			in.inline(node, like)
			continue
		}
		// The parser cuts text wherever markup might have started, as within an entity.
		start := text.Segment.Start
		for next, ok := node.NextSibling().(*ast.Text); ok && next.Segment.Start == text.Segment.Stop &&
			!text.SoftLineBreak() && !text.HardLineBreak(); next, ok = node.NextSibling().(*ast.Text) {
			node, text = next, next
		}
		in.plain(start, text.Segment.Stop, like)
		switch {
		case in.unclosed&literal != 0:
		case text.HardLineBreak():
			in.add("\n", like)
		case text.SoftLineBreak():
			in.add(" ", like)
		}
	}
}

// plain adds a range of the source that has no markup, or none that has been closed.
func (in *inliner) plain(from, to int, like span) {
	for in.open && from < to {
		start, end, meaning := unclosed(in.source, from, to)
		in.add(unescape(in.source[from:start]), like)
		if from, in.unclosed = end, in.unclosed|meaning; meaning == literal {
			in.code(in.source[end:max(in.end, end)], like)
			return
		}
	}
	if from < to {
		in.add(unescape(in.source[from:to]), like)
	}
}

func (in *inliner) inline(node ast.Node, like span) {
	switch node := node.(type) {
	case *ast.Emphasis:
		in.children(node, like.with([]marks{italic, bold}[node.Level-1]))
	case *extast.Strikethrough:
		in.children(node, like.with(struck))
	case *ast.CodeSpan:
		for text := node.FirstChild(); text != nil; text = text.NextSibling() {
			in.code(text.(*ast.Text).Value(in.source), like)
		}
	case *ast.RawHTML:
		in.add(oneLine(node.Segments.Value(in.source)), like.with(muted))
	case *ast.Link:
		in.children(node, like.linked(in.target(node.Destination, node.Reference)))
	case *ast.AutoLink:
		address := string(node.URL(in.source))
		if node.AutoLinkType == ast.AutoLinkEmail {
			address = "mailto:" + address
		}
		in.add(string(node.Label(in.source)), like.linked(newTarget(address)))
	case *ast.Image:
		in.image(node, like)
	}
}

func (in *inliner) code(text []byte, like span) {
	if in.inCell {
		text = bytes.ReplaceAll(text, []byte(`\|`), []byte("|"))
	}
	in.add(withMarksJoined(oneLine(text)), like.with(literal))
}

// leadingMarks matches the start of --force or ./path, after which a line could break.
var leadingMarks = lazy.Regexp(`(^|[\s(=])(-+|\.*/)([^\s-])`)

// withMarksJoined keeps such marks on the row of their word with a word joiner, which is neither drawn nor copied.
func withMarksJoined(code string) string {
	if !strings.ContainsAny(code, "-/") {
		return code
	}
	return leadingMarks().ReplaceAllString(code, "$1$2\u2060$3")
}

func (in *inliner) image(node *ast.Image, like span) {
	if in.describing {
		in.children(node, like)
		return
	}
	description := inliner{reading: in.reading, describing: true}
	description.children(node, span{})
	description.flush()
	in.flush()
	like.text = "[" + cmp.Or(newProse(description.spans).text, "image") + "]"
	like.image = in.target(node.Destination, node.Reference).address
	in.spans = append(in.spans, like.with(muted))
}

func (in *inliner) target(destination []byte, reference *ast.ReferenceLink) target {
	if reference == nil {
		return newTarget(unescape(destination))
	}
	defined, _ := in.definition(string(destination))
	return defined
}

func oneLine(text []byte) string { return strings.ReplaceAll(string(text), "\n", " ") }

// unescape resolves backslashes and entities, of which none gives a control.
func unescape(text []byte) string {
	if !bytes.ContainsAny(text, `\&`) {
		return string(text)
	}
	// Only goldmark's writer of HTML resolves both in one pass, as the standard asks.
	var escaped strings.Builder
	writer := bufio.NewWriterSize(&escaped, 64)
	html.DefaultWriter.Write(writer, text)
	_ = writer.Flush() // a Builder never fails
	return strings.Map(func(char rune) rune {
		if char == '\n' {
			return ' '
		}
		return printable(char)
	}, stdhtml.UnescapeString(escaped.String()))
}
