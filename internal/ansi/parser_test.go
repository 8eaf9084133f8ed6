package ansi

import (
	"fmt"
	"strings"
	"testing"
)

// describe feeds the pieces to p and spells out what it finds.
func describe(p *Parser, pieces ...string) string {
	var out strings.Builder
	for _, s := range pieces {
		for s != "" {
			kind, n := p.Next(s)
			s = s[n:]
			marks := strings.ReplaceAll(string([]byte{p.Intermediate, p.Final}), "\x00", "")
			switch kind {
			case Text:
				out.WriteString(string([]rune(p.Data))) // shows a character that was cut
			case Control:
				fmt.Fprintf(&out, "<%d>", p.Final)
			case Escape:
				fmt.Fprintf(&out, "<esc %s>", marks)
			case CSI:
				fmt.Fprintf(&out, "<csi %s%v/%b %s>", strings.Trim(string(p.Prefix), "\x00"), p.Params.values[:p.Params.n], p.Params.colons, marks)
			case OSC:
				fmt.Fprintf(&out, "<osc %s>", p.Data)
			case DCS:
				fmt.Fprintf(&out, "<dcs %s>", p.Data)
			case APC:
				fmt.Fprintf(&out, "<apc %s>", p.Data)
			}
		}
	}
	return out.String()
}

var parserTests = []struct{ in, want string }{
	{"a世\r\n", "a世<13><10>"},
	{"\xe4\xb8a\xff\xe4\x1b7", "��a��<esc 7>"},
	{"\x1b(0\x1b#8\x1b$(Bx", "<esc (0><esc #8>x"},
	{"\x1b[m\x1b[;5H\x1b[?25l\x1b[2 q", "<csi []/0 m><csi [0 5]/0 H><csi ?[25]/0 l><csi [2]/0  q>"},
	{"\x1b[4:3;1m", "<csi [4 3 1]/10 m>"},
	{"\x1b[99999999999999999999C", "<csi [16777215]/0 C>"},
	{"\x1b[1\b2\x7fC", "<8><csi [12]/0 C>"},
	{"\x1b[1\x18a\x1b[1\x1b[2A\x1b[1é", "a<csi [2]/0 A>é"},
	{"\x1b[1?ha\x1b[ 1qb\x1b[" + strings.Repeat("1;", MaxParams) + "mc", "abc"},
	{"\x1b]0;✓\a\x1b]2;b\x1b\\", "<osc 0;✓><osc 2;b>"},
	{"\x1b]0;lost\x1b[A\x1b]0;lost\x1ax", "<csi []/0 A>x"},
	{"\x1bPq#0\a\n~\x1b\\", "<dcs q#0\a\n~>"},
	{"\x1b_Gx\a\x1b\\\x1b^x\x1b\\\x1bXx\x1b\\a", "<apc Gx\a>a"},
}

func TestParser(t *testing.T) {
	for _, tt := range parserTests {
		if got := describe(new(Parser), tt.in); got != tt.want {
			t.Errorf("%q: got %q, want %q", tt.in, got, tt.want)
		}
	}
}

func TestLongStrings(t *testing.T) {
	body := strings.Repeat("x", MaxOSCBytes)
	if got := describe(new(Parser), "\x1b]", body, "\a"); len(got) != len(body)+len("<osc >") {
		t.Errorf("an OSC at the limit gave %d bytes", len(got))
	}
	var p Parser
	describe(&p, "\x1b]", body, "x")
	if got := string(p.AppendPending(nil)); got != "\x1b]-" {
		t.Errorf("pending past the limit: got %.20q", got)
	}
	if got := describe(&p, "\aafter"); got != "after" {
		t.Errorf("an OSC past the limit gave %.20q", got)
	}
}

func FuzzParser(f *testing.F) {
	for _, tt := range parserTests {
		f.Add(tt.in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		in = in[:min(len(in), 300)] + "\x18"
		want := describe(new(Parser), in)
		for i := range len(in) {
			var p, resumed Parser
			head := describe(&p, in[:i])
			pending := string(p.AppendPending(nil))
			if got := head + describe(&p, in[i:]); got != want {
				t.Fatalf("%q cut at %d: got %q, want %q", in, i, got, want)
			}
			if got := head + describe(&resumed, pending, in[i:]); got != want {
				t.Fatalf("%q resumed at %d from %q: got %q, want %q", in, i, pending, got, want)
			}
		}
	})
}
