package testkit

import (
	"fmt"

	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

// ClickText presses and releases the left button on the first cell of text, as Frame.Find finds it.
// It panics, showing the screen, if the text is not there.
func (d *driver) ClickText(text string) {
	at, ok := d.Frame().Find(text)
	if !ok {
		panic(fmt.Sprintf("testkit: cannot click the text %q: it is not on the screen\n%v", text, d.Frame()))
	}
	d.Send(mousesim.ClickPair(at.Col, at.Row))
}

// Zone returns the rectangle of a zone, with any part that is clipped or scrolled off. It panics,
// showing the screen, if there is no such zone.
func (d *driver) Zone(id string) tui.Rect { return d.zone(id).Rect }

func (d *driver) zone(id string) tui.ZoneInfo {
	zone, ok := d.Layout().Zone(id)
	if !ok {
		var ids []string
		for _, zone := range d.Layout().Zones() {
			ids = append(ids, zone.ID)
		}
		panic(fmt.Sprintf("testkit: there is no zone %q: the zones are %q\n%v", id, ids, d.Frame()))
	}
	return zone
}

// ClickZone presses and releases the left button in the middle of a zone, or on its first visible
// cell if the middle is covered. It panics, showing the screen, if no cell of the zone shows.
func (d *driver) ClickZone(id string) {
	layout := d.Layout()
	area := d.zone(id).Visible
	col, row := area.Col+area.Width/2, area.Row+area.Height/2
	for i := 0; !showsAt(layout, id, col, row); i++ {
		if i == area.Width*area.Height {
			panic(fmt.Sprintf("testkit: cannot click the zone %q: it is covered or scrolled off\n%v", id, d.Frame()))
		}
		col, row = area.Col+i%area.Width, area.Row+i/area.Width
	}
	d.Send(mousesim.ClickPair(col, row))
}

// showsAt reports whether a cell belongs to the zone id or to one inside it.
func showsAt(layout tui.Layout, id string, col, row int) bool {
	zone, ok := layout.ZoneAt(col, row)
	for ok && zone.ID != id {
		zone, ok = layout.Zone(zone.Parent)
	}
	return ok
}
