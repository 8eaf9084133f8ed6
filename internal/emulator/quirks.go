package emulator

// Quirks is a set of ways in which a terminal differs from xterm. Saved states hold these numbers.
type Quirks int

// The quirks. Package vt describes each.
const (
	NoAltScreen Quirks = 1 << iota
	NoColorReports
	MisreadColons
	MisreadKittyKeyboard
	Reflow

	allQuirks Quirks = 1<<iota - 1
)

// WithQuirks adds to a terminal's quirks.
func WithQuirks(quirks Quirks) Option { return func(c *config) { c.quirks |= quirks } }

// Name returns what the terminal calls itself. One that misreads colons gives no name, since
// programs take a name to stand for what the terminal can do.
func (t *Terminal) Name() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.name()
}

func (c *config) name() string {
	if c.has(MisreadColons) {
		return ""
	}
	if c.has(Reflow) {
		return "flipbook(reflow)"
	}
	return "flipbook"
}

func (c *config) has(quirk Quirks) bool { return c.quirks&quirk != 0 }

// lacks reports whether a quirk takes a private mode away.
func (c *config) lacks(mode int) bool {
	return c.has(NoAltScreen) && (mode == modeAlt || mode == modeAltErased || mode == modeAltAndCursor)
}
