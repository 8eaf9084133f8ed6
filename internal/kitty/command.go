package kitty

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
)

// The formats of an image's data.
const (
	RGB  = 24
	RGBA = 32
	PNG  = 100
)

// Silent is the value of [Command.Quiet] that asks for no reply at all.
const Silent = 2

// chunkBytes is the data that fits the 4096 characters of a chunk.
const chunkBytes = 3072

// A Command holds the keys of one sequence. A key that is left out is zero.
type Command struct {
	Action, Delete, Medium, Compression byte // a, d, t, o

	ID, Number, Placement uint32 // i, I, p
	Quiet, More           uint32 // q, m

	Format, Width, Height uint32 // f, s, v
	Bytes, Offset         uint32 // S, O

	X, Y, W, H   uint32 // x, y, w, h: the part of the image to show, or what to delete
	CellX, CellY uint32 // X, Y: the pixels from the corner of the first cell
	Cols, Rows   uint32 // c, r
	Stay         uint32 // C: the cursor does not move
	Virtual      uint32 // U: placeholders show the placement
	Z            int32  // z

	Parent, ParentPlacement uint32 // P, Q
	Across, Down            int32  // H, V: the cells from the parent
}

// keys lists a Command's keys in the order in which they are written.
const keys = "adtoiIpqfsvSOxywhXYcrCUzPQHVm"

// field returns the field of a key, as the one result that is not nil.
func (c *Command) field(key byte) (letter *byte, unsigned *uint32, signed *int32) {
	if i := strings.IndexByte("adto", key); i >= 0 {
		return [...]*byte{&c.Action, &c.Delete, &c.Medium, &c.Compression}[i], nil, nil
	}
	if i := strings.IndexByte("zHV", key); i >= 0 {
		return nil, nil, [...]*int32{&c.Z, &c.Across, &c.Down}[i]
	}
	if i := strings.IndexByte("iIpqmfsvSOxywhXYcrCUPQ", key); i >= 0 {
		return nil, [...]*uint32{
			&c.ID, &c.Number, &c.Placement, &c.Quiet, &c.More, &c.Format, &c.Width, &c.Height, &c.Bytes, &c.Offset,
			&c.X, &c.Y, &c.W, &c.H, &c.CellX, &c.CellY, &c.Cols, &c.Rows, &c.Stay, &c.Virtual, &c.Parent, &c.ParentPlacement,
		}[i], nil
	}
	return nil, nil, nil
}

// Parse reads the data of an APC, and returns the payload still in base64. Like kitty, it refuses
// the whole command for an unknown key or a malformed value.
func Parse(data string) (c Command, payload string, ok bool) {
	if data, ok = strings.CutPrefix(data, "G"); !ok {
		return c, "", false
	}
	control, payload, _ := strings.Cut(data, ";")
	if control == "" {
		return c, payload, true
	}
	for pair := range strings.SplitSeq(control, ",") {
		if len(pair) < 3 || pair[1] != '=' || !c.set(pair[0], pair[2:]) {
			return Command{}, "", false
		}
	}
	return c, payload, true
}

func (c *Command) set(key byte, value string) bool {
	switch letter, unsigned, signed := c.field(key); {
	case letter != nil:
		*letter = value[0]
		return len(value) == 1 && (value[0]|0x20)-'a' < 26
	case unsigned != nil:
		n, err := strconv.ParseUint(value, 10, 32)
		*unsigned = uint32(n)
		return err == nil
	case signed != nil:
		n, err := strconv.ParseInt(value, 10, 32)
		*signed = int32(n)
		return err == nil
	}
	return false
}

// Transmits reports whether the command carries an image, or a further chunk of one.
func (c Command) Transmits() bool {
	return c.Action == 0 || c.Action == 't' || c.Action == 'T' || c.Action == 'q'
}

// Inline reports whether the payload is the data itself, and not the name of a file or of shared memory.
func (c Command) Inline() bool { return c.Medium == 0 || c.Medium == 'd' }

// AppendPayload appends the bytes that a payload stands for. Padding is optional.
func AppendPayload(dst []byte, payload string) ([]byte, error) {
	return base64.RawStdEncoding.AppendDecode(dst, []byte(strings.TrimRight(payload, "=\r\n")))
}

// Append appends the command with its data, in as many sequences as that takes.
func (c Command) Append(dst, data []byte) []byte {
	more := c.More
	for len(data) > chunkBytes {
		c.More = 1
		dst, data = c.appendChunk(dst, data[:chunkBytes]), data[chunkBytes:]
		c = Command{Quiet: c.Quiet}
	}
	c.More = more
	return c.appendChunk(dst, data)
}

func (c Command) appendChunk(dst, data []byte) []byte {
	dst = append(dst, "\x1b_G"...)
	start := len(dst)
	for _, key := range []byte(keys) {
		switch letter, unsigned, signed := c.field(key); {
		case letter != nil && *letter != 0:
			dst = fmt.Appendf(dst, "%c=%c,", key, *letter)
		case unsigned != nil && *unsigned != 0:
			dst = fmt.Appendf(dst, "%c=%d,", key, *unsigned)
		case signed != nil && *signed != 0:
			dst = fmt.Appendf(dst, "%c=%d,", key, *signed)
		}
	}
	if len(dst) > start {
		dst = dst[:len(dst)-1]
	}
	if len(data) > 0 {
		dst = base64.StdEncoding.AppendEncode(append(dst, ';'), data)
	}
	return append(dst, "\x1b\\"...)
}
