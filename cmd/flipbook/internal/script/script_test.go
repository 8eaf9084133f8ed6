package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/child"
	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/internal/headless"
)

func runText(ctx context.Context, t *testing.T, text string) error {
	path := filepath.Join(t.TempDir(), "s.flip")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Run(ctx, path, Options{Width: 80, Height: 24, Timeout: headless.DefaultTimeout, Log: io.Discard, Claims: new(goldenfile.Claims)})
	if errors.Is(err, child.ErrUnsupported) {
		t.Skip(err)
	}
	return err
}

const everyCommand = `# Each line of input comes back as cat -t shows it.
size 150x9
timeout 9s
env WORD="two words"
run stty raw -echo; printf '\033[?1000;1006;2004h%s\r\n' "$WORD"; exec cat -ut
wait two words
type a # b
type "\t\"é"  # a comment
press ctrl+c shift+tab Q
press # f2 # the first is a key
wait 'a # b^I"'
wait ^C^[[ZQ#^[OQ
paste x
wait ^[[200~x^[[201~
click words
click "two" ctrl+right
wait ^[[<0;5;1M^[[<0;5;1m
wait ^[[<18;1;1m
resize 200x9
click 170, 8 middle
scroll 1 2 down 2
wait ^[[<65;2;3M^[[<65;2;3M
wait-gone absent
wait-idle 10ms
signal TERM
wait-exit 143

run printf '\033Pq#1~\033\\'
wait-images
wait-images 1

run stty size
wait-exit
wait 9 200
restored
`

