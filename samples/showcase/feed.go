package main

import (
	"fmt"
	"strings"

	"github.com/flipbook/flipbook/tui"
	"github.com/flipbook/flipbook/tui/widget"
)

// A feedPage shows items of many heights, and gets more as the reader nears their end.
type feedPage struct {
	feed widget.Feed[int]
}

const postsInPage = 50

var posts = []struct{ title, text string }{
	{"Items of any height", "Each item of a feed is a node. Only those that show are built, so a long feed costs no more than a short one."},
	{"It never ends", "Go to the end, and fifty more arrive."},
	{"Your place is kept", "Make the window narrower, and the text wraps anew. The row that you were reading stays where it was. So it does when items above it come, go or grow."},
	{"Keys and mouse", "↑ and ↓ move the cursor.\nPage Up and Page Down move a page.\nThe wheel scrolls, and the bar can be dragged."},
	{"Open one", "Enter or a double click tells the app which."},
}

func firstPosts(count int) widget.Source[int] {
	return widget.Lazy(count, func(i int) int { return i })
}

func newFeedPage() feedPage {
	return feedPage{widget.Feed[int]{ID: "feed", Items: firstPosts(postsInPage), Cursor: true}}
}

func (p *feedPage) widgets() []tui.Widget { return []tui.Widget{&p.feed} }

func (p *feedPage) update(msg tui.Msg) tui.Cmd {
	switch msg {
	case widget.NearEnd{ID: p.feed.ID}:
		p.feed.Items = firstPosts(p.feed.Items.Len() + postsInPage)
		return tell(fmt.Sprintf("The feed now has %d posts.", p.feed.Items.Len()))
	case widget.Activated{ID: p.feed.ID, Index: p.feed.Index()}:
		return tell(fmt.Sprintf("You opened post %d.", p.feed.Index()+1))
	}
	return nil
}

func (p feedPage) view(theme *tui.Theme) tui.Node {
	return p.feed.Each(func(_, n int) tui.Node {
		post := posts[n%len(posts)]
		heading := tui.Row(
			tui.Text(post.title).Style(theme.Series[n%len(posts)]).Bold(),
			tui.Spacer(),
			tui.Textf("%d words · post %d", len(strings.Fields(post.text)), n+1).Style(theme.Muted),
		)
		return tui.Box(tui.Column(heading, tui.Text(post.text).Wrap())).Padding(0, 1)
	})
}
