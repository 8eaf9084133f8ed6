package markdown

import (
	"bufio"
	"bytes"
	stdhtml "html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// An inliner turns the inline nodes of a block into spans.
type inliner struct {
	source []byte
	spans  []span
	text   []byte // of the last span

	open     bool  // more text may be added to the block
	unclosed marks // what the delimiters that are still open will mean
	end      int   // of the block's text
}

func (b *builder) prose(node ast.Node, style marks) *prose {
	in := inliner{source: b.source}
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
			in.add(oneLine(in.source[end:max(in.end, end)]), like)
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
			in.add(oneLine(text.(*ast.Text).Value(in.source)), like.with(literal))
		}
	case *ast.RawHTML:
		in.add(oneLine(node.Segments.Value(in.source)), like.with(muted))
	case *ast.Link:
		in.children(node, like.linked(unescape(node.Destination)))
	case *ast.AutoLink:
		address := string(node.URL(in.source))
		if node.AutoLinkType == ast.AutoLinkEmail {
			address = "mailto:" + address
		}
		in.add(string(node.Label(in.source)), like.linked(address))
	case *ast.Image:
		description := inliner{source: in.source}
		description.children(node, span{})
		description.flush()
		in.flush()
		like.text, like.image = "[image]", unescape(node.Destination)
		if text := newProse(description.spans).text; text != "" {
			like.text = "[" + text + "]"
		}
		in.spans = append(in.spans, like.with(muted))
	}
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

// linked returns s as a link, which is live only if opening it can do no more than show a page or start a mail.
func (s span) linked(address string) span {
	s.link = ""
	if scheme, _, ok := strings.Cut(address, ":"); ok && slices.Contains([]string{"http", "https", "mailto"}, strings.ToLower(scheme)) {
		s.link = string(util.URLEscape([]byte(address), false))
	}
	return s.with(accented)
}
