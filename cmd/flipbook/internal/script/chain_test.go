//go:build unix

package script

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flipbook/flipbook/internal/proptest"
)

func TestNotesChangeNeitherOutputNorStatus(t *testing.T) {
	programs := []string{
		"echo a", "false", "cat", "A=b", "echo $A", "echo '|' \\; \"&&\"", "exit 3", "cd /", "pwd", "echo $?", "echo x 2>&1",
		"echo a#b", "true # ; c", "if true; then echo i; fi", "! true", "(echo s; exit 2)", "exec echo e", "set -- p", "echo $1", "",
		"(false || echo o; (echo p | cat))", "echo $(echo c; echo d) $((1|2))", "echo ${A:-e;f}", "echo `echo g | cat`",
		`echo "$(echo "h|i")"`, "echo \"`echo \"j;k\"`\"", `echo "$(echo l)" "(" ')'`, "f() (echo m); f", "{ false; echo r; }", "{ echo t; } >/dev/null",
		">/dev/null", "echo é界", "for i in 1 2; do echo $i; done", "{ true & wait; }", "exit", "case a in (a) echo n; echo q;; esac",
		"set -e", "(set -e; false; echo u)", "g() { set -e; false; echo v; }; g", "eval 'false; echo w'", "trap 'echo x$?' EXIT", "B=$(false; echo y)",
		"until false; do echo $? | cat; break; done", "for i in 1 2; do false | cat; continue; done", "while read l; do echo $l$l; done",
		"if false | cat; then false; else echo z; fi", "{ false & wait; }",
		`echo "$(echo a | cat)"`, "for i in $(echo 1 | cat); do echo $i; done", "echo $( (echo a) | cat)", "{(echo a);}", "if(true)then echo a;fi", "{ echo a;echo b|cat;}",
	}
	operators := []string{";", "; ", " ; ", "|", " | ", "&&", " && ", " || "}
	run := func(line string) (string, bool) {
		output, err := exec.Command("/bin/sh", "-c", line).Output()
		return string(output), err == nil
	}
	proptest.Random(t, 2, func(t *rapid.T, r *rand.Rand) {
		command := programs[r.IntN(len(programs))]
		for range 1 + r.IntN(3) {
			command += operators[r.IntN(len(operators))] + programs[r.IntN(len(programs))]
		}
		c, err := newChain(strings.TrimSpace(command))
		if err != nil {
			t.Fatal(err)
		}
		if c == nil {
			return
		}
		defer c.close()
		want, wantOK := run(command)
		if got, ok := run(c.shellLine()); got != want || ok != wantOK {
			t.Fatalf("%s gives %q, %v, but %s gives %q, %v", command, want, wantOK, c.shellLine(), got, ok)
		}
	})
}
