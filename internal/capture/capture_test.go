package capture

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

var (
	escaped = strings.NewReplacer("^", "\x1b", "~", "\x18").Replace
	legible = strings.NewReplacer("\x1b", "^", "\x18", "~").Replace
)

func TestWriter(t *testing.T) {
	const header, mark = "^c^[8;24;80t^[4;480;800t", "^[8;3;9t"
	for _, tt := range []struct{ before, after, want string }{
		{"a", "b", "a" + mark + "b"},
		{"a^[3", "1mb", "a^[31m" + mark + "b"},
		{"\xe4\xb8", "\x96b", "世" + mark + "b"},
		{"^]2;t^", `\b`, `^]2;t^\` + mark + "b"},
		{"^Pq", "never ends", "^Pqnever ends~" + mark},
		{"^[8;1;1ta^[4;1;1t^[18t", "", "^[8;1;1~a^[4;1;1~^[18t" + mark},
		{`^]7342;wrapped^\^]07342;x` + "\a", "", "^]7342;wrapped^~^]07342;x~" + mark},
	} {
		for _, split := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
			var out strings.Builder
			w := NewWriter(&out, Size{80, 24, 800, 480})
			write := func(s string) error {
				_, err := io.Copy(w, split(strings.NewReader(escaped(s))))
				return err
			}
			err := errors.Join(w.Resize(Size{80, 24, 800, 480}), write(tt.before), w.Resize(Size{Width: 9, Height: 3}), write(tt.after), w.Close())
			if err != nil || legible(out.String()) != header+tt.want {
				t.Errorf("got %q, %v; want %q", legible(out.String()), err, header+tt.want)
			}
		}
	}
}

func TestWriterKeepsItsError(t *testing.T) {
	r, pipe := io.Pipe()
	r.Close()
	w := NewWriter(pipe, Size{})
	_, err := w.Write([]byte("a"))
	for _, err := range []error{err, w.Resize(Size{Width: 1, Height: 1}), w.Close()} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}

func TestCreate(t *testing.T) {
	dir := t.TempDir()
	old, fresh := filepath.Join(dir, "old"), filepath.Join(dir, "fresh")
	if err := os.WriteFile(old, []byte("kept"), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := Create(old, false)
	if data, _ := os.ReadFile(old); !errors.Is(err, os.ErrExist) || string(data) != "kept" {
		t.Fatalf("got %v, and the file holds %q", err, data)
	}
	for path, overwrite := range map[string]bool{old: true, fresh: false} {
		f, err := Create(path, overwrite)
		if err != nil {
			t.Fatal(err)
		}
		info, err := f.Stat()
		if f.Close(); err != nil {
			t.Fatal(err)
		}
		if info.Size() != 0 || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has %d bytes and the mode %v", path, info.Size(), info.Mode())
		}
	}
}

// transcribe gives the data of a recording, with each new time in brackets.
func transcribe(file string) string {
	var out strings.Builder
	var now time.Duration
	for event, err := range Events(iotest.HalfReader(strings.NewReader(file))) {
		if err != nil {
			return "error: " + err.Error()
		}
		if event.Time != now {
			now = event.Time
			fmt.Fprintf(&out, "(%v)", now)
		}
		out.Write(event.Data)
	}
	return legible(out.String())
}

const (
	v2      = `{"version": 2, "width": 9, "height": 3}` + "\n"
	started = `Script started on 2026-03-01 10:00:00+00:00 [COMMAND="ls" TERM="xterm" TTY="/dev/pts/1" COLUMNS="9" LINES="3"]` + "\n"
	done    = "\n" + `Script done on 2026-03-01 10:00:01+00:00 [COMMAND_EXIT_CODE="0"]` + "\n"
)

func TestEvents(t *testing.T) {
	const header = "^c^[8;3;9t"
	long := strings.Repeat("x", 3*sniffBytes-20)
	for _, tt := range []struct{ name, file, want string }{
		{"capture", escaped(header + "a"), header + "a"},
		{"raw", "a", "a"},
		{"raw JSON", `{"version": 2}`, `{"version": 2}`},
		{"raw log", "at 10:00:00 [info] a", "at 10:00:00 [info] a"},
		{"typescript", started + "a" + done, header + "a"},
		{"typescript saved with LF", started + "a\nb" + done, header + "a\r\nb"},
		{"long typescript", started + long + done, header + long},
		{"unfinished typescript", started + "a", header + "a"},
		{"command of two lines", strings.Replace(started, "ls", "ls [\"a\"]\nls", 1) + "a" + done, header + "a"},
		{"translated", strings.NewReplacer("Script started on", "Skript gestartet auf", "Script done on", "Skript beendet").Replace(started + "a" + done), header + "a"},
		{"no terminal", `Script started on 2026-03-01 10:00:00+00:00 [COMMAND="ls" <not executed on terminal>]` + "\na" + done, "^ca"},
		{"BSD", "Script started on Sun Mar  1 10:00:00 2026\nCommand: ls\na\nCommand exit status: 0\nScript done on Sun Mar  1\n", "^ca"},
		{"v2", v2 + `[0.5,"o","a"]` + "\n\n" + `[1,"i","x"]` + "\n" + `[1.5,"r","4x2"]` + "\n" + `[1,"o","b"]`, header + "(500ms)a(1.5s)^[8;2;4tb"},
		{"v3", `{"version":3,"term":{"cols":9,"rows":3}}` + "\n# note\n" + `[1,"o","a"]` + "\n" + `[1,"m",""]` + "\n" + `[0.1,"o","b"]` + "\n" + `[0,"x",0]`, header + "(1s)a(2.1s)b"},
		{"idle limit", "\n" + `{"width":9,"height":3,"idle_time_limit":2,"version":2}` + "\n" + `[60,"o","a"]` + "\n" + `[61,"o","b"]`, header + "(2s)a(3s)b"},
	} {
		for _, file := range []string{tt.file, "\ufeff" + tt.file, strings.ReplaceAll(tt.file, "\n", "\r\n")} {
			if got := strings.TrimSuffix(transcribe(file), "\r"); got != tt.want {
				t.Errorf("%s: %.200q gives %.200q, want %.200q", tt.name, file, got, tt.want)
			}
		}
	}
}

func TestAppendedTypescripts(t *testing.T) {
	const header, bsd = "^c^[8;3;9t", "Script started on Sun Mar  1 10:00:00 2026\nCommand: ls\n"
	german := strings.NewReplacer("Script started on", "Skript gestartet auf", "Script done on", "Skript beendet").Replace
	printed := strings.ReplaceAll(done+started, "\n", "\r\n")
	cases := map[string]string{
		started + "a\r\n" + done + started + "b\r\n" + done + started + done:      header + "a\r\nb\r\n",
		started + "a\nb" + done + started + "c" + done:                            header + "a\r\nb\r\nc",
		german(started + "a\r\n" + done + started + "b" + done):                   header + "a\r\nb",
		started + "a\r\n" + done + strings.Replace(started, `"9"`, `"7"`, 1):      header + "a\r\n^[8;3;7t",
		started + "\r\nkilled\x1b[m $ " + started + "b" + done:                    header + "\r\nkilled^[m $ \r\nb",
		started + "a" + printed + "b" + done:                                      header + "a" + printed + "b",
		strings.Replace(started, `"ls" `, `"ls"`, 1) + "a" + done + started + "b": header + "a\r\nb",
		bsd + "a\r\n\nCommand exit status: 0\nScript done on Sun\n" + bsd + "b":   "^ca\r\nb",
	}
	for _, around := range []int{sniffBytes - seamBytes, sniffBytes} {
		for n := around - 200; n < around+9; n++ {
			long := "\r" + strings.Repeat("x", n) + "\r\n"
			cases[started+long+done+started+long+done] = header + long + long
		}
	}
	for file, want := range cases {
		if got := transcribe(file); got != want {
			t.Errorf("%.300q (%d bytes) gives %.200q, want %.200q", file, len(file), got, want)
		}
	}
}

func TestAsciicastCutInItsLastLine(t *testing.T) {
	const whole, last = v2 + `[0,"o","a"]` + "\n", `[1.5e0, "o", "é\u001b[m\"b"]`
	for n := range len(last) {
		for _, end := range []string{"", "\n", "\r\n\r\n"} {
			if got := transcribe(whole + last[:n] + end); got != "^c^[8;3;9ta" {
				t.Errorf("%q gives %q", last[:n]+end, got)
			}
		}
	}
}

func TestEventErrors(t *testing.T) {
	for file, want := range map[string]string{
		"\xff\xfe{\x00":                                  "UTF-16",
		"\x1f\x8b\x08\x00":                               "gzip",
		"{\n \"version\": 1,\n \"width\": 80,\n":         "version 1",
		`{"version":4,"term":{}}`:                        "version 4",
		`{"version":2,"width":80,`:                       "line 1: the header is not valid",
		`{"version":2,"width":-1}`:                       "negative",
		v2 + "\n" + `[1,"o","a` + "\n" + `[2,"o","b"]`:   "line 3: want [time, code, data]",
		v2 + `[1,"o" "a`:                                 "line 2",
		strings.ReplaceAll(v2+`[1,"o","a"]`, "\n", "\r"): "CR alone",
		strings.ReplaceAll(started+"a"+done, "\n", "\r"): "CR alone",
		v2 + `[1,"o"]`:                                   "found 2",
		v2 + `[1,"o",5]`:                                 "line 2",
		v2 + `[1,"r","big"]`:                             `found "big"`,
		v2 + `[1e300,"o",""]`:                            "over the limit",
	} {
		if got := transcribe(file); !strings.HasPrefix(got, "error: ") || !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}

func TestEventsStopWhenAsked(t *testing.T) {
	for _, file := range []string{"a", started + "a" + done, v2 + `[1,"o","a"]`} {
		calls := 0
		Events(strings.NewReader(file))(func(Event, error) bool { calls++; return false })
		if calls != 1 {
			t.Errorf("%q yields %d times", file, calls)
		}
	}
}
