package widget

import (
	"github.com/flipbook/flipbook/tui"
)

// A textMotion returns where a key takes the cursor.
type textMotion func(*buffer) textPos

func (b *buffer) charLeft() textPos {
	switch p := b.cursor; {
	case p.at > 0:
		return textPos{p.line, clusterFloor(b.text.line(p.line), p.at-1)}
	case p.line > 0:
		return b.text.lineEnd(p.line - 1)
	}
	return b.cursor
}

func (b *buffer) charRight() textPos {
	switch p, line := b.cursor, b.text.line(b.cursor.line); {
	case p.at < len(line):
		return textPos{p.line, clusterCeil(line, p.at+1)}
	case p.line+1 < b.text.lineCount():
		return textPos{line: p.line + 1}
	}
	return b.cursor
}

// typedLeft is charLeft for Backspace, which may take part of a cluster.
func (b *buffer) typedLeft() textPos {
	if p := b.cursor; p.at > 0 {
		return textPos{p.line, lastTyped(b.text.line(p.line), p.at)}
	}
	return b.charLeft()
}

// backTo moves to the start of a word. All of a secret is one word.
func (b *buffer) backTo(start func(line string, at int) int) textPos {
	switch p := b.cursor; {
	case b.secret:
		return b.lineStart()
	case p.at > 0:
		return textPos{p.line, start(inert(b.text.line(p.line)), p.at)}
	}
	return b.charLeft()
}

func (b *buffer) wordLeft() textPos  { return b.backTo(wordStart) }
func (b *buffer) spaceLeft() textPos { return b.backTo(spaceBefore) }

func (b *buffer) wordRight() textPos {
	switch p := b.cursor; {
	case b.secret:
		return b.lineEnd()
	case p != b.lineEnd():
		return textPos{p.line, wordEnd(inert(b.text.line(p.line)), p.at)}
	}
	return b.charRight()
}

func (b *buffer) lineStart() textPos { return textPos{line: b.cursor.line} }
func (b *buffer) lineEnd() textPos   { return b.text.lineEnd(b.cursor.line) }
func (b *buffer) textStart() textPos { return textPos{} }
func (b *buffer) textEnd() textPos   { return b.text.end() }

// restOfLine goes to the end of the line, or from there over the line break.
func (b *buffer) restOfLine() textPos {
	if end := b.lineEnd(); end != b.cursor {
		return end
	}
	return b.charRight()
}

// step moves by a cluster, or out of the selection at the given edge.
func (b *buffer) step(move textMotion, edge textPos) {
	if !b.hasSelection() {
		edge = move(b)
	}
	b.moveTo(edge, false)
}

func (b *buffer) stepLeft() {
	from, _ := b.selection()
	b.step((*buffer).charLeft, from)
}

func (b *buffer) stepRight() {
	_, to := b.selection()
	b.step((*buffer).charRight, to)
}

func moving(move textMotion) func(*buffer)    { return func(b *buffer) { b.moveTo(move(b), false) } }
func selecting(move textMotion) func(*buffer) { return func(b *buffer) { b.moveTo(move(b), true) } }
func erases(move textMotion) func(*buffer)    { return func(b *buffer) { b.erase(move) } }
func kills(move textMotion) func(*buffer)     { return func(b *buffer) { b.kill(move) } }

// An editCommand is an action of the buffer.
type editCommand struct {
	tui.Action
	run func(*buffer)
}