func TestScriptsAsPeopleSaveThem(t *testing.T) {
	const clean = everyCommand
	for name, text := range map[string]string{
		"clean":  clean,
		"CRLF":   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":     strings.ReplaceAll(clean, "\n", "\r"),
		"spaced": strings.ReplaceAll(clean, "\n", " \t\n\n\t "),
		"case":   strings.NewReplacer("press ctrl+c shift+tab", "PRESS\tCtrl+C SHIFT+Tab", "TERM", "sigterm", "down", "Down", "x9", "X9").Replace(clean),
	} {
		if err := runText(t.Context(), t, text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSignalsReachTheProgramAndNotItsShell(t *testing.T) {
	const program = `sh -c 'trap "exit 7" TERM; echo $A up; while :; do sleep 0.02; done' 2>&1 # a; b`
	for _, prefix := range []string{"", "A=1 ", "exec "} {
		if err := runText(t.Context(), t, "run "+prefix+program+"\nwait up\nsignal TERM\nwait-exit 7"); err != nil {
			t.Error(err)
		}
	}
}

func TestErrorsGiveFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "s.flip: the script has no run line",
		"\n\ntpye a":                   `s.flip:3: unknown command "tpye"`,
		"type a":                       "s.flip:1: type needs a program",
		"\xff\xfer\x00":                "s.flip:1: this is not UTF-8",
		"run":                          "s.flip:1: the command is missing (usage: run COMMAND)",
		"size 80":                      `s.flip:1: "80" is not a size`,
		"timeout 5":                    `s.flip:1: "5" is not a time`,
		"env A":                        `s.flip:1: "A" sets no variable`,
		"run x\r\npress entr":          `s.flip:2: key "entr"`,
		"run x\npress":                 "s.flip:2: the key is missing",
		"run x\nwait-gone":             "s.flip:2: the text is missing",
		"run x\nwait-gone “a”":         "s.flip:2: the text begins with a curly quote",
		"run x\nwait \"a":              "s.flip:2: the quote is not closed",
		"run x\nwait 'a' b":            `s.flip:2: unexpected "b"`,
		"run x\ntype \"\\u0085\"":      "s.flip:2: no keys type",
		"run x\nclick 1 2 top":         `s.flip:2: unknown button "top"`,
		"run x\nscroll 1 2 up -1":      `s.flip:2: "-1" is not a number`,
		"run x\nscroll 1 2 away":       `s.flip:2: "away" is not a direction`,
		"run x\nsignal NOPE":           `s.flip:2: unknown signal "NOPE"`,
		"run x\ngolden ../a":           "s.flip:2: ",
		strings.Repeat("#", 1<<20+1):   "larger than the limit",
		"run ./finder -x\nwait finder": `s.flip:1: there is no program "./finder"`,
		"run true\nwait-images 2":      "s.flip:2: ",
		"run cat\nclick 80 0":          "s.flip:2: col 80, row 0 is outside the 80x24 screen",
		"run false\nwait-exit":         "s.flip:2: the exit status is 1, not 0",
		"run echo oops\nwait fine":     "|oops ",
		"timeout 1ms\nrun cat\nwait a": `s.flip:3: waited 1ms for the text "a"`,

		"timeout 1ms\nrun cat\nwait-idle 1ms":  "s.flip:3: waited 1ms",
		"run stty -echo\nwait-exit\nrestored ": "s.flip:3: the terminal's settings are not restored: echo is off",
	} {
		if err := runText(t.Context(), t, text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestNoPassWithoutSeeingTheProgramWork(t *testing.T) {
	const stays = "; exec sleep 100\n"
	for text, want := range map[string]string{
		"run ~/no/myapp\nwait myapp":                                                              "s.flip:1: the program failed: the status 127",
		"run A=1 './myapp'\nwait myapp\nrun true":                                                 "s.flip:1: the program failed: the status 127",
		"run cd . && ./myapp\nwait-gone Error":                                                    "wait-exit 127",
		"run true | ./myapp | cat\nwait myapp":                                                    `could not run "./myapp"`,
		"run sh -c 'echo up; kill -SEGV $$' | cat # a | b\nwait up":                               "status 139",
		"run true | sh -c 'echo \"u|p\"; exit 3' | cat\nwait u|p":                                 "status 3; if it should, write (sh -c",
		"run false | sh -c 'cat; echo up; exec sleep 100'\nwait up":                               `"false" ended with the status 1`,
		"run sh -c 'kill -SEGV $$'; echo after; exec cat\nwait after":                             "status 139",
		"run cd . && sh -c 'echo up; exit 3'; echo\nwait up":                                      "status 3; if it should, write (sh -c",
		"run cd . && echo up | sh -c 'cat; exit 3'; true;\nwait up":                               "status 3",
		"run cd . && sh -c 'echo up; exit 3' | cat\nwait up":                                      "status 3",
		"run (false || echo up) | sh -c 'cat; exit 3' | cat\nwait up":                             "status 3",
		"run (cd . && sh -c 'echo up; kill -SEGV $$'); cat\nwait up":                              "status 139",
		"run sh -c 'echo $0; exit 3' $(echo up) ${HOME} | cat\nwait up":                           "status 3",
		"run sh -c './myapp; cat'\nwait myapp":                                                    `could not run "./myapp"`,
		"run sh -c 'kill -SEGV $$' && echo saved; echo done\nwait done":                           "status 139; if it should, write (sh -c 'kill -SEGV $$' && echo saved || true)",
		"run cd /nowhere && ./myapp; cat\nwait nowhere":                                           `"cd /nowhere" ended`,
		"run echo a | xargs -I{} false {} | echo Done! $(cat)\nwait Done!":                        "xargs",
		"run sleep 100 & sh -c 'exit 3' \"$(dirname \"$PWD\")\"; echo bye; kill $!\nwait bye":     "status 3",
		"run { sh -c 'exit 3'; echo more; } | cat\nwait more":                                     "status 3",
		"run for n in 1 2; do echo n$n; done; sh -c 'exit 3'; echo on\nwait on":                   "status 3",
		"run false || sh -c 'exit 3'; echo on\nwait on":                                           "status 3",
		"run echo '||'; if true; then ./myapp; fi; cat\nwait myapp":                               `could not run "./myapp"`,
		"run sh -c 'kill -SEGV $$' | { cat; echo up; exec cat /dev/tty; }\nwait up\npress ctrl+c": "status 139",
		"run sh -c 'kill -SEGV $$' | grep ERROR\nwait-exit 1":                                     "status 139",
		"run cd .; ./myapp; echo up; exec cat\nwait up\nsignal TERM\nwait-exit 143":               `could not run "./myapp"`,
		"run while read l; do echo $l; done <missing; echo on\nwait on":                           `"missing"`,
		"run { echo a; } >no/log; echo on\nwait on":                                               `"no/log"`,
		"run echo \"$(./myapp)\"\nwait myapp":                                                     "status 127",
		"run for f in $(sh -c 'kill -SEGV $$'); do :; done":                                       "status 139",
		"run true | false": "did not expect the status 1",
		"run true |":       "did not expect the status 2",
		"run true; ./myapp" + stays + "wait myapp":                      `could not run "./myapp"`,
		"run echo up; kill -SEGV $$\nwait up":                           "a signal that the test did not send",
		"run echo up; kill $$\nwait up\nwait-idle":                      "a signal that the test did not send",
		"run echo up; read x; exit 3\nwait up\npress enter":             "did not expect the status 3",
		"run trap 'exit 1' INT; echo up; read x\nwait up\npress ctrl+c": "did not expect the status 1",
		"run false":                                                              "did not expect the status 1",
		"timeout 50ms\nrun cat\ntype a":                                          "s.flip:2: no line checks this program",
		"timeout 99ms\nrun cat\nwait-gone Error":                                 "has drawn nothing",
		"timeout 99ms\nrun cat\ntype a\npress up\nwait-gone Error":               "has drawn nothing",
		"timeout 99ms\nrun cat\nwait-images 0":                                   "has drawn nothing",
		"timeout 99ms\nrun cat\nrestored":                                        "to draw or exit",
		"timeout 99ms\nrun printf '\\033[?1049h'" + stays + "wait-gone a":        "has drawn nothing",
		"timeout 99ms\nrun sleep 100\ntype \"hi\\n\"\nwait hi":                   "only the terminal's echo",
		"run echo up" + stays + "wait up\ntype \"hi\\n\"\ntimeout 99ms\nwait hi": "only the terminal's echo",
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			if err := runText(t.Context(), t, text); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%q: got %v, want %q", text, err, want)
			}
		})
	}
}

func TestAFailureInsideACompoundCommandIsSeen(t *testing.T) {
	const app = "sh -c 'exit $0'"
	for _, command := range []string{
		"for n in 3 0; do " + app + " $n; done",
		"n=3; while [ $n != 0 ]; do " + app + " $n; n=0; done",
		"n=3; until " + app + " $n; n=0; true; do :; done",
		"if true; then " + app + " 3; fi",
		"if false; then :; elif false; then :; else " + app + " 3; true; fi",
		"case a in b) ;; a) " + app + " 3;; esac",
		"for n in 0 3; do " + app + " $n | cat; done",
		"for n in 0 3; do for m in 0 $n; do " + app + " $m | cat; done; done | cat",
		"printf '3\\n0\\n' | while read n; do " + app + " $n; done",
		app + " 3 & wait",
		"true && " + app + " 3 & wait",
		app + " 3 --jobs 4 & wait",
		"set -e; " + app + " 3 | cat",
		"set -e; " + app + " 3 & wait",
		"set -e; { " + app + " 3; true; } | cat",
		"exec " + app + " 3 | cat",
		"f() { set -e; " + app + " 3; true; }; (f) | cat",
		app + " 3; true && echo $?",
		app + " 3; echo '$?'",
		"{ cat fifo; " + app + " 3; } | cat & echo a | cat; : >fifo; wait",
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			if err := runText(t.Context(), t, "run mkfifo fifo; "+command+"; echo on\nwait on"); !strings.Contains(fmt.Sprint(err), "status 3; if it should") {
				t.Errorf("%q: got %v", command, err)
			}
		})
	}
}

