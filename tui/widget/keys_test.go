package widget_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/flipbook/flipbook/testkit"
	"github.com/flipbook/flipbook/testkit/explore"
	"github.com/flipbook/flipbook/testkit/keysim"
	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

var vim = tui.KeyMap{
	"nav.left":           {"default", "h"},
	"nav.right":          {"default", "l"},
	"nav.first":          {"default", "g g"},
	"nav.last":           {"default", "G"},
	"nav.page-up":        {"default", "ctrl+b"},
	"nav.page-down":      {"default", "ctrl+f"},
	"nav.half-page-up":   {"ctrl+u"},
	"nav.half-page-down": {"ctrl+d"},
	"choice.up":          {"default", "k"},
	"choice.down":        {"default", "j"},
}

// A workspace is two lists, an editor and help, under a key map.
type workspace struct {
	keys        tui.KeyMap
	left, right widget.List[int]
	notes       widget.Editor
	help        widget.Help
	opened      int
}

type openPalette struct{}

var paletteAction = tui.NewAction("palette", "ctrl+p")

func (d workspace) Init(tui.Ctx) (workspace, tui.Cmd) {
	numbers := widget.Lazy(100, func(i int) int { return i })
	d.left, d.right = widget.List[int]{ID: "left", Items: numbers}, widget.List[int]{ID: "right", Items: numbers}
	d.notes, d.help = widget.Editor{ID: "notes", Rows: 1}, widget.Help{ID: "help", ShowChord: true}
	return d, nil
}

func (d workspace) Update(ctx tui.Ctx, msg tui.Msg) (workspace, tui.Cmd) {
	msg, cmd := tui.Route(ctx, msg, &d.left, &d.right, &d.notes, &d.help)
	if msg == (openPalette{}) {
		d.opened++
	}
	return d, cmd
}

func (d workspace) View() tui.Node {
	page := tui.Column(tui.Row(d.left, d.right), d.notes, d.help)
	return tui.Keyed(d.keys, tui.Bind(page, tui.OnAction(openPalette{}, paletteAction).Override().Help("commands")))
}

func newWorkspace(t *testing.T, keys tui.KeyMap) (d *testkit.TestDriver[workspace], help func() string) {
	d = testkit.New(workspace{keys: keys}, 70, 12, testkit.Wire(t))
	return d, func() string { return d.Frame().Row(11) }
}

func ExampleList_vimKeys() {
	driver := testkit.New(workspace{keys: vim}, 40, 12)
	driver.Send(keysim.Type("Gk"), keysim.Ctrl('u'))
	fmt.Println(driver.Model().left.Index())
	driver.Send(keysim.Type("ggj"))
	fmt.Println(driver.Model().left.Index())
	// Output:
	// 93
	// 1
}

func TestVimKeysAreStillTyped(t *testing.T) {
	d, help := newWorkspace(t, vim)
	d.Send(keysim.Char('g'))
	assertEqual(t, "help", help(), "g …   g jump")
	d.Send(keysim.Type("/ggG"))
	assertEqual(t, "filter", d.Model().left.Filter(), "ggG")
	d.ClickZone("notes")
	d.Send(keysim.Type("hjkl gg"))
	assertEqual(t, "text", d.Model().notes.Value(), "hjkl gg")
}

func TestKeysOfOneWidget(t *testing.T) {
	d, help := newWorkspace(t, tui.KeyMap{"right/nav.down": {"n"}, "right/nav.up": {"p"}, "nav.search": {}, "help.toggle": {"?"}})
	assertEqual(t, "help", help(), "ctrl+p commands   ↑/↓ move   enter open   tab next   ? more")
	d.Send(keysim.Type("/nj\t/nnj"), keysim.Down)
	assertEqual(t, "rows", fmt.Sprint(d.Model().left.Index(), d.Model().right.Index()), "1 2")
	assertEqual(t, "help", help(), "ctrl+p commands   p/n move   enter open   tab next   ? more")
}

func TestAnActionOfAWidgetWaitsForALongerChord(t *testing.T) {
	d, _ := newWorkspace(t, tui.KeyMap{"nav.last": {"j j"}, "edit.undo": {"ctrl+x u"}})
	d.Send(keysim.Char('j'))
	assertEqual(t, "row at once", d.Model().left.Index(), 0)
	d.AdvanceTime(time.Second)
	assertEqual(t, "row after a pause", d.Model().left.Index(), 1)
	d.Send(keysim.Type("jj"))
	assertEqual(t, "row after the chord", d.Model().left.Index(), 99)

	d.ClickZone("notes")
	d.Send(keysim.Type("one two"), keysim.Ctrl('x'), keysim.Char('u'))
	assertEqual(t, "text", strings.TrimSpace(d.Model().notes.Value()), "one")
}

func TestAPaletteOpensFromAnEditor(t *testing.T) {
	d, _ := newWorkspace(t, nil)
	d.ClickZone("notes")
	d.Send(keysim.Ctrl('p'))
	assertEqual(t, "openings", d.Model().opened, 1)
}

func TestExplorationFollowsAKeyMap(t *testing.T) {
	t.Parallel()
	reached := false
	explore.Run(t, func() workspace { return workspace{keys: tui.KeyMap{"palette": {"f7 f8 f9"}, "nav.first": {"g g"}}} },
		explore.Invariant("note", func(d *testkit.TestDriver[workspace]) error {
			reached = reached || d.Model().opened > 0
			return nil
		}))
	assertEqual(t, "the chord was pressed", reached, true)
}

func TestTheManualListsEveryAction(t *testing.T) {
	manual, err := os.ReadFile("../../docs/keys.md")
	if err != nil {
		t.Fatal(err)
	}
	for name, chords := range tui.DefaultKeys() {
		group, action, isWidgets := strings.Cut(name, ".")
		_, section, _ := strings.Cut(string(manual), "\n| `"+group+".` |")
		section, _, _ = strings.Cut(section, "\n")
		if want := strings.TrimSpace(fmt.Sprintf("`%s` %s", action, strings.Trim(fmt.Sprint(chords), "[]"))); isWidgets && !strings.Contains(section, want) {
			t.Errorf("the row of %s lacks %s", group, want)
		}
	}
}

func TestTheManualsKeyMapsAreSound(t *testing.T) {
	manual, err := os.ReadFile("../../docs/keys.md")
	if err != nil {
		t.Fatal(err)
	}
	configs := regexp.MustCompile("```json\n(.*)\n```").FindStringSubmatch(string(manual))[1:]
	for _, entry := range regexp.MustCompile("(?m)^\\| `(\".*\"): \\{(.*)\\}`").FindAllStringSubmatch(string(manual), -1) {
		configs = append(configs, fmt.Sprintf("{%s: [%s]}", entry[1], entry[2]))
	}
	assertEqual(t, "examples", len(configs), 5)
	for _, config := range configs {
		if err := json.Unmarshal([]byte(config), new(tui.KeyMap)); err != nil {
			t.Errorf("%s: %v", config, err)
		}
	}
}
