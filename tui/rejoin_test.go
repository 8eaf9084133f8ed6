package tui

import (
	"maps"
	"testing"
)

func TestEachPieceOfAPrintedAddressLinksToTheWhole(t *testing.T) {
	const long, wiki = "https://example.com/a/long?b=c", "http://w.org/Go_(game)"
	for name, tt := range map[string]struct {
		node Node
		want map[string]string // the text that has each link
	}{
		"in a box":        {Box(Text("see " + long + ". Bye").Wrap()), map[string]string{long: long}},
		"centred":         {Text("(" + wiki + ")").Wrap().Align(AlignCenter), map[string]string{wiki: wiki}},
		"side by side":    {Row(Fill(Text("<"+long+">").Wrap()), Fill(Text(wiki).Hang(2))), map[string]string{long: long, wiki: wiki}},
		"with a link":     {Box(Text(long).Link("x:y").Wrap()), map[string]string{"x:y": long}},
		"before a tab":    {Box(Text("世界" + long + "\t200").Wrap()), map[string]string{long: long}},
		"quoted":          {Box(Text("“" + long + "”。").Wrap()), map[string]string{long: long}},
		"the second":      {Box(Text(`{"a":"http://a.b","b":"` + long + `"}`).Wrap()), map[string]string{long: long}},
		"of no clear end": {Box(Text(long + "を参照 " + long + "|sh " + long + "—then").Wrap()), map[string]string{}},
		"not of the web":  {Box(Text("file:///home/a/long/path/run.desktop").Wrap()), map[string]string{}},
		"not broken":      {Box(Text("http://a.b/cde and more").Wrap()), map[string]string{}},
	} {
		screen, got := printed(tt.node, Capabilities{}, 16), map[string]string{}
		for _, row := range screen.Rows {
			for _, cell := range row {
				if url := screen.Refs.URL(cell.Pen().Link()); url != "" {
					got[url] += screen.Refs.Text(cell)
				}
			}
		}
		if !maps.Equal(got, tt.want) {
			t.Errorf("%s: got the links %q, want %q", name, got, tt.want)
		}
	}
}