func TestEchoOfPartOfALine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells whether a program is in a read")
	}
	if err := runText(t.Context(), t, "timeout 99ms\nrun sleep 100\ntype hi\nwait hi"); !strings.Contains(fmt.Sprint(err), "echo") {
		t.Errorf("got %v", err)
	}
}

func TestEndingsThatTheScriptMeant(t *testing.T) {
	for _, text := range []string{
		"run true\nwait-gone Error",
		"run echo up; kill -SEGV $$\nwait-exit 139",
		"run ~/no/myapp\nwait-exit 127",
		"run cd .; ./myapp || echo none\nwait none",
		"run echo up; exec cat\nwait up\npress ctrl+c",
		"run echo up; exec cat\nwait up\nsignal KILL",
		"run trap 'exit 1' HUP; echo up; read x\nwait up",
		"run yes | head -1\nwait y\nwait-exit",
		"run sh -c 'trap \"\" PIPE; exec yes' | head -1\nwait y\nwait-exit",
		"run (false || true) | cat\nwait-exit",
		"run sh -c 'exit 3'; echo \"status $?\"\nwait status 3",
		"run cd /; A=b; export A; read x </dev/null; sh -c 'echo $PWD$A'; # and; no more\nwait /b",
		"run ls /nowhere && echo there || true; echo on\nwait on",
		"run test -e /nowhere && echo there; ! ls /; echo on\nwait on",
		"run for n in 1 2; do [ $n = 1 ] && echo n$n; done; echo on\nwait on",
		"run for n in 1 2; do sh -c 'trap \"\" PIPE; exec yes' | head -1; done; echo on\nwait on",
		"run trap '' PIPE; while :; do /bin/echo y || break; /bin/echo y; done | head -1; echo on\nwait on",
		"run if ls /nowhere; then :; fi; while ls /nowhere; do :; done; echo on\nwait on",
		"run for n in 1 2; do [ $n = 1 ] && continue; case $n in 2) break;; esac; done; echo on$n\nwait on2",
		"run echo a | while read x; do echo $x$x; done; echo on # done\nwait aa\nwait on",
		"run sleep 100 & kill $!; wait; echo on\nwait on",
		"run sh -c 'trap \"exit 1\" HUP; sleep 100 & wait' & echo on\nwait on\nwait-exit",
		"run set -e; for n in 1; do ls /nowhere; done; echo on\nwait-exit 2",
		"run until sh -c 'exit 3'; do echo \"status $?\" | cat; break; done\nwait status 3",
		"run { sleep 100 >/dev/null 2>&1 & echo a; } | cat; echo on\nwait on",
		"run for n in 1; do ls /nowhere; done || echo failed\nwait failed",
		"run i=2; while [ $i != 0 ]; do i=$(expr $i - 1); done; type nowhere; echo on\nwait on",
		"run echo \"n$(grep -c a /dev/null)\"\nwait n0",
		"run A=1 B=x$A printenv B\nwait x1",
		"run trap : INT; true | sh -c 'trap \"echo caught\" INT; echo up; until read x </dev/tty; do :; done; exit 0'; echo after$?\n" +
			"wait up\npress ctrl+c\nwait caught\npress enter\nwait after0",
		"run ! false",
		"run ulimit -n",
		"run cd .; ./myapp\nwait-exit 127",
		"run echo a | grep b || echo none\nwait none",
		"run trap : INT; sh -c 'echo up; exec cat'; echo after\nwait up\npress ctrl+c\nwait after",
		"run echo up | cat - /dev/tty\nwait up\npress ctrl+c",
		"run cat\ntype hi\nwait hi",
		"run printf 'Name? '; read x\nwait Name?\ntype Ada\nwait Ada\nwait Name? Ada",
		"run printf 'Loading\\033[2J'; read x\nwait-gone Loading",
		"run touch made\nrun ls\nwait made",
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			if err := runText(t.Context(), t, text); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		})
	}
}

func TestWaitsAndClicksFollowSoftWraps(t *testing.T) {
	const text = `size 12x6
run stty raw -echo; printf '\033[?1000;1006hat /srv/long/path.txt\r\n'; exec cat -uv
wait /srv/long/path.txt
click /long/path
wait ^[[<0;8;1M^[[<0;8;1m
timeout 60ms
wait-gone /long/path`
	if err := runText(t.Context(), t, text); !strings.Contains(fmt.Sprint(err), `s.flip:7: waited 60ms for no text "/long/path"`) {
		t.Errorf("got %v", err)
	}
}

func TestCancelEndsTheScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := runText(ctx, t, "run cat\ntimeout 1h\nwait a"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzLine(f *testing.F) {
	for line := range strings.Lines(everyCommand) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		name, arg := cutWord(line)
		if c, ok := commands[name]; ok {
			if act, err := c.parse(arg); act == nil && err == nil {
				t.Error("it gave neither an action nor an error")
			}
		}
	})
}
