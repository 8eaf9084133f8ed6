package widget

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/cell"
)

// A FilePicker is a dialog that browses a file system for a file or a folder. It sends [Confirmed]
// with a path that FS can open, or [Dismissed]. It reads each folder in a task whose key is its ID,
// so a test calls the driver's RunTasks to see the listing.
//
// A folder that cannot be read leaves the picker where it was, and shows the reason.
type FilePicker struct {
	ID, Title  string
	FS         fs.FS
	Dir        string   // the folder that it opens at, by default "."; it follows the user
	Folders    bool     // pick a folder rather than a file
	Extensions []string // list only these files, such as ".png", in any letter case
	ShowHidden bool     // list names that start with a dot; "." switches it

	dialog
	entries []pickerEntry // all of Dir
	list    List[pickerEntry]
	listed  pickerSettings // that chose the items of list
	err     error
	reading bool // what shows is about to go, so keys typed ahead must not pick from it
}

type pickerSettings struct {
	folders, hidden bool
	extensions      []string
}

type pickerEntry struct {
	name  string
	isDir bool
}

var parentEntry = pickerEntry{"..", true}

func (e pickerEntry) String() string {
	if e.isDir {
		return e.name + "/"
	}
	return e.name
}

// pickerListing is a folder that has been read.
type pickerListing struct {
	id, dir string
	entries []pickerEntry
	err     error
}

type (
	pickerUp     struct{ id string }
	pickerHidden struct{ id string }
)

// Open shows the picker, and returns the command that reads its folder.
func (p *FilePicker) Open() tui.Cmd {
	p.Dir, p.entries, p.err = path.Clean(p.Dir), nil, nil
	p.list = List[pickerEntry]{ID: p.ID + ".entries", Empty: "Reading…", focusState: focusState{true}}
	p.show(p.list.ID)
	return p.read(p.Dir)
}

func (p *FilePicker) read(dir string) tui.Cmd {
	id, files := p.ID, p.FS
	p.reading = true
	return tui.Task(id, func(context.Context) (pickerListing, error) {
		entries, err := readFolder(files, dir)
		return pickerListing{id, dir, entries, err}, nil
	})
}

// readFolder returns the folders and then the files, each by name in any letter case.
func readFolder(files fs.FS, dir string) ([]pickerEntry, error) {
	if files == nil {
		return nil, errors.New("the picker has no FS")
	}
	found, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, err
	}
	type keyed struct {
		pickerEntry
		key string
	}
	var names collator
	sorted := make([]keyed, len(found))
	for i, entry := range found {
		isDir, group := entry.IsDir(), "file "
		if entry.Type()&fs.ModeSymlink != 0 {
			target, err := fs.Stat(files, path.Join(dir, entry.Name()))
			isDir = err == nil && target.IsDir()
		}
		if isDir {
			group = "dir "
		}
		sorted[i] = keyed{pickerEntry{entry.Name(), isDir}, string(names.appendText([]byte(group), entry.Name()))}
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(a.name, b.name)) })
	entries := make([]pickerEntry, len(sorted))
	for i := range sorted {
		entries[i] = sorted[i].pickerEntry
	}
	return entries, nil
}

func (p *FilePicker) lists(e pickerEntry) bool {
	if strings.HasPrefix(e.name, ".") && !p.ShowHidden {
		return false
	}
	return e.isDir || !p.Folders && (len(p.Extensions) == 0 || slices.ContainsFunc(p.Extensions, func(ext string) bool {
		return strings.HasSuffix(fold(e.name), "."+fold(strings.TrimLeft(ext, "*.")))
	}))
}

// relist shows the entries that the settings let through, with the cursor on the one with a name,
// or else on the nearest after or before that.
func (p *FilePicker) relist(name string) {
	var shown []pickerEntry
	if p.Dir != "." {
		shown = append(shown, parentEntry)
	}
	cursor := len(shown)
	if name == parentEntry.name {
		cursor = 0
	}
	for _, e := range p.entries {
		if e.name == name {
			cursor = len(shown)
		}
		if p.lists(e) {
			shown = append(shown, e)
		}
	}
	p.listed = pickerSettings{p.Folders, p.ShowHidden, slices.Clone(p.Extensions)}
	p.list.Items, p.list.Empty = Items(shown...), "Nothing here"
	p.list.Select(min(cursor, len(shown)-1))
}

// followSettings lists the folder again if the fields that choose its entries have changed.
func (p *FilePicker) followSettings() {
	was := p.listed
	if p.entries != nil && (was.folders != p.Folders || was.hidden != p.ShowHidden || !slices.Equal(was.extensions, p.Extensions)) {
		entry, _ := p.list.Item()
		p.relist(entry.name)
	}
}

