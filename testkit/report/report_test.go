package report_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/testkit/report"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

type counter int

func (c counter) Init(tui.Ctx) (counter, tui.Cmd) {
	return c, tui.After("alarm", time.Second, "<ring>")
}
func (c counter) Update(tui.Ctx, tui.Msg) (counter, tui.Cmd) { return c + 1, nil }
func (c counter) View() tui.Node                             { return tui.Textf("count: %d", c) }

func ExampleFilm() {
	// In a test:
	_ = func(t *testing.T, app counter) {
		driver := testkit.New(app, 80, 24, report.Film(t))
		driver.Send(keysim.Type("hello\n"))
		report.Add(t, "after typing", driver.Frame())
	}
}

// outcome is a test that has failed or not, and keeps its log.
type outcome struct {
	testing.TB
	failed bool
	log    string
}

func (o *outcome) Failed() bool                    { return o.failed }
func (o *outcome) Logf(format string, args ...any) { o.log += fmt.Sprintf(format, args...) }

// pageOf runs a test and returns its page, or "" if none was written.
func pageOf(t *testing.T, failed bool, test func(testing.TB)) string {
	dir, o := t.TempDir(), &outcome{failed: failed}
	t.Setenv("FLIPBOOK_REPORT_DIR", dir)
	t.Run("../<odd>", func(t *testing.T) {
		o.TB = t
		test(o)
	})
	files, _ := os.ReadDir(dir)
	if len(files) == 0 {
		return ""
	}
	path := filepath.Join(dir, files[0].Name())
	page, err := os.ReadFile(path)
	if err != nil || !strings.Contains(o.log, path) {
		t.Errorf("the log is %q, and reading the page gave %v", o.log, err)
	}
	return string(page)
}

func TestAPageIsWrittenOnFailureOrRequest(t *testing.T) {
	test := func(t testing.TB) {
		driver := testkit.New(counter(0), 12, 1, report.Film(t))
		driver.Send(keysim.Ctrl('s'))
		driver.AdvanceTime(time.Second)
		report.Add(t, "<last>", driver.Frame())
	}
	t.Setenv("FLIPBOOK_REPORT", "")
	if pageOf(t, false, test) != "" {
		t.Error("a test that passed has a page")
	}
	failed := pageOf(t, true, test)
	t.Setenv("FLIPBOOK_REPORT", "1")
	for _, page := range []string{failed, pageOf(t, false, test)} {
		for _, want := range []string{"&lt;odd&gt;", "&lt;last&gt;", "start", "key ctrl&#43;s", "1s · alarm: string &lt;ring&gt;", "count: 3"} {
			if !strings.Contains(page, want) {
				t.Errorf("the page lacks %q", want)
			}
		}
	}
}

func TestAFilmHoldsNoSecret(t *testing.T) {
	form := widget.Form{ID: "login", Fields: []widget.Field{
		{Label: "Name", Input: &widget.TextField{ID: "name"}},
		{Label: "Password", Input: &widget.TextField{ID: "password", Masked: true}},
	}}
	page := pageOf(t, true, func(t testing.TB) {
		d := testkit.NewWidget(form, 30, 6, report.Film(t))
		d.Send(keysim.Paste("ann"), keysim.Tab, keysim.Paste("§§"), keysim.Type("§"), keysim.Shift(keysim.Tab))
		at := d.Zone("password")
		d.Send(mousesim.Click(at.Col, at.Row), keysim.Paste("§"), "§", tui.Error{Err: errors.New("§")})
		d.SendBytes([]byte("§"))
	})
	if strings.Contains(page, "§") || strings.Count(page, "typed in a masked field<") != 4 || !strings.Contains(page, "Text:ann") {
		t.Errorf("the page is:\n%s", page)
	}
}

func TestAFilmKeepsItsLastSteps(t *testing.T) {
	page := pageOf(t, true, func(t testing.TB) {
		testkit.New(counter(0), 12, 1, report.Film(t)).Send(keysim.Type(strings.Repeat("x", 249)))
	})
	if got := strings.Count(page, "<figure"); got != 200 || !strings.Contains(page, "without the first 50") || !strings.Contains(page, "<b>250</b>") {
		t.Errorf("the page has %d steps", got)
	}
}