// editCommands is the actions of the buffer, and editKeys the same for help and exploration.
var editCommands, editKeys = func() (commands []editCommand, bindings []tui.Binding) {
	add := func(name, help string, run func(*buffer), keys ...string) {
		action := newAction("edit."+name, keys...)
		commands, bindings = append(commands, editCommand{action, run}), append(bindings, tui.OnAction(nil, action).Detail(help))
	}
	add("left", "", (*buffer).stepLeft, "left", "ctrl+b")
	add("right", "", (*buffer).stepRight, "right", "ctrl+f")
	add("word-left", "word left", moving((*buffer).wordLeft), "alt+b", "ctrl+left", "alt+left")
	add("word-right", "word right", moving((*buffer).wordRight), "alt+f", "ctrl+right", "alt+right")
	add("line-start", "line start", moving((*buffer).lineStart), "ctrl+a", "home")
	add("line-end", "line end", moving((*buffer).lineEnd), "ctrl+e", "end")
	add("text-start", "", moving((*buffer).textStart), "ctrl+home", "alt+<")
	add("text-end", "", moving((*buffer).textEnd), "ctrl+end", "alt+>")
	add("select-left", "", selecting((*buffer).charLeft), "shift+left")
	add("select-right", "", selecting((*buffer).charRight), "shift+right")
	add("select-word-left", "", selecting((*buffer).wordLeft), "ctrl+shift+left", "alt+shift+left")
	add("select-word-right", "", selecting((*buffer).wordRight), "ctrl+shift+right", "alt+shift+right")
	add("select-line-start", "", selecting((*buffer).lineStart), "shift+home")
	add("select-line-end", "", selecting((*buffer).lineEnd), "shift+end")
	add("select-text-start", "", selecting((*buffer).textStart), "ctrl+shift+home")
	add("select-text-end", "", selecting((*buffer).textEnd), "ctrl+shift+end")
	add("select-all", "select all", (*buffer).selectAll, "alt+a")
	commands = append(commands, editCommand{editBackspace, erases((*buffer).typedLeft)})
	bindings = append(bindings, tui.OnAction(nil, editBackspace))
	add("delete", "", erases((*buffer).charRight), "delete", "ctrl+d")
	add("cut-to-space", "cut word", kills((*buffer).spaceLeft), "ctrl+w")
	add("cut-word-left", "", kills((*buffer).wordLeft), "alt+backspace", "ctrl+backspace")
	add("cut-word-right", "", kills((*buffer).wordRight), "alt+d", "ctrl+delete")
	add("cut-to-start", "cut to start", kills((*buffer).lineStart), "ctrl+u")
	add("cut-to-end", "cut to end", kills((*buffer).restOfLine), "ctrl+k")
	add("put-back", "put back", func(b *buffer) { b.insert(b.killed.get(), otherEdit) }, "ctrl+y")
	add("transpose", "", (*buffer).transpose, "ctrl+t")
	add("undo", "undo", (*buffer).undo, "ctrl+z", "ctrl+_")
	add("redo", "redo", (*buffer).redo, "alt+z", "ctrl+shift+z")
	return commands, bindings
}()

var (
	editBackspace = newAction("edit.backspace", "backspace", "ctrl+h", "shift+backspace")

	// Ctrl+C copies only while there is a selection, and drops it, so a second press still quits.
	editCopy      = newAction("edit.copy", "ctrl+c")
	editCut       = newAction("edit.cut", "ctrl+x")
	clipboardKeys = []tui.Binding{tui.OnAction(nil, editCopy).Help("copy"), tui.OnAction(nil, editCut).Help("cut")}
)

func (b *buffer) canCopy() bool { return b.hasSelection() && !b.secret }

// handleKey runs a command or types a character, and reports whether p was either.
func (b *buffer) handleKey(p press) (tui.Cmd, bool) {
	for _, command := range editCommands {
		if p.is(command.Action) {
			b.settle()
			command.run(b)
			return nil, true
		}
	}
	if !b.canCopy() || !p.is(editCopy, editCut) {
		if text := p.text(); text != "" {
			b.insert(text, typing)
			return nil, !b.readOnly
		}
		b.settle()
		return nil, false
	}
	b.settle()
	cmd := b.copySelection()
	if p.is(editCut) {
		b.insert("", otherEdit)
	}
	b.moveTo(b.cursor, false)
	return cmd, true
}

// zone registers the zone of a widget that edits b, with its keys.
func (b *buffer) zone(c tui.Canvas, id string, focused, disabled bool, keys ...tui.Binding) tui.Canvas {
	if focused && !disabled {
		c = c.Bind(editKeys...)
		if b.canCopy() {
			c = c.Bind(clipboardKeys...)
		}
	}
	c = inputZone(c, id, focused, disabled, keys...)
	if !b.readOnly {
		c.MarkTextInput()
	}
	if b.secret {
		c.MarkSecret()
	}
	return c
}