// arrive shows a listing. If it failed the picker stays where it was, and says why.
func (p *FilePicker) arrive(listing pickerListing) {
	p.reading = false
	if p.err = listing.err; p.err != nil && listing.dir != p.Dir {
		return
	}
	cameFrom := ""
	if path.Dir(p.Dir) == listing.dir {
		cameFrom = path.Base(p.Dir)
	}
	p.Dir, p.entries = listing.dir, listing.entries
	p.list = List[pickerEntry]{ID: p.list.ID, focusState: p.list.focusState}
	p.relist(cameFrom)
}

// up reads the parent folder, or the root if Dir is not a path that an fs.FS takes.
func (p *FilePicker) up() tui.Cmd {
	if !fs.ValidPath(p.Dir) {
		return p.read(".")
	}
	return p.read(path.Dir(p.Dir))
}

// activate enters the folder under the cursor, or picks the file.
func (p *FilePicker) activate() tui.Cmd {
	entry, ok := p.list.Item()
	switch target := path.Join(p.Dir, entry.name); {
	case !ok:
		return nil
	case entry == parentEntry:
		return p.up()
	case entry.isDir:
		return p.read(target)
	default:
		return tui.Send(Confirmed{ID: p.ID, Value: target})
	}
}

// ZoneID implements tui.Widget.
func (p FilePicker) ZoneID() string { return p.ID }

// Handle implements tui.Widget.
func (p *FilePicker) Handle(ctx tui.Ctx, msg tui.Msg) (tui.Cmd, bool) {
	if listing, ok := msg.(pickerListing); ok && listing.id == p.ID {
		if p.open {
			p.arrive(listing)
		}
		return nil, true
	}
	if !p.open {
		return nil, false
	}
	p.followSettings()
	msg, cmd := p.route(ctx, msg, p.parts(), &p.list)
	switch accepted, mine := listAnswer(msg, p.ID, p.list.ID); {
	case accepted && p.reading:
		return nil, true
	case p.Folders && msg == Pressed{okZone(p.ID)}:
		if p.entries == nil { // Dir has not been read, so it may not be there
			return nil, true
		}
		return tui.Send(Confirmed{ID: p.ID, Value: p.Dir}), true
	case accepted:
		return p.activate(), true
	case mine:
		return nil, true
	case msg == pickerUp{p.ID}:
		return p.up(), true
	case msg == pickerHidden{p.ID}:
		p.ShowHidden = !p.ShowHidden
		p.followSettings()
		return nil, true
	}
	return cmd, msg == nil
}

func (p *FilePicker) parts() dialogParts {
	const width, height = 50, 14
	parts := dialogParts{id: p.ID, title: cmp.Or(p.Title, "Open a file"), ok: "Open", cancel: "Cancel", width: width}
	if p.Folders {
		parts.title, parts.ok = cmp.Or(p.Title, "Choose a folder"), "Choose this folder"
	}
	if p.open {
		parts.content = wanting{tui.Draw(p.drawContent), tui.Size{Height: height}}
		parts.keys = []tui.Binding{
			tui.OnAction(pickerUp{p.ID}, filesParent).Help("parent"),
			tui.OnAction(pickerHidden{p.ID}, filesHidden).Help("hidden files"),
		}
	}
	return parts
}

func (p *FilePicker) drawContent(c tui.Canvas) {
	p.followSettings()
	theme, list := c.Theme(), p.list
	where := path.Join("/", p.Dir)
	if p.reading {
		where += " …"
	}
	if over := cell.Width(where) - c.Width(); over > 0 { // the end of a path says more than its start
		where = "…" + where[clusterCeil(where, min(offsetAtColumn(where, over)+1, len(where))):]
	}
	var problem tui.Node
	if p.err != nil {
		problem = tui.Textf("%v %s", theme.Glyphs.Cross, singleLine(p.err.Error())).Style(theme.Error).Wrap()
	}
	list.Row = func(e pickerEntry) tui.Node {
		if e.isDir {
			return tui.Text(e.String()).Ellipsis().Style(theme.Accent)
		}
		return tui.Text(e.name).Ellipsis()
	}
	c.Draw(c.Bounds(), tui.Column(tui.Text(where).Bold(), Separator{}, list, problem))
}

// Measure implements tui.Node.
func (p FilePicker) Measure(space tui.Space) tui.Size { return p.measure(space, p.parts()) }

// Draw implements tui.Node.
func (p FilePicker) Draw(c tui.Canvas) { p.draw(c, p.parts()) }
