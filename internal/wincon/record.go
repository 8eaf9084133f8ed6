// Package wincon turns the input records of a Windows console into the bytes that a terminal
// would send. It calls nothing of Windows, so it is tested on every system.
package wincon

// A Record is INPUT_RECORD, laid out as Windows does. The fields after Kind are those of a key.
type Record struct {
	Kind    Kind
	Down    int32 // 0 for a release
	Repeat  uint16
	Virtual uint16 // the key's code; 0 for a character that no key typed
	Scan    uint16
	Char    uint16 // UTF-16; 0 if the key types nothing
	State   State
}

// Kind is what a Record reports.
type Kind uint16

// The kinds that matter. The mouse, the focus and pastes come as sequences, spelt in keys.
const (
	KeyEvent    Kind = 1
	ResizeEvent Kind = 4
)

// State is the set of modifier keys that are held.
type State uint32

// The modifier keys.
const (
	RightAlt State = 1 << iota
	LeftAlt
	RightCtrl
	LeftCtrl
	Shift

	altGr = RightAlt | LeftCtrl // as Windows reports that one key
)

// Codes of keys. Those of digits and Latin capitals are their own characters, on any layout.
const (
	vkBackspace = 0x08
	vkTab       = 0x09
	vkEnter     = 0x0d
	vkAlt       = 0x12
	vkEscape    = 0x1b
	vkSpace     = 0x20
	vkPageUp    = 0x21
	vkPageDown  = 0x22
	vkEnd       = 0x23
	vkHome      = 0x24
	vkLeft      = 0x25
	vkUp        = 0x26
	vkRight     = 0x27
	vkDown      = 0x28
	vkInsert    = 0x2d
	vkDelete    = 0x2e
	vkNumpad0   = 0x60
	vkNumpad9   = 0x69
	vkF1        = 0x70
	vkF24       = 0x87
)
