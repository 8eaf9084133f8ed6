package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/flipbook/flipbook/internal/goldenfile"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/ptytest"
	"github.com/flipbook/flipbook/testkit/vt"
	"github.com/flipbook/flipbook/tui/cell"
)

// A scene is a size or some keys, and a text that shows once the program has acted on them.
type scene struct {
	width, height int
	keys, shows   string
}

func TestRealProgramsShowWhatTmuxShows(t *testing.T) {
	needPTY(t)
	t.Parallel()
	for name, c := range map[string]struct {
		command string
		scenes  []scene
	}{
		"vim": {`vim -u NONE -i NONE -N -n --cmd 'set number ruler laststatus=2 hlsearch ttimeoutlen=10 bg=dark | syntax on' main.c`, []scene{
			{width: 80, height: 24, shows: "v1 ="},
			{keys: "\x06/v70\nOint é世;\x1b", shows: "é世"},
			{width: 50, height: 15, shows: "é世"},
			{keys: ":vsplit\n\x05\x05G", shows: "v99"},
		}},
		"less": {`env LESS= LESSOPEN= LESSHISTFILE=- less -N main.c`, []scene{
			{width: 80, height: 24, shows: "v1 ="},
			{keys: " /v70\nkk", shows: "v68"},
			{width: 30, height: 12, shows: "v68"},
			{keys: "G", shows: "(END)"},
		}},
		"htop": {"env HTOPRC=htoprc htop -d 100 -p " + strconv.Itoa(os.Getpid()), []scene{
			{width: 80, height: 24, shows: "F10Quit"},
			{width: 100, height: 30, shows: "F10Quit"},
			{keys: "S", shows: "Display options"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, program := range []string{"tmux", name} {
				if _, err := exec.LookPath(program); err != nil {
					t.Skip(err)
				}
			}
			var source strings.Builder
			for i := 1; i < 100; i++ {
				fmt.Fprintf(&source, "\tint v%d = %[1]d; /* naïve 世界 */\n", i)
			}
			// This leaves htop nothing to show that changes by itself.
			const htoprc = "fields=0 48\nsort_key=0\nhide_userland_threads=1\nleft_meters=Hostname\nleft_meter_modes=2\nright_meters=Blank\nright_meter_modes=2\n"
			f := newFolder(t, "main.c", source.String(), "htoprc", htoprc, "script", scriptOf(c.command, c.scenes))
			f.expect(updating(f.flipbook("test", "script")), 0)
			f.write("htoprc", htoprc)
			f.followInTmux(c.command, c.scenes)
		})
	}
}

func scriptOf(command string, scenes []scene) string {
	var script strings.Builder
	for i, s := range scenes {
		if s.keys != "" {
			fmt.Fprintf(&script, "type %q\n", s.keys)
		} else {
			fmt.Fprintf(&script, "resize %dx%d\n", s.width, s.height)
		}
		if i == 0 {
			fmt.Fprintln(&script, "run", command)
		}
		fmt.Fprintf(&script, "wait %q\ngolden %d\n", s.shows, i)
	}
	return script.String()
}

// followInTmux plays the scenes in tmux, and waits for its own grid to equal each golden. The client
// attached to it only says when to look.
func (f folder) followInTmux(command string, scenes []scene) {
	sockets, err := os.MkdirTemp("", "tmux") // a socket's path must be short
	if err != nil {
		f.Fatal(err)
	}
	tmux := func(args ...string) *exec.Cmd {
		cmd := exec.Command("tmux", append([]string{"-u", "-S", filepath.Join(sockets, "s"), "-f", "tmux.conf"}, args...)...)
		cmd.Dir = f.dir
		return cmd
	}
	f.Cleanup(func() {
		_ = tmux("kill-server").Run()
		_ = os.RemoveAll(sockets)
	})
	f.write("tmux.conf", "set -g status off\nset -g default-terminal xterm-256color\nset -g default-shell /bin/sh\nset -s escape-time 20\n")

	p := ptytest.Start(f, tmux("new-session", command), scenes[0].width, scenes[0].height)
	for i, s := range scenes {
		if s.keys != "" {
			p.Send(keysim.Type(s.keys))
		} else {
			p.Resize(s.width, s.height)
		}
		want, err := goldenfile.Parse([]byte(f.read(fmt.Sprintf("goldens/script/%d.txt", i))))
		if err != nil {
			f.Fatal(err)
		}
		p.WaitFor(cell.Condition{Want: fmt.Sprintf("tmux to show scene %d:\n%v\n", i, want), Check: func(cell.Frame) error {
			rows, err := tmux("capture-pane", "-p", "-e", "-N").Output()
			if err != nil {
				return err
			}
			grid := vt.New(want.Width(), want.Height())
			_, _ = grid.WriteString(strings.ReplaceAll(strings.TrimSuffix(string(rows), "\n"), "\n", "\r\n"))
			return sameCells(grid.Frame(), want)
		}})
	}
}

// sameCells compares text and styles. Tmux does not report the blanks that end a row.
func sameCells(got, want cell.Frame) error {
	for row := range want.Height() {
		if got.Row(row) != want.Row(row) {
			return fmt.Errorf("its row %d is %q", row, got.Row(row))
		}
		for col := range cell.Width(want.Row(row)) {
			if g, w := got.Cell(col, row), want.Cell(col, row); g != w && (g.Text != " " || g.Style.Bg != w.Style.Bg) {
				return fmt.Errorf("its col %d, row %d is %v, not %v", col, row, g, w)
			}
		}
	}
	return nil
}
