package widget

import (
	"golang.org/x/text/unicode/norm"

	"github.com/flipbook/flipbook/tui"
)

// CompleteFrom returns a function for [TextField.Complete] that suggests the options that start
// with the text, in any letter case and however its accents are encoded.
func CompleteFrom(options ...string) func(text string) []string {
	return func(text string) []string {
		var found []string
		for _, option := range options {
			if startsWith(option, text) {
				found = append(found, option)
			}
		}
		return found
	}
}

// A completion is the suggestions under a TextField. None is picked at first, so that Enter
// still submits what was typed.
type completion struct {
	list  dropdown
	texts []string
}

var completionKeys = []tui.Binding{tui.OnAction(nil, fieldComplete).Help("complete"), tui.OnAction(nil, choiceUp, choiceDown).Help("pick"), closeKey}

var closeKey = tui.OnAction(nil, navClose).Help("close")

// offer opens the list, unless it would add nothing to what was typed.
func (s *completion) offer(texts []string, typed string) {
	if len(texts) > 1 || len(texts) == 1 && norm.NFC.String(singleLine(texts[0])) != norm.NFC.String(typed) {
		*s = completion{dropdown{open: true, noPick: true}, texts}
	}
}

// handle returns the suggestion that msg takes, if any, and whether msg was for the list.
func (s *completion) handle(ctx tui.Ctx, msg tui.Msg, owner string) (taken string, consumed bool) {
	if !s.list.open {
		return "", false
	}
	switch p := (press{ctx, owner, msg}); {
	case p.text() != "" || p.is(navFirst, navLast, navHalfUp, navHalfDown): // the field has a use for these keys
		return "", false
	case p.is(fieldSubmit) && s.list.noPick:
		s.list.open = false
		return "", false
	case p.is(fieldComplete, fieldSubmit):
		msg = navOpen
	case p.is(choiceMoves...) && s.list.noPick:
		s.list.noPick = false
		return "", true
	}
	g := s.list.handle(ctx, msg, owner, len(s.texts))
	if g == gestureActivate {
		s.list.open, taken = false, s.texts[s.list.cursor]
	}
	return taken, g != gestureNone
}

func (s completion) draw(c tui.Canvas, owner string, anchor tui.Rect) {
	s.list.popupTexts(c, owner, anchor, s.texts)
}
