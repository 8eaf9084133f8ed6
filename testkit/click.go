package testkit

import (
	"github.com/flipbook/flipbook/testkit/mousesim"
	"github.com/flipbook/flipbook/tui"
)

// ClickText presses and releases the left button on the first cell of text, as Frame.Find finds it.
// It refuses text that is not on the screen.
func (d *TestDriver[M]) ClickText(text string) {
	d.guard.T().Helper()
	d.input("ClickText", func() {
		at, ok := d.frame().Find(text)
		if !ok {
			d.guard.RefuseOn(d.frame(), "cannot click the text %q: it is not on the screen", text)
		}
		d.send(mousesim.ClickPair(at.Col, at.Row))
	})
}

// Zone returns the rectangle of a zone, with any part that is clipped or scrolled off. It refuses an
// ID that no zone has.
func (d *TestDriver[M]) Zone(id string) (area tui.Rect) {
	d.guard.T().Helper()
	d.guard.Do(func() { area = d.findZone(id).Rect })
	return area
}

func (d *driver) findZone(id string) tui.ZoneInfo {
	layout := d.engine.Ctx().Layout()
	zone, ok := layout.Zone(id)
	if !ok {
		var ids []string
		for _, zone := range layout.Zones() {
			ids = append(ids, zone.ID)
		}
		d.guard.RefuseOn(d.frame(), "there is no zone %q: the zones are %q", id, ids)
	}
	return zone
}

// ClickZone presses and releases the left button in the middle of a zone, or on its first visible
// cell if the middle is covered. It refuses a zone of which no cell shows.
func (d *TestDriver[M]) ClickZone(id string) {
	d.guard.T().Helper()
	d.input("ClickZone", func() {
		layout, area := d.Layout(), d.findZone(id).Visible
		col, row := area.Col+area.Width/2, area.Row+area.Height/2
		for i := 0; !showsAt(layout, id, col, row); i++ {
			if i == area.Width*area.Height {
				d.guard.RefuseOn(d.frame(), "cannot click the zone %q: it is covered or scrolled off", id)
			}
			col, row = area.Col+i%area.Width, area.Row+i/area.Width
		}
		d.send(mousesim.ClickPair(col, row))
	})
}

// showsAt reports whether a cell belongs to the zone id or to one inside it.
func showsAt(layout tui.Layout, id string, col, row int) bool {
	zone, ok := layout.ZoneAt(col, row)
	for ok && zone.ID != id {
		zone, ok = layout.Zone(zone.Parent)
	}
	return ok
}
