package emulator

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flipbook/flipbook/internal/capture"
	"github.com/flipbook/flipbook/internal/grid"
	"github.com/flipbook/flipbook/tui/cell"
)

const stateVersion = 2

// The directives say what no standard sequence can. docs/formats.md describes them.
const (
	opState       = "state"
	opWrapped     = "wrapped"
	opPendingWrap = "pending-wrap"
	opSavedMode   = "saved-mode"
	opProtection  = "protection"
	opQuirks      = "quirks"
	opImage       = "image"
	opTiles       = "tiles"
	opPlacement   = "placement"
	opEnd         = "end"

	// hiddenImage stands before the data of a Sixel that other terminals must not show.
	hiddenImage = "f"
)

var stateStart = regexp.MustCompile(fmt.Sprintf(`^\x1bc(?:\x1b\[[\d;]*t)*\x1b\]%d;%s;`, capture.StateOSC, opState))

// Load rebuilds a terminal from what [Terminal.State] returned in this or any earlier
// release. The error is r's, or says that r holds something else, a state that is cut
// short or has been changed, or one from a later release.
func Load(r io.Reader) (*Terminal, error) {
	const startBytes = 1024
	data, err := io.ReadAll(io.LimitReader(r, startBytes))
	if err != nil {
		return nil, err
	}
	if data = bytes.TrimLeft(data, "\ufeff\r\n"); !stateStart.Match(data) {
		return nil, errors.New("vt: this is not a saved state; Replay reads other recordings")
	}
	if data, err = io.ReadAll(io.MultiReader(bytes.NewReader(data), r)); err != nil {
		return nil, err
	}
	size, complete := len(data), false
	if at := capture.StateEnd().FindSubmatchIndex(data); at != nil {
		unfinished, _ := strconv.Atoi(string(data[at[2]:at[3]]))
		size, complete = min(at[1]+unfinished, size), at[1]+unfinished <= size
	}
	t := New(1, 1)
	switch err := t.WriteCapture(data[:size]); {
	case err != nil:
		return nil, err
	case !complete || t.loading != nil:
		return nil, errCutShort
	case !capture.IsBlank(data[size:]):
		return nil, errors.New("vt: output follows the saved state; Replay reads a capture that starts from one")
	}
	return t, nil
}

// A loader is what a terminal remembers while it reads a saved state.
type loader struct {
	version   int
	images    []*grid.Image
	next      *grid.Image // the cell size and background of the Sixel that comes next
	placement *savedPlacement
	seal
}

// directive follows the data of a state's OSC.
func (t *Terminal) directive(data string) error {
	fields := strings.SplitN(data, ";", 16)
	op, args := fields[0], make([]int, len(fields)-1)
	valid := true
	for i := range args {
		n, err := strconv.ParseUint(fields[i+1], 10, 31)
		args[i], valid = int(n), valid && err == nil
	}
	if op == opState && len(args) > 0 && args[0] > stateVersion {
		return fmt.Errorf("vt: the saved state is of version %d, and this release reads up to %d", args[0], stateVersion)
	}
	if op == opEnd && t.loading != nil && t.loading.bareCR {
		return errors.New("vt: the saved state's lines end in CR alone; save it with LF or CRLF")
	}
	if !valid || op != opState && (t.loading == nil || t.loading.ended) || !t.follow(op, args) {
		return fmt.Errorf("vt: the saved state is damaged at %.60q", data)
	}
	switch op {
	case opState:
		// The header has been played already, so it counts by its effect.
		start := fmt.Appendf(capture.AppendHeader(nil, t.captureSize()), "\x1b]%d;%s\x1b\\", capture.StateOSC, data)
		t.loading.sum = checksum(0).add(string(start))
	case opEnd:
		return t.finishLoading()
	}
	return nil
}

// follow reports whether the directive made sense.
func (t *Terminal) follow(op string, args []int) bool {
	switch n := len(args); {
	case op == opState && n >= 6 && n == 5+args[0] && args[1] <= MaxScrollback:
		t.scrollbackLimit, t.background = args[1], cell.Hex(uint32(args[2]))
		t.codePointWidths, t.noSixel, t.legacyKeyboard = args[3] != 0, args[4] != 0, args[5] != 0
		t.kittyReplies = n > 6 && args[6] != 0
		t.quirks = 0 // until the screens have been written
		t.reset()
		t.title, t.titles, t.loading = "", nil, &loader{version: args[0], seal: seal{height: t.height}}
	case op == opWrapped && n == 0:
		t.lines[t.row].wrap = grid.Wrap{End: t.width}
	case op == opWrapped && n == 2 && args[0] > 0 && args[0] <= t.width && args[1] < t.width:
		t.lines[t.row].wrap = grid.Wrap{End: args[0], Next: args[1]}
	case op == opProtection && n == 1 && args[0] <= int(protectISO):
		t.protection = protection(args[0])
	case op == opQuirks && n == 1 && args[0] <= int(allQuirks):
		t.quirks = Quirks(args[0])
	case op == opPendingWrap && n == 0:
		t.pendingWrap = true
	case op == opSavedMode && n == 2 && t.canSaveMode(args[0]):
		t.savedModes[args[0]] = args[1] != 0
	case op == opImage && n == 2 && checkCellSize(args[0], args[1]) == nil:
		t.loading.next = &grid.Image{CellSize: image.Pt(args[0], args[1]), Background: t.pen.Bg()}
	case op == opTiles && n == 4 && args[0] < len(t.loading.images):
		return t.loadTiles(t.loading.images[args[0]], args[1], args[2], args[3])
	case op == opPlacement && n == 6 && checkCellSize(args[0], args[1]) == nil && args[2] < MaxSize && max(args[4], args[5]) < maxTiles:
		t.loading.placement = &savedPlacement{image.Pt(args[0], args[1]), args[2], args[3], args[4], args[5]}
	case op == opEnd && n == 1+t.loading.version && t.loading.next == nil:
		if t.loading.version == 1 {
			t.guessEarlyWraps()
		}
		if t.loading.end(args); args[0] != 0 {
			t.last = printedOther
		}
	default:
		return false
	}
	return true
}

// guessEarlyWraps supplies what version 1 left out: that a line stops short of the last
// column when a wide glyph did not fit there.
func (t *Terminal) guessEarlyWraps() {
	for _, lines := range [][]*line{slices.Concat(t.scrollback.all(), t.main.lines), t.alt.lines} {
		for i, l := range lines[:len(lines)-1] {
			if l.wrap.Wraps() && lines[i+1].cells[0].IsWide() && l.cells[t.width-1].IsBlank() {
				l.wrap.End = t.width - 1
			}
		}
	}
}

func (l *loader) defineImage(data string) error {
	img, ok := parseImage(strings.TrimPrefix(data, hiddenImage), l.next.CellSize, l.next.Background)
	if !ok {
		return fmt.Errorf("vt: the saved state is damaged at image %d", len(l.images))
	}
	l.images, l.next = append(l.images, img.Image), nil
	return nil
}

func (t *Terminal) loadTiles(img *grid.Image, col, row, count int) bool {
	cols, rows := img.Cells()
	if count == 0 || count > t.width-t.col || col > min(cols, maxTiles)-count || row >= min(rows, maxTiles) {
		return false
	}
	t.compact()
	id, cells := t.table.AddImage(img), t.lines[t.row].span(t.col, t.col+count)
	for i := range cells {
		cells[i] = id.Tile(col+i, row)
	}
	return true
}
