package code

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// A meter counts the bytes that a lexer gets through, and the tokens that it makes.
type meter struct {
	chroma.Lexer
	bytes, tokens int
}

func (m *meter) Tokenise(options *chroma.TokeniseOptions, text string) (chroma.Iterator, error) {
	all, err := m.Lexer.Tokenise(options, text)
	return func() chroma.Token {
		token := all()
		m.bytes, m.tokens = m.bytes+len(token.Value), m.tokens+1
		return token
	}, err
}

func classesOf(lexer chroma.Lexer, text string) (all []class) {
	for _, token := range lexBytes(lexer, text) {
		all = append(all, classOf(token))
	}
	return all
}

// counted returns a format written with each number up to count, so that it does not repeat.
func counted(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestALexerIsGivenLittleOfALongRun(t *testing.T) {
	runs := map[string]int{
		strings.NewReplacer("0", " ", "1", "\t", "2", "\n", "3", "\u00a0").Replace(strings.Map(func(r rune) rune { return '0' + r%4 }, counted("%d", 2000))): 200,
		counted("a%d b.c\n", 800): longestWords + 100,
	}
	for _, unit := range []string{"\n", " ", "\t\n", "a", "é", "a ", "a b\n", "(", `""`, "<a> 世界\n"} {
		runs[strings.Repeat(unit, 4000)] = 200
	}
	for run, most := range runs {
		text, lexer := "x "+run+";\n// end\n", &meter{Lexer: lexerFor("java")}
		if got := classesOf(lexer, text); lexer.bytes > most || len(got) != len(text) || got[len(got)-2] != comment {
			t.Errorf("%.20q: %d bytes were lexed, and %d of %d have a class", run, lexer.bytes, len(got), len(text))
		}
	}
}

func TestGapsAndRepairsChangeNoColour(t *testing.T) {
	r := strings.Repeat
	for _, c := range []struct{ language, text string }{
		{"c", "int a[] = {" + r("0x00, ", 200) + "'x'};"},
		{"c", "/" + r("*", 200) + "/ int a; // b" + r(" ", 200) + r("\n", 200) + r(" ", 200) + "int c;"},
		{"go", "`" + r("\n", 200) + "` + " + r(`"é", 1, `, 99) + `"` + r(`\\`, 101) + `\"" + 1`},
		{"go", r("// a\nvar b\n", 100)},
		{"java", "/* " + counted("word%d\n", 300) + "*/ int a; // " + counted("word%d ", 300) + "\nint b;"},
		{"perl", "print <<'END';\n" + counted("%d\n", 500) + "END\nreturn 1;"},
		{"groovy", counted("import a.b%d\n", 100)},
		{"python", r("    ", 30) + "if a:\n" + r("    ", 31) + "return 'b'"},
		{"bash", `echo "a\\" 'b' "\"c\012" # d`},
		{"rust", "const AB: u8 = A + A_1 + A1B + ABc + r#_AB;"},
		{"luau", "type  A = b  --[[c]]  (1)\nexport  type B = d  .e"},
		{"devicetree", "/ { a , b /* c */  = <1>; d  ; e  { }; };"},
		{"mcfunction", "tp @s 12 1.5 .5 -1e5 1.5e-3f 1-2"},
		{"raku", `my A::B $c = D::e(/f\/g/);`},
	} {
		text := c.text + "\n"
		var want []class
		for token := range tokens(findLexer(c.language), text) {
			want = append(want, slices.Repeat([]class{classOf(token.Type)}, len(token.Value))...)
		}
		got := classesOf(lexerFor(c.language), text)
		if len(got) != len(text) {
			t.Fatalf("%s: %d of %d bytes have a class", c.language, len(got), len(text))
		}
		for at := range got {
			if text[at] > ' ' && got[at] != want[at] {
				t.Errorf("%s: got the class %d at %.20q, want %d", c.language, got[at], text[at:], want[at])
				break
			}
		}
	}
}

func TestALexerThatMakesNoProgressIsStopped(t *testing.T) {
	for language, text := range map[string]string{"jungle": "\"\n", "jsonata": "\\\n"} {
		lexer := &meter{Lexer: lexerFor(language)}
		if classesOf(lexer, text); lexer.tokens > maxEmptyTokens+len(text) {
			t.Errorf("%s made %d tokens", language, lexer.tokens)
		}
	}
}

func TestALineOfErrorsIsSkipped(t *testing.T) {
	text, lexer := counted("a%d(", 600)+"\n# end\n", &meter{Lexer: lexerFor("systemd")}
	if got := classesOf(lexer, text); lexer.tokens > maxErrors+10 || len(got) != len(text) || got[len(got)-2] != comment {
		t.Errorf("%d tokens were made, and %d of %d bytes have a class", lexer.tokens, len(got), len(text))
	}
}

// A new chroma may word a pattern differently, and its repair would then do nothing.
func TestAmbiguousPatternsAreRepaired(t *testing.T) {
	parts := map[string]string{"Go": `(\\\\|\\"|[^"])*`, "Bash": `(\\\\|\\[0-7]+|\\.|[^"\\$])*`, "YAML": `(?:\\.|[^"])*`}
	for name, part := range ambiguous {
		parts[name] = part[0]
	}
	has := func(lexer chroma.Lexer, part string) bool {
		for _, state := range lexer.(*chroma.RegexLexer).MustRules() {
			if slices.ContainsFunc(state, func(rule chroma.Rule) bool { return strings.Contains(rule.Pattern, part) }) {
				return true
			}
		}
		return false
	}
	for name, part := range parts {
		if !has(findLexer(name), part) || has(lexerFor(name), part) {
			t.Errorf("%s: %s is not repaired", name, part)
		}
	}
}

func TestEveryLexerWorksOnceRepaired(t *testing.T) {
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		if _, err := repaired(lexer).Tokenise(nil, "x"); err != nil {
			t.Errorf("%s: %v", lexer.Config().Name, err)
		}
	}
}
