package secret

import (
	"slices"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// Typed is the text that a test has put into masked fields.
type Typed struct {
	pastes  []string
	entries [][]run // one for each visit to a field
	running bool    // the last input was text of the last run, or erased some of it
	editing bool    // the last entry has not been left
}

// A run is text that was typed without moving the cursor.
type run struct {
	text   []rune
	erased int  // characters, anywhere in the field, before the next run
	cut    bool // any number more may have gone, with a word or a selection
}

// Note takes note of a message, which watch judges.
func (t *Typed) Note(watch Watch, msg tui.Msg) {
	switch msg.(type) {
	case tui.Key, tui.Paste, tui.Mouse:
	default:
		return
	}
	switch {
	case watch.Hides(msg):
		t.add(TextOf(msg))
		if paste, ok := msg.(tui.Paste); ok {
			t.pastes = append(t.pastes, paste.Text)
		}
	case !t.editing:
	case msg == tui.KeyBackspace && t.running && len(t.last().text) > 0:
		t.last().text = t.last().text[:len(t.last().text)-1]
	case slices.Contains(erasingKeys, msg):
		t.running = false
		t.last().erased++
	default:
		t.running, t.editing = false, watch.Typing() && msg != tui.KeyEnter && msg != tui.KeyTab
		key, isKey := msg.(tui.Key)
		t.last().cut = t.last().cut || t.editing && (!isKey || key.Mod() != 0)
	}
}

var erasingKeys = []tui.Msg{tui.KeyBackspace, tui.KeyDelete, tui.Key('h').With(tui.Ctrl), tui.Key('d').With(tui.Ctrl)}

func (t *Typed) add(text string) {
	if !t.editing {
		t.entries = append(t.entries, nil)
	}
	if entry := &t.entries[len(t.entries)-1]; !t.running {
		*entry = append(*entry, run{})
	}
	t.running, t.editing = true, true
	t.last().text = append(t.last().text, []rune(text)...)
}

func (t *Typed) last() *run {
	entry := t.entries[len(t.entries)-1]
	return &entry[len(entry)-1]
}

// maxEdits is how many of an entry's runs are tried as the first since its field was emptied.
const maxEdits = 32

// Scrub is the function [Scrub] for what was typed, and for what editing may have made of that.
func (t *Typed) Scrub(text string, others ...string) string {
	secrets := slices.Concat(t.pastes, others)
	for _, entry := range t.entries {
		for i, run := range entry {
			secrets = append(secrets, string(run.text))
			if i == 0 || i >= len(entry)-maxEdits {
				secrets = append(secrets, editsIn(text, entry[i:])...)
			}
		}
	}
	return Scrub(text, secrets)
}

// editsIn returns the parts of text that could be the runs in any order, less what was erased. Fields
// differ too much in how they move their cursors to follow each key.
func editsIn(text string, runs []run) (found []string) {
	spare, least := map[rune]int{}, 0
	for _, run := range runs {
		least += len(run.text) - run.erased
		for _, r := range run.text {
			if spare[r]++; strings.ContainsRune(`"\`, r) { // as %q writes it
				spare['\\']++
			}
		}
	}
	if slices.ContainsFunc(runs, func(r run) bool { return r.cut }) {
		least = 0
	}
	chars, start := []rune(text), 0
	for end, r := range chars {
		for spare[r]--; spare[r] < 0; start++ {
			spare[chars[start]]++
		}
		longest := end+1 == len(chars) || spare[chars[end+1]] == 0
		if part := chars[start : end+1]; longest && len(part) >= max(least, minScrubbed+1) {
			found = append(found, string(part))
		}
	}
	return found
}
