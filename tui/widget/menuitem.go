package widget

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/tui"
)

// A MenuItem is a row of a [Menu] or a [ContextMenu]. One without a label is a separator.
type MenuItem struct {
	ID       string // by default, the label
	Label    string
	Key      string // a shortcut, spelt as for tui.On. A misspelt one brings a tui.Error, and is left out
	Checked  bool
	Disabled bool

	Action tui.Action // in place of Key, for a shortcut that a key map can change
	Msg    tui.Msg    // if set, it follows the [MenuChosen], or is run if it is a tui.Cmd
	Items  []MenuItem // a submenu, which the item opens and is never chosen itself
}

// MenuChosen is the message for an item of a [MenuBar] or a [ContextMenu].
type MenuChosen struct {
	ID   string // of the widget
	Item string // the item's ID
}

func (item MenuItem) hasLabel() bool { return item.Label != "" }

func (item MenuItem) enabled() bool { return item.hasLabel() && !item.Disabled }

func (item MenuItem) hasSubmenu() bool { return len(item.Items) > 0 }

func (item MenuItem) hasAction() bool { return item.Action != tui.Action{} }

func (item MenuItem) name() string { return cmp.Or(item.ID, item.Label) }

// choose returns what choosing the item does, in the widget with an ID.
func (item MenuItem) choose(id string) tui.Cmd {
	chosen := tui.Send(MenuChosen{id, item.name()})
	if item.Msg == nil {
		return chosen
	}
	return tui.Batch(chosen, tui.Send(item.Msg))
}

// keyError says what is wrong with Key, if anything.
func (item MenuItem) keyError() error {
	if item.Key != "" && strings.TrimSpace(item.Key) == "" {
		return errors.New(`an empty key; the space bar is "space"`)
	}
	for name := range strings.FieldsSeq(item.Key) {
		if _, err := tui.ParseKey(name); err != nil {
			return err
		}
	}
	return nil
}

// shortcut returns the key to show beside the item, or "".
func (item MenuItem) shortcut(c tui.Canvas) string {
	if item.hasAction() {
		if keys := c.KeysOf(item.Action); len(keys) > 0 {
			return chordName(keys[0])
		}
	} else if item.keyError() == nil {
		return item.Key
	}
	return ""
}

// itemBindings adds a binding for each item that can be chosen, so that a palette lists it even
// if it has no key. Its help is its label, after those of the submenus that it is in, and after
// the title of its menu if it would otherwise repeat one that is listed.
func itemBindings(bindings []tui.Binding, listed map[string]bool, id, title, path string, items []MenuItem) []tui.Binding {
	for _, item := range items {
		if !item.enabled() {
			continue
		}
		help := path + item.Label
		if item.hasSubmenu() {
			bindings = itemBindings(bindings, listed, id, title, help+": ", item.Items)
			continue
		}
		chosen := item.choose(id)
		binding := tui.On(chosen)
		switch {
		case item.hasAction():
			binding = tui.OnAction(chosen, item.Action)
		case item.Key != "" && item.keyError() == nil:
			binding = tui.On(chosen, item.Key)
		case title != "" && listed[help]:
			help = title + ": " + help
		}
		bindings, listed[help] = append(bindings, binding.Detail(help).Global()), true
	}
	return bindings
}

// keyErrors names the items whose keys are misspelt.
func keyErrors(items []MenuItem) (err error) {
	for _, item := range items {
		if cause := item.keyError(); cause != nil {
			err = errors.Join(err, fmt.Errorf("widget: the menu item %q: %w", item.Label, cause))
		}
		if item.hasSubmenu() {
			err = errors.Join(err, keyErrors(item.Items))
		}
	}
	return err
}

// A lastFailure keeps a mistake that lasts from being reported for every message.
type lastFailure string

func (last *lastFailure) report(err error) tui.Cmd {
	was := *last
	if *last = ""; err != nil {
		*last = lastFailure(err.Error())
	}
	if *last == was {
		return nil
	}
	return tui.Fail(err)
}
