package page

import (
	"bytes"
	_ "embed" // for the template
	"html/template"
	"sync"

	"github.com/flipbook/flipbook/testkit/internal/paint"
	"github.com/flipbook/flipbook/tui/cell"
)

//go:embed page.html
var source string

var layout = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(source)) })

// maxChanges is how many of a mismatch's changes are listed.
const maxChanges = 200

type (
	pageView struct {
		Name     string
		Sections []sectionView
		Films    []filmView
		CSS      template.CSS
	}
	sectionView struct {
		Title, Problem string
		Panes          []paneView
		Changes        []string
		MoreChanges    int
	}
	filmView struct {
		Dropped int
		Steps   []paneView
	}
	paneView struct {
		Caption string
		Number  int
		Screen  template.HTML
		Marks   []cell.Rect // in pixels
	}
)

func (p *Page) render() ([]byte, error) {
	var sheet paint.Sheet
	pane := func(caption string, frame cell.Frame) paneView {
		return paneView{Caption: caption, Screen: template.HTML(sheet.Element(frame))}
	}
	view := pageView{Name: p.name}
	for _, e := range p.exhibits {
		section := sectionView{Title: e.Title, Problem: e.Problem, Panes: []paneView{pane("Actual", e.Frame)}}
		if m := e.Mismatch; m != nil {
			actual := section.Panes[0]
			section.Panes = []paneView{pane("Expected", m.Want), actual, {Caption: "Differing cells", Screen: actual.Screen, Marks: marks(e)}}
			section.Changes = m.Changes[:min(len(m.Changes), maxChanges)]
			section.MoreChanges = len(m.Changes) - len(section.Changes)
		}
		view.Sections = append(view.Sections, section)
	}
	for _, f := range p.films {
		film := filmView{Dropped: f.dropped}
		for i, s := range f.steps {
			film.Steps = append(film.Steps, pane(s.caption(), s.frame))
			film.Steps[i].Number = f.dropped + i + 1
		}
		view.Films = append(view.Films, film)
	}
	view.CSS = template.CSS(sheet.CSS())
	var out bytes.Buffer
	err := layout().Execute(&out, view)
	return out.Bytes(), err
}

func marks(e Exhibit) []cell.Rect {
	const w, h = paint.CellWidth, paint.CellHeight
	var all []cell.Rect
	for _, area := range e.Mismatch.Areas {
		all = append(all, cell.Rect{Col: area.Col * w, Row: area.Row * h, Width: area.Width * w, Height: area.Height * h})
	}
	return all
}
